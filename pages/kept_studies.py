"""A study as a row of a list."""

import time

from components.blocks import Children, link
from core.splits.catalogue import SPLITS
from pages.services import KeptStudy

STUDY_HEADER = ("Study", "State", "Started")
_STATES = {"done": "Finished", "stopped": "Stopped early", "failed": "Failed"}


def study_cells(study: KeptStudy) -> list[Children]:
    settings = study.settings
    words = [study.options.target or "Study"]
    if split := SPLITS.get(settings.headline or ""):
        words.append(f"{split.label.lower()} split")
    words.append(f"seed {settings.seed}")
    return [
        link(", ".join(words), f"/study/{study.id}"),
        _STATES.get(study.state, "Running"),
        time_ago(study.created),
    ]


def time_ago(moment: float) -> str:
    """Relative, since the server does not know the reader's time zone."""
    seconds = time.time() - moment
    for unit, length in ("day", 86_400), ("hour", 3600), ("minute", 60):
        if (count := int(seconds / length)) > 0:
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "just now"
