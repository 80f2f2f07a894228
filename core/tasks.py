"""How the engine describes work that takes time, without running it.

A flow is a generator that yields steps of tasks and is sent their results. The flow itself runs
in the web process, so it only plans and assembles; tasks run in workers.
"""

import operator
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Protocol


class Urgency(IntEnum):
    """Lower goes first, across all visitors."""

    WAITING = 0  # someone is looking at a spinner: reading a file, a lesson, a prediction
    FIRST_SCORES = 1  # features, folds, and the cheap models on every split
    FIRST_PASS = 2  # the other models, first repeat
    REFINEMENT = 3  # later repeats and diagnosis


@dataclass(frozen=True, eq=False)
class Given[T]:
    """A large value that many tasks share, so that it is encoded and hashed only once."""

    value: T


@dataclass(frozen=True, eq=False)
class Task[T]:
    """One call of a pure, fully annotated, module-level function.

    An argument is a plain value (frozen dataclasses, tuples, dicts with text keys, arrays), a
    `Given`, another task, or a tuple of tasks. The function receives their values, read-only.
    """

    function: Callable[..., T]
    arguments: tuple[Any, ...]
    urgency: Urgency = Urgency.WAITING
    cost: float = 0.1  # rough seconds on one core, for the progress bar
    timeout: float | None = None  # seconds, where less than the server's own limit is enough


class TaskFailedError(Exception):
    """A task, or one that it needs, crashed, hung or ran out of memory."""


class Results(Protocol):
    def __contains__(self, task: Task[Any]) -> bool:
        """Whether the task has finished with a value."""

    def __getitem__[T](self, task: Task[T]) -> T:
        """The value; raises the task's own `InputError`, or `TaskFailedError`."""

    def failure(self, task: Task[Any]) -> str | None:
        """Why the task ended without a value, if it did."""


@dataclass(frozen=True)
class Step:
    """Tasks that may run side by side; among equally urgent ones, earlier ones start first."""

    label: str
    tasks: Sequence[Task[Any]]
    later_cost: float = 0.0  # expected cost of the steps after this one
    partial: Callable[[Results], Any] | None = None  # the flow's result from what is done so far


def finished[T](results: Results, task: Task[T]) -> T | None:
    """The task's value, if it has one yet."""
    return results[task] if task in results else None  # noqa: SIM401 - not a dict


type Flow[T] = Generator[Step, Results, T]


def result_of[T](task: Task[T], label: str, later_cost: float = 0.0) -> Flow[T]:
    results = yield Step(label, [task], later_cost)
    return results[task]


def in_chunks[Item, T](
    label: str,
    chunks: Sequence[tuple[Item, ...]],
    task_for: Callable[[tuple[Item, ...]], Task[T]],
    stand_in_for: Callable[[Item], Task[T]],
    later_cost: float = 0.0,
) -> Flow[tuple[Task[T], ...]]:
    """Finished tasks that cover the chunks in order.

    A chunk that fails is halved until the item at fault stands alone and gets its stand-in.
    """
    work: list[tuple[tuple[Item, ...], Task[T]]] = [(chunk, task_for(chunk)) for chunk in chunks]
    while True:
        results = yield Step(label, [task for _, task in work], later_cost)
        if all(task in results for _, task in work):
            return tuple(task for _, task in work)
        narrowed = []
        for chunk, task in work:
            if task in results:
                narrowed.append((chunk, task))
            elif len(chunk) > 1:
                halves = chunk[: len(chunk) // 2], chunk[len(chunk) // 2 :]
                narrowed += [(half, task_for(half)) for half in halves]
            elif chunk:
                narrowed.append(((), stand_in_for(chunk[0])))
            else:
                raise TaskFailedError(results.failure(task))
        work = narrowed


@dataclass
class _ComputedOnDemand:
    call: Callable[..., Any]
    values: dict[Task[Any], Any] = field(default_factory=dict)

    def __contains__(self, task: Task[Any]) -> bool:
        return True

    def __getitem__[T](self, task: Task[T]) -> T:
        if task not in self.values:
            self.values[task] = self.call(
                task.function, *[self._value_of(a) for a in task.arguments]
            )
        value: T = self.values[task]
        return value

    def failure(self, task: Task[Any]) -> None:
        return None

    def _value_of(self, argument: Any) -> Any:
        match argument:
            case Task():
                return self[argument]
            case Given():
                return argument.value
            case tuple((Task(), *_)):
                return tuple(self[task] for task in argument)
        return argument


def run_here[T](flow: Flow[T], call: Callable[..., Any] = operator.call) -> T:
    """Run a flow in this process, one `call(function, *arguments)` at a time."""
    results = _ComputedOnDemand(call)
    try:
        next(flow)
        while True:
            flow.send(results)
    except StopIteration as end:
        value: T = end.value
        return value
