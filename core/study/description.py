"""What was done, for others to read and to repeat."""

from dataclasses import dataclass
from shlex import join

from core.data.arguments import option_arguments
from core.data.options import DataOptions
from core.models.catalogue import MODELS
from core.splits.design import Split, wanted_splits
from core.study.record import Study
from core.study.settings import StudySettings
from core.study.wording import joined, number

_FLAGS = (
    "folds",
    "repeats",
    "test_fraction",
    "seed",
    "representation",
    "clustering",
    "single_split",
    "margin",
    "assay_error",
    "diagnose",
)
_SPLIT_RULES = {
    "random": "at random",
    "scaffold": "by Bemis-Murcko scaffold (ring-free molecules by Butina cluster)",
    "cluster": "by Butina cluster (count Tanimoto distance 0.65)",
    "temporal": "forward in time",
    "group": "by group",
    "column": "by the labels supplied with the data",
}
_DESCRIPTORS = "RDKit descriptors (arcsinh, scaled by fixed constants)"
_FINGERPRINTS = "unfolded Morgan count fingerprints (radius 2)"


@dataclass(frozen=True)
class Origin:
    """What a study was made from, and with."""

    source_name: str  # a file's name, or "example:esol"
    options: DataOptions
    prediction_file: str | None  # its name
    libraries: dict[str, str]  # versions


def reproducing_command(study: Study, origin: Origin) -> str:
    """For a POSIX shell, with every name quoted."""
    source_name, prediction_file = origin.source_name, origin.prediction_file
    settings, defaults = study.settings, StudySettings()
    words = ["heldout", "evaluate", f"./{source_name}" if source_name[:1] == "-" else source_name]
    words += option_arguments(origin.options)
    if prediction_file:
        words += ["--prediction-file", prediction_file]
    if settings.splits:
        words += [w for name in wanted_splits(study.dataset, settings) for w in ("--split", name)]
    elif settings.headline:
        words += ["--headline", settings.headline]
    words += [word for model in settings.models for word in ("--model", model)]
    for name in _FLAGS:
        value = getattr(settings, name)
        if name == "seed" or value != getattr(defaults, name):
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    words += [word for test in study.final_tests for word in ("--open-test", test.model)]
    return join(words)


def methods_paragraph(study: Study, origin: Origin) -> str:
    options, libraries = origin.options, origin.libraries
    dataset, settings, account = study.dataset, study.settings, study.dataset.account
    is_regression = dataset.target.task == "regression"
    cleaning = [f"{len(account.dropped):,} were excluded"] if account.dropped else []
    if dataset.has_structures and options.standardise:
        cleaning.append("structures were standardised to their parent")
    if options.merge_replicates and account.replicated:
        cleaning.append(f"replicates were merged by {'median' if is_regression else 'majority'}")
    rows = f"The data had {account.rows:,} rows"
    if cleaning:
        rows += f"; {joined(cleaning)}, leaving {len(dataset):,} molecules"
    features = {
        "descriptors": _DESCRIPTORS,
        "fingerprints": _FINGERPRINTS,
        "both": f"{_DESCRIPTORS} and {_FINGERPRINTS}",
    }[settings.representation]
    if dataset.feature_names:
        features = f"{len(dataset.feature_names)} numeric columns supplied with the data"
    models = [
        MODELS[m].described(dataset.target.task) if m in MODELS else "an external model"
        for m in study.models
    ]
    by_design: dict[str, list[str]] = {}
    for split in study.splits:
        by_design.setdefault(_design(split), []).append(_rule(study, split))
    designs = "; and ".join(f"{joined(rules)}, {design}" for design, rules in by_design.items())
    methods = {run.sampling.method for run in study.runs}
    versions = ", ".join(f"{name} {version}" for name, version in libraries.items())
    sentences = [
        f"{rows}.",
        f"The target, {dataset.target.label}, was modelled from {features} with {joined(models)}.",
        f"A test set of {study.sealed.sum():,} molecules was sealed before any fitting, "
        f"{_rule(study, study.headline)}." * bool(study.sealed.any()),
        f"Molecules were held out {designs}.",
        "Scaling, hyperparameters, calibration and domain thresholds were learned from training "
        "molecules only.",
        "Cross-validated scores carry 95% intervals with the Nadeau-Bengio correction for "
        "overlapping folds"
        * bool(methods - {"bootstrap"})
        + " (plain t intervals for temporal folds)"
        * any(split.forward and split.fold_count > 1 for split in study.splits)
        + "." * bool(methods - {"bootstrap"}),
        "Where folds were small, predictions were pooled within each repeat before scoring."
        * ("pooled" in methods),
        "Scores on a single test set carry 95% bootstrap intervals."
        * ("bootstrap" in methods or bool(study.final_tests)),
        "Models were compared by paired differences with Holm's adjustment, and called equivalent "
        f"within ±{number(study.margin)}.",
        f"Predictions carry conformal 90% {'intervals' if is_regression else 'class sets'}, "
        "calibrated on training molecules held out as the split holds them out.",
        f"The study was run with seed {settings.seed} in Heldout ({versions}).",
    ]
    return " ".join(filter(None, sentences))


def _rule(study: Study, split: Split) -> str:
    uses_k_means = study.settings.clustering == "kmeans" or not study.dataset.has_structures
    return (
        "by k-means cluster"
        if split.name == "cluster" and uses_k_means
        else _SPLIT_RULES[split.name]
    )


def _design(split: Split) -> str:
    if split.fold_count == 1:
        return "in one test set"
    return f"in {split.fold_count} folds" + f" repeated {split.repeats} times" * (split.repeats > 1)
