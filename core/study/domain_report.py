"""Whether the domain works on this data: held-out error inside against outside."""

from dataclasses import dataclass

lazy import numpy as np

from core.arrays import Bools, Floats
from core.scoring.metrics import coverage, mse, rmse, width
from core.study.record import Run, Study


@dataclass(frozen=True)
class Side:
    molecules: int
    error: float  # RMSE, or the Brier score for classes
    coverage: float
    width: float


@dataclass(frozen=True)
class DomainRow:
    split: str
    model: str
    method: str
    share_outside: float
    inside: Side
    outside: Side


def domain_report(study: Study, model: str) -> list[DomainRow]:
    """On first repeats: all five methods for the headline split, the default for the others."""
    rows = []
    for split in study.splits:
        run = study.run(split.name, model)
        if run is None or (placement := study.placement(run)) is None:
            continue
        distances: dict[str, Floats] = {"knn": placement.distance}
        if split is study.headline and run.repeat == 0:
            distances |= {method: reach.distances for method, reach in study.domain.items()}
        scored = np.isfinite(run.predictions.values)
        for method, distance in distances.items():
            inside, outside = (
                _side(study, run, scored & ((distance > 1) == out)) for out in (0, 1)
            )
            share = outside.molecules / int(scored.sum())
            rows.append(DomainRow(split.name, model, method, share, inside, outside))
    return rows


def _side(study: Study, run: Run, members: Bools) -> Side:
    measured = study.dataset.values[members]
    values, low, high = (each[members] for each in vars(run.predictions).values())
    is_regression = study.dataset.target.task == "regression"
    return Side(
        len(measured),
        (rmse if is_regression else mse)(measured, values),
        coverage(measured, low, high),
        width(low, high) if is_regression else np.nan,
    )
