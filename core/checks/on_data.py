"""Checks that need only the data. Each gives its evidence, or None. None sees a sealed value."""

lazy import numpy as np

from core.arrays import Floats
from core.scoring.metrics import roc_auc, spearman
from core.splits.design import FEWEST_TO_SEAL
from core.study.record import Study
from core.study.verdict import has_seen_only_measurable, noise_ceiling
from core.study.wording import joined, number

_GIVEAWAY = 0.97
_FEWEST_OF_A_CLASS = 30
_NARROW_LOG_RANGE = 1.5
_NARROW_IN_ASSAY_ERRORS = 5
_PILE = 0.05


def _visible(study: Study) -> Floats:
    return study.dataset.values[~study.hidden]


def _is_regression(study: Study) -> bool:
    return study.dataset.target.task == "regression"


def feature_leaks_target(study: Study) -> str | None:
    values, found = _visible(study), []
    for name in study.dataset.feature_names:
        feature = study.dataset.columns[name][~study.hidden]
        known = np.isfinite(feature)
        if known.sum() < 10:
            continue
        if _is_regression(study):
            agreement = spearman(values[known], feature[known])
            if abs(agreement) >= _GIVEAWAY:
                found.append(f"“{name}” (rank correlation {number(agreement)})")
        elif abs(2 * (area := roc_auc(values[known], feature[known])) - 1) >= _GIVEAWAY:
            found.append(f"“{name}” (ROC-AUC {number(max(area, 1 - area))})")
    return f"The target can be read almost exactly from {joined(found[:3])}." if found else None


def too_few(study: Study) -> str | None:
    values = _visible(study)
    if not _is_regression(study):
        rare = int(values.mean() < 0.5)
        if (count := int((values == rare).sum())) < _FEWEST_OF_A_CLASS:
            name = study.dataset.target.classes[rare]
            return f"Only {count} of {len(values):,} molecules are in the class “{name}”."
    if len(study.dataset) < FEWEST_TO_SEAL:
        return f"There are only {len(study.dataset)} molecules, so luck moves every score."
    return None


def narrow_range(study: Study) -> str | None:
    if not _is_regression(study):
        return None
    low, high = np.percentile(_visible(study), [5, 95])
    evidence = f"Nine values in ten lie between {number(low)} and {number(high)}"
    ceiling = noise_ceiling(study)
    if ceiling and high - low < _NARROW_IN_ASSAY_ERRORS * ceiling.assay_error:
        return f"{evidence}, and the assay error is {number(ceiling.assay_error)}."
    if study.dataset.target.is_log and high - low < _NARROW_LOG_RANGE:
        return f"{evidence}, only {number(high - low, 1)} log units apart."
    return None


def bounds_left_out(study: Study) -> str | None:
    if not has_seen_only_measurable(study):
        return None
    count, used = study.dataset.account.bounds_left_out, len(study.dataset)
    return f"{count:,} molecules have only a bound or “not active”, beside {used:,} that were used."


def assay_limit(study: Study) -> str | None:
    """A value at or next to an end of the range that is far commoner than any in the middle."""
    if not _is_regression(study):
        return None
    levels, counts = np.unique(_visible(study), return_counts=True)
    total = counts.sum()
    below, above = (counts.cumsum() - counts) / total, 1 - counts.cumsum() / total
    at_an_end = np.minimum(below, above) <= 0.02
    usual = counts[~at_an_end].max(initial=1)
    piles = np.flatnonzero(at_an_end & (counts >= max(5, _PILE * total, 3 * usual)))
    if len(levels) < 10 or not len(piles):
        return None
    return " ".join(
        f"{counts[pile] / total:.0%} of the values are exactly {number(levels[pile], 3)}, at the "
        f"{'bottom' if below[pile] < above[pile] else 'top'} of the range."
        for pile in piles
    )


def conflicting_replicates(study: Study) -> str | None:
    account = study.dataset.account
    if not account.conflicts:
        return None
    repeated = max(account.replicated, account.conflicts)
    return f"The rows conflict for {account.conflicts:,} of {repeated:,} molecules with replicates."
