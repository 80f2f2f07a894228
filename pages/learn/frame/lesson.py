"""What a lesson file declares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from components.figures.style import Figure
from components.lesson.controls import AnyControl
from components.lesson.prose import Block, blocks_of
from components.lesson.results import Stat
from components.panels import Panel
from pages.learn.frame.data import Needs

MAIN = "main"

type Values = dict[str, Any]


@dataclass(frozen=True)
class Frame:
    """A view at one setting of its controls."""

    plots: Sequence[Figure]
    caption: str  # plain text, true of this very result
    stats: Sequence[Stat] = ()
    panels: Sequence[Panel] = ()
    script: Mapping[str, object] = field(default_factory=dict)  # for `$names` that no control has
    ceilings: Mapping[str, float] = field(default_factory=dict)  # sliders that end early just now


class Preset:
    """A "try this" button. The controls that it does not name go back to their defaults."""

    def __init__(self, label: str, /, **values: Any) -> None:
        self.label = label
        self.values = values


@dataclass(frozen=True, eq=False)
class View:
    """One experiment. `draw` takes the controls by name, after a `Data` if the view has `needs`."""

    name: str
    draw: Callable[..., Frame]
    _: KW_ONLY
    plots: Sequence[str]  # what each plot shows, for those who cannot see it
    controls: Sequence[AnyControl]
    presets: Sequence[Preset] = ()
    needs: Needs | None = None

    @property
    def defaults(self) -> Values:
        return {control.name: control.default for control in self.controls}

    def key(self, control: AnyControl) -> str:
        """The control's name in a URL."""
        return control.name if self.name == MAIN else f"{self.name}.{control.name}"

    def read(self, texts: Mapping[str, object]) -> Values:
        return {control.name: control.read(texts.get(control.name)) for control in self.controls}

    def write(self, values: Values) -> dict[str, str]:
        return {control.name: control.write(values[control.name]) for control in self.controls}


@dataclass(frozen=True, eq=False)
class Lesson:
    file: str  # the lesson's `__file__`; its prose is the Markdown file of the same name
    _: KW_ONLY
    slug: str
    title: str
    question: str
    goal: str  # completes "You will be able to ..."
    views: Sequence[View]  # the first is called MAIN

    @property
    def path(self) -> str:
        return f"/learn/{self.slug}"

    @cached_property
    def blocks(self) -> list[Block]:
        return list(blocks_of(Path(self.file).with_suffix(".md").read_text(encoding="utf-8")))

    def view(self, name: str) -> View:
        return {view.name: view for view in self.views}[name]
