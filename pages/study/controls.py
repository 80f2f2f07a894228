"""The inputs that a study's steps share."""

from collections.abc import Iterable, Mapping

import dash_bootstrap_components as dbc
from dash import dcc, html

from core.study.own import model_label


def options_of(labels: Mapping[str, str]) -> list[dict[str, str]]:
    return [{"label": label, "value": value} for value, label in labels.items()]


def model_labels(models: Iterable[str]) -> dict[str, str]:
    return {model: model_label(model) for model in models}


def picker(label: str, id: str, labels: Mapping[str, str], value: str | None) -> html.Label:
    return html.Label([label, dbc.Select(options_of(labels), value, id=id, size="sm")])


def asking_again(id: str) -> dcc.Interval:
    """It fires once each time that `max_intervals` is raised, so that requests never pile up."""
    return dcc.Interval(id=id, interval=100, max_intervals=0)


def once_more(rounds: object) -> int:
    return (rounds if isinstance(rounds, int) else 0) + 1
