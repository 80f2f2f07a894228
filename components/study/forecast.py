"""Predictions for new molecules, each beside its nearest training molecules."""

from math import isfinite

from components.panels import Callout, Drawn, Gallery, Group, Panel, Text
from components.study.common import drawn_neighbours
from core.data.wording import shortened
from core.domain.methods import DOMAIN_METHODS
from core.study.predict import Forecast
from core.study.record import Study
from core.study.verdict import forecast_sentences
from core.study.wording import joined, number

PAGE = 10


def forecast_panels(study: Study, forecast: Forecast, page: int) -> list[Panel]:
    rows = range(len(forecast.queries))[page * PAGE :][:PAGE]
    return [
        Callout("What to expect", " ".join(forecast_sentences(study, forecast))),
        *(_entry(study, forecast, row) for row in rows),
    ]


def _entry(study: Study, forecast: Forecast, row: int) -> Group:
    queries, placement = forecast.queries, forecast.placement
    name = f"Line {queries.lines[row]}: {shortened(queries.ids[row] or queries.inputs[row], 50)}"
    if not forecast.is_placed[row]:
        return Group("forecast", [Callout(name, forecast.reasons[row], "danger")])
    doubters = [
        DOMAIN_METHODS[method].label.lower()
        for method, inside in forecast.inside_by_method.items()
        if method != "knn" and not inside[row]
    ]
    domain = forecast.reasons[row] or "Inside the domain."
    answer: list[Panel] = [
        *_value(study, forecast, row),
        Text(domain, "inside" if placement.inside[row] else "callout warning"),
        Text(f"Outside by {joined(doubters)}." if doubters else "", "muted small"),
    ]
    nearest = drawn_neighbours(
        study, placement.neighbours[row], placement.similarities[row].tolist()
    )
    return Group(
        "forecast",
        [
            Gallery("New", [Drawn(queries.smiles[row], name)]),
            Group("", answer),
            Gallery("Nearest in training", nearest),
        ],
    )


def _value(study: Study, forecast: Forecast, row: int) -> list[Text]:
    target = study.dataset.target
    value, low, high = (each[row] for each in vars(forecast.predictions).values())
    if not isfinite(value):
        return [Text("Rejected", "value")]
    if target.task == "regression":
        bounds = f"90% interval {number(low)} to {number(high)}"
        return [
            Text(f"{number(value)} {target.unit}", "value"),
            Text(bounds if isfinite(low) else "Too few molecules for an interval"),
        ]
    plausible = [f"“{n}”" for n, kept in zip(target.classes, (not low, high), strict=True) if kept]
    return [
        Text(f"{value:.2f}", "value"),
        Text(f"Probability of “{target.classes[1]}”"),
        Text(f"Not ruled out at 90%: {joined(plausible or ['neither class'])}"),
    ]
