"""A task as it travels to a worker, and how the worker carries it out."""

import inspect
import pkgutil
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, Literal, get_type_hints

from msgspec import Struct

from app.jobs.codec import decode, encode
from core.errors import InputError

REMEMBERED_BYTES = 200_000_000


class Inline(Struct, tag=True, frozen=True):
    data: bytes


class Keyed(Struct, tag=True, frozen=True):
    """A value that is sent only to a worker that lacks it."""

    key: str
    size: int
    producer: str = ""  # the function whose result it is


class Several(Struct, tag=True, frozen=True):
    parts: tuple[Keyed, ...]


class Call(Struct, frozen=True):
    function: str
    arguments: tuple[Inline | Keyed | Several, ...]


class Failure(Struct, tag=True, frozen=True):
    kind: Literal["input", "bug", "died", "limit"]
    message: str
    trace: str = ""  # safe to log: the message may quote the visitor's data, this never does


type Fetch = Callable[[list[str]], Iterable[bytes]]


def name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}:{function.__qualname__}"


def trace_of(error: BaseException) -> str:
    return "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])


@cache
def return_type(function: str) -> Any:
    return get_type_hints(pkgutil.resolve_name(function))["return"]


@cache
def _parameter_types(function: str) -> list[Any]:
    resolved = pkgutil.resolve_name(function)
    hints = get_type_hints(resolved)
    return [hints[name] for name in inspect.signature(resolved).parameters]


def _typed_arguments(call: Call) -> Iterator[tuple[Inline | Keyed | Several, Any]]:
    types = _parameter_types(call.function)
    for position, argument in enumerate(call.arguments):
        yield argument, types[min(position, len(types) - 1)]  # the last may be *args


class Executor:
    """Runs calls, and remembers their recent inputs."""

    def __init__(self) -> None:
        self._inputs: dict[tuple[Keyed, Any], Any] = {}  # least recently used first

    def run(self, call: Call, fetch: Fetch) -> bytes | Failure:
        try:
            self._load_inputs(call, fetch)
            values = [self._value_of(*typed) for typed in _typed_arguments(call)]
            self._forget_old_inputs()
            result = pkgutil.resolve_name(call.function)(*values)
            del values
            return encode(result)
        except InputError as error:
            return Failure("input", str(error))
        except MemoryError:
            return Failure("limit", "The computer ran out of memory. Try fewer molecules.")
        except Exception as error:
            message = f"The calculation failed ({type(error).__name__}: {error})."
            return Failure("bug", message, trace_of(error))

    def _load_inputs(self, call: Call, fetch: Fetch) -> None:
        needed = dict.fromkeys(
            _entry(part, annotation)
            for argument, annotation in _typed_arguments(call)
            for part in (argument.parts if isinstance(argument, Several) else [argument])
            if isinstance(part, Keyed)
        )
        missing = [entry for entry in needed if entry not in self._inputs]
        for entry in needed:
            self._inputs[entry] = self._inputs.pop(entry, None)
        self._forget_old_inputs(keep=len(needed))
        if not missing:
            return
        try:
            fetched = fetch([part.key for part, _ in missing])
            for entry, data in zip(missing, fetched, strict=True):
                self._inputs[entry] = decode(data, entry[1])
        except BaseException:
            for entry in missing:
                del self._inputs[entry]
            raise

    def _forget_old_inputs(self, keep: int = 0) -> None:
        size = sum(part.size for part, _ in self._inputs)
        while size > REMEMBERED_BYTES and len(self._inputs) > keep:
            oldest = next(iter(self._inputs))
            size -= oldest[0].size
            del self._inputs[oldest]

    def _value_of(self, argument: Inline | Keyed | Several, annotation: Any) -> Any:
        match argument:
            case Inline():
                return decode(argument.data, annotation)
            case Keyed():
                return self._inputs[_entry(argument, annotation)]
            case Several():
                return tuple(self._value_of(part, None) for part in argument.parts)


def _entry(part: Keyed, annotation: Any) -> tuple[Keyed, Any]:
    return part, return_type(part.producer) if part.producer else annotation
