"""Where a study's pages are."""

STEPS = {"": 3, "test": 4, "use": 5}


def study_path(study: str, step: str = "") -> str:
    return f"/study/{study}?step={step}" if step else f"/study/{study}"
