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
from core.study.description import Origin
from core.study.predict import Forecast, Outside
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
    attachment: str | None  # the id of its file of predictions
    progress: Pending[Study]
    revision: str  # changes whenever the study's content does
    read_only: bool
    origin: Origin


@dataclass(frozen=True)
class KeptStudy:
    id: str
    options: DataOptions
    settings: StudySettings
    state: State
    size: int  # bytes
    created: float  # seconds since 1970


@dataclass(frozen=True)
class KeptFile:
    id: str
    name: str
    size: int
    created: float
    is_saved_study: bool


@dataclass(frozen=True)
class Holding:
    """What one visitor keeps under one source."""

    source: Source
    file: KeptFile | None  # an example has none
    attachments: tuple[KeptFile, ...]
    studies: tuple[KeptStudy, ...]
    has_link: bool = False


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

    def open_test(
        self, visitor: Visitor, study: str, model: str, wait: float = 0
    ) -> Pending[FinalTest]:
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

    def predict(
        self,
        visitor: Visitor,
        study: str,
        queries: str,
        model: str | None,
        outside: Outside,
        wait: float = 0,
    ) -> Pending[Forecast]:
        """`queries` is an attachment; deleting it deletes what was computed from it."""

    def save(self, visitor: Visitor, study: str) -> bytes: ...

    def reopen(self, visitor: Visitor, file: File) -> str:
        """Store a saved study as this visitor's own, and give its id."""


class Sharing(Protocol):
    """A link lets others read a source, run lessons on it and read the owner's studies of it."""

    def token(self, visitor: Visitor, source: str) -> str | None: ...

    def share(self, visitor: Visitor, source: str) -> str: ...

    def revoke(self, visitor: Visitor, source: str) -> None: ...

    def accept(self, visitor: Visitor, token: str) -> Holding:
        """Let this visitor in, until the link is revoked."""


class MyData(Protocol):
    def holdings(self, visitor: Visitor) -> list[Holding]: ...

    def room(self, visitor: Visitor) -> tuple[int, int]:
        """Bytes used, and bytes allowed."""

    def download(self, visitor: Visitor, kept: str) -> File:
        """An upload, an attachment or a study."""

    def delete(self, visitor: Visitor, kept: str) -> None:
        """An upload goes with its attachments, studies and link; cached results go too."""

    def recovery_code(self) -> str:
        """Of the browser that made the present request."""

    def recover(self, code: str) -> None:
        """Make this browser the code's visitor, and bring along what it holds."""

    def forget_browser(self) -> None:
        """Make this browser a new visitor. The old one's data stays, for its code."""


class Services(Protocol):
    @property
    def sharing(self) -> Sharing: ...

    @property
    def my_data(self) -> MyData: ...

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
