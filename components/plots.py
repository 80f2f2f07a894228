"""Figures as plain HTML, which assets/figures.js draws on the site and in the report alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup
from msgspec.json import encode

from components.figures.style import CONFIG, Figure
from components.panels import Group

_CHART = Markup(
    '<figure class="chart" aria-label="{label}" data-filename="{filename}">'
    '<div data-figure="{figure}" style="height: {height}rem"></div><div class="chart-downloads">'
    '<button data-download="png" aria-label="Download as PNG">PNG</button>'
    '<button data-download="svg" aria-label="Download as SVG">SVG</button></div></figure>'
)
_SLIDER = Markup(
    '<div data-stops="{stops}"><label class="plot-slider no-print">{label} '
    '<input type="range" min="0" max="{last}" value="{start}"></label>'
    '<p aria-live="polite">{caption}</p>{plots}</div>'
)


def as_json(value: Any) -> str:
    return encode(value, enc_hook=lambda numpy_value: numpy_value.tolist()).decode()


@dataclass(frozen=True)
class Plot:
    figure: Figure
    label: str  # what it shows, for those who cannot see it
    height: float = 23  # rem

    def html(self) -> Markup:
        return _CHART.format(
            label=self.label,
            filename="-".join(self.label.lower().split()[:5]),
            figure=as_json(self.figure | {"config": CONFIG}),
            height=self.height,
        )


@dataclass(frozen=True)
class Stop:
    """One position of a slider: for each plot, its last trace and its shapes."""

    caption: str
    changes: Sequence[Figure]


@dataclass(frozen=True)
class SlidingPlots:
    """Plots under a slider whose every stop is sent along, so that it follows the hand."""

    label: str
    plots: Sequence[Plot]
    stops: Sequence[Stop]
    start: int

    def html(self) -> Markup:
        return _SLIDER.format(
            stops=as_json(self.stops),
            label=self.label,
            last=len(self.stops) - 1,
            start=self.start,
            caption=self.stops[self.start].caption,
            plots=Group("columns narrow", self.plots).html(),
        )
