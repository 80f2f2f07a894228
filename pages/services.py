"""What the pages need from the application.

Every call that touches stored data takes the visitor. A call that takes `wait` starts its work if
need be and returns after that many seconds at most; ask again to follow it. Bad input and limits
raise `InputError`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from core.data.options import DataOptions, File, Limits
from core.data.prepare import Prepared
from core.errors import InputError
from core.study.record import FinalTest, Study
from core.study.settings import StudySettings
from core.tasks import Flow

type Visitor = str
type State = Literal["queued", "running", "done", "stopped", "failed"]


class NotFoundError(InputError):
    """It does not exist, or it is someone else's; the two cannot be told apart."""


@dataclass(frozen=True)
class Pending[T]:
    state: State
    value: T | None = None  # complete when done; before that, whatever is ready
    label: str = ""
    fraction: float = 0.0
    seconds_left: float | None = None
    place: int = 0  # jobs ahead of this one, while queued
    error: str = ""


@dataclass(frozen=True)
class Source:
    """An example (`example:esol`), an upload, or an upload shared with this visitor."""

    id: str
    name: str
    kind: Literal["example", "own", "shared"]
    about: str = ""
    credit: str = ""


@dataclass(frozen=True)
class StudyView:
    id: str
    source: Source
    options: DataOptions
    settings: StudySettings
    prediction_file: str | None  # its name
    progress: Pending[Study]
    revision: str  # changes whenever the study's content does
    read_only: bool


class Sources(Protocol):
    def upload(self, visitor: Visitor, file: File) -> Source: ...

    def attach(self, visitor: Visitor, source: str, file: File) -> str:
        """Keep a second file (predictions, queries) with a source, and give its id."""

    def attachment(self, visitor: Visitor, attachment: str) -> File: ...

    def available(self, visitor: Visitor) -> list[Source]: ...

    def find(self, visitor: Visitor, source: str) -> Source: ...

    def prepare(
        self,
        visitor: Visitor,
        source: str,
        options: DataOptions,
        prediction_file: str | None = None,
        wait: float = 0,
    ) -> Pending[Prepared]:
        """Read and clean a source. The last options that gave a dataset serve the lessons."""

    def compute[T](
        self,
        visitor: Visitor,
        source: str,
        flow: Callable[..., Flow[T]],
        *arguments: Any,
        wait: float = 0,
    ) -> Pending[T]:
        """Run `flow(dataset, *arguments)` once, on the source without its sealed molecules."""


class Studies(Protocol):
    def start(
        self,
        visitor: Visitor,
        source: str,
        options: DataOptions,
        settings: StudySettings,
        prediction_file: str | None = None,
    ) -> str: ...

    def view(self, visitor: Visitor, study: str) -> StudyView: ...

    def stop(self, visitor: Visitor, study: str) -> None: ...

    def resume(self, visitor: Visitor, study: str) -> None: ...

    def diagnose(self, visitor: Visitor, study: str) -> None:
        """Turn on the study's `diagnose` setting and run what that adds."""

    def open_test(self, visitor: Visitor, study: str, model: str) -> Pending[FinalTest]:
        """Score one model on the sealed molecules, count the opening and add it to the study."""

    def compute[T](
        self,
        visitor: Visitor,
        study: str,
        flow: Callable[..., Flow[T]],
        *arguments: Any,
        wait: float = 0,
    ) -> Pending[T]:
        """Run `flow(study, *arguments)` once for this revision of the study."""

    def save(self, visitor: Visitor, study: str) -> bytes: ...

    def reopen(self, visitor: Visitor, file: File) -> str:
        """Store a saved study as this visitor's own, and give its id."""


class Services(Protocol):
    @property
    def sources(self) -> Sources: ...

    @property
    def studies(self) -> Studies: ...

    @property
    def limits(self) -> Limits: ...

    @property
    def retention_days(self) -> float | None: ...

    def visitor(self) -> Visitor:
        """Whoever made the present request."""
