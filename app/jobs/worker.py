"""A worker process. It reads calls on standard input and answers on standard output."""

import ctypes
import os
import signal
import sys
import threading
from collections.abc import Iterator
from importlib import import_module
from queue import SimpleQueue
from typing import IO

from msgspec import Struct

from app.jobs.calls import Call, Executor, Failure
from app.jobs.codec import decode, encode

_PR_SET_PDEATHSIG = 1


class Need(Struct, tag=True):
    keys: list[str]


class Done(Struct, tag=True):
    """The result follows, in a frame of its own."""


type Reply = Need | Done | Failure


def write_frame(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(len(data).to_bytes(8))
    pipe.write(data)
    pipe.flush()


def read_frame(pipe: IO[bytes]) -> bytes:
    header = pipe.read(8)
    size = int.from_bytes(header)
    data = pipe.read(size)
    if len(header) < 8 or len(data) < size:
        raise EOFError
    return data


def _listen(frames: SimpleQueue[bytes]) -> None:
    try:
        while True:
            frames.put(read_frame(sys.stdin.buffer))
    finally:
        os._exit(0)  # the parent has gone


def main(niceness: int, preload: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux":
        # The listener cannot notice the parent's death while C code holds the interpreter.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that a stray print cannot corrupt a reply
    frames: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[frames], daemon=True).start()
    unread = 0

    def fetch(keys: list[str]) -> Iterator[bytes]:
        nonlocal unread
        write_frame(replies, encode(Need(keys)))
        unread = len(keys)
        while unread:
            unread -= 1
            yield frames.get()

    executor = Executor()
    while True:
        while preload and frames.empty():
            import_module(preload.pop(0))
        outcome = executor.run(decode(frames.get(), Call), fetch)
        while unread:  # an input could not be decoded
            unread -= 1
            frames.get()
        if isinstance(outcome, Failure):
            write_frame(replies, encode(outcome))
        else:
            write_frame(replies, encode(Done()))
            write_frame(replies, outcome)
        del outcome


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
