"""Tasks as nodes with keys. Tasks that would do the same thing share one node."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from app.jobs.calls import Call, Failure, Inline, Keyed, Several, name_of, return_type
from app.jobs.codec import decode, encode
from core.tasks import Given, Task

_INLINE_BYTES = 4096
_NOT_DECODED = object()


class ResultCache:
    """Keeps results beyond the job that made them, each under a scope. This one keeps none."""

    def using(self, scope: str) -> AbstractContextManager[None]:
        """Nothing of this scope is evicted meanwhile."""
        return nullcontext()

    def adopt(self, scope: str, key: str) -> int | None:
        """The size of a kept result, which now belongs to this scope too."""
        return None

    def keep(self, scope: str, key: str, data: bytes) -> bool:
        return False

    def read(self, key: str) -> bytes:
        raise FileNotFoundError(key)


type Argument = Inline | Node | tuple[Node, ...]


@dataclass(eq=False)
class Node:
    """It lives as long as a flow holds its task, so values that nothing can ask for are freed."""

    key: str
    cache: ResultCache
    function: str = ""  # empty for a value that was given
    arguments: tuple[Argument, ...] = ()
    cost: float = 0.0
    timeout: float | None = None
    running: bool = False
    deaths: int = 0
    finished: bool = False
    failure: Failure | None = None
    size: int = 0
    data: bytes | None = None  # once finished, None means that the cache has it
    _value: Any = _NOT_DECODED
    _decoding: threading.Lock = field(default_factory=threading.Lock)

    def inputs(self) -> Iterator[Node]:
        for argument in self.arguments:
            if isinstance(argument, Node):
                yield argument
            elif isinstance(argument, tuple):
                yield from argument

    def call(self) -> Call:
        return Call(self.function, tuple(map(_for_worker, self.arguments)))

    def read(self) -> bytes:
        data = self.data
        return self.cache.read(self.key) if data is None else data

    def value(self) -> Any:
        with self._decoding:
            if self._value is _NOT_DECODED:
                self._value = decode(self.read(), return_type(self.function))
            return self._value


def _keyed(node: Node) -> Keyed:
    return Keyed(node.key, node.size, node.function)


def _for_worker(argument: Argument) -> Inline | Keyed | Several:
    if isinstance(argument, tuple):
        return Several(tuple(map(_keyed, argument)))
    return _keyed(argument) if isinstance(argument, Node) else argument


def _identity(argument: Argument) -> bytes | str | list[str]:
    if isinstance(argument, tuple):
        return [node.key for node in argument]
    return argument.key if isinstance(argument, Node) else argument.data


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:40]


class Graph:
    def __init__(self, cache: ResultCache, engine: str = "") -> None:
        self.cache = cache
        self._engine = engine
        self._lock = threading.Lock()
        self._nodes: WeakValueDictionary[str, Node] = WeakValueDictionary()
        self._given: WeakKeyDictionary[Given[Any], Node] = WeakKeyDictionary()

    def node(self, task: Task[Any], node_of: Callable[[Task[Any]], Node], scope: str) -> Node:
        """The task's node, already finished if its result is known."""
        function = name_of(task.function)
        arguments = tuple(self._argument(argument, node_of) for argument in task.arguments)
        key = digest(encode([self._engine, function, list(map(_identity, arguments))]))
        kept_size = self.cache.adopt(scope, key)
        with self._lock:
            node = self._nodes.get(key)
            evicted = node and node.finished and node.data is None and kept_size is None
            if node is None or node.failure or evicted:
                node = Node(key, self.cache, function, arguments, task.cost, task.timeout)
                if kept_size is not None:
                    node.size, node.finished = kept_size, True
                self._nodes[key] = node
            return node

    def _argument(self, argument: Any, node_of: Callable[[Task[Any]], Node]) -> Argument:
        match argument:
            case Task():
                return node_of(argument)
            case Given():
                if argument not in self._given:
                    self._given[argument] = self._value_node(encode(argument.value))
                return self._given[argument]
            case tuple((Task(), *_)):
                return tuple(map(node_of, argument))
        data = encode(argument)
        return Inline(data) if len(data) <= _INLINE_BYTES else self._value_node(data)

    def _value_node(self, data: bytes) -> Node:
        node = Node(digest(data), self.cache, finished=True, size=len(data), data=data)
        with self._lock:
            return self._nodes.setdefault(node.key, node)
