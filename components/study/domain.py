"""Whether the domain and the intervals work on this data."""

lazy import numpy as np

from components.figures.domain import error_by_distance, williams
from components.panels import Group, Heading, Panel, Table, Text
from components.plots import Plot
from components.study.common import NOT_YET, molecules_at, plotted, sampling_note
from core.domain.methods import DOMAIN_METHODS
from core.study.domain_report import DomainRow, Side, domain_report
from core.study.record import Run, Study
from core.study.wording import metric_value, model_phrase, number, split_label, split_phrase


def domain(study: Study, run: Run) -> list[Panel | None]:
    placement = study.placement(run)
    if placement is None:
        return [NOT_YET]
    is_regression = study.dataset.target.task == "regression"
    shown = plotted(run)
    residuals = (study.dataset.values - run.predictions.values)[shown]
    molecules = molecules_at(study, shown)
    by_distance = error_by_distance(placement.distance[shown], np.abs(residuals), molecules)
    plots = [Plot(by_distance, "Error against distance from training")]
    leverage = study.domain.get("leverage")
    if leverage and is_regression and (run.split, run.repeat) == (study.headline.name, 0):
        hat = leverage.distances[shown] * leverage.limit
        plots.append(Plot(williams(hat, residuals, leverage.limit, molecules), "Williams plot"))
    rows = domain_report(study, run.model)
    by_split = {split_label(row.split): row for row in rows if row.method == "knn"}
    by_method = {
        DOMAIN_METHODS[row.method].label: row for row in rows if row.split == study.headline.name
    }
    return [
        Text(
            "A molecule is outside the domain when its five nearest training molecules, by "
            "substructure or by properties, are further off than they are for 95% of the training "
            f"set. The plots show {model_phrase(run.model)} under {split_phrase(run.split)}."
        ),
        Group("columns", plots),
        sampling_note(run),
        Heading("Inside against outside, by split"),
        _table("Split", by_split, is_regression),
        Heading(f"The five methods, under {split_phrase(study.headline.name)}"),
        _table("Method", by_method, is_regression),
        Text(
            "A domain is useful if errors are larger outside it. Coverage should stay near 0.90 on "
            "both sides; where few molecules are outside, their figures are rough.",
            "muted small",
        ),
    ]


def _table(title: str, rows: dict[str, DomainRow], is_regression: bool) -> Table:
    def cells(side: Side) -> list[str]:
        if not side.molecules:
            return ["none"] * 3
        return [number(side.error), metric_value("coverage", side.coverage), number(side.width)]

    names = ["RMSE", "Coverage", "Width"] if is_regression else ["Brier score", "Coverage"]
    header = [f"{name} {side}" for name in names for side in ("inside", "outside")]
    body = []
    for name, row in rows.items():
        pairs = zip(cells(row.inside), cells(row.outside), strict=True)
        outside = f"{row.outside.molecules:,} ({row.share_outside:.0%})"
        body.append([name, outside, *[cell for pair in pairs for cell in pair][: len(header)]])
    return Table([title, "Molecules outside", *header], body)
