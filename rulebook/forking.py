"""Runs a function in a copy of this process, so that a second core can share the work."""

import os
import pickle
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from math import ceil
from typing import TypeVar, cast

from rulebook import limits

Step = TypeVar("Step")
Result = TypeVar("Result")


def has_second_core() -> bool:
    return hasattr(os, "fork") and (os.cpu_count() or 1) > 1


@contextmanager
def forked(work: Callable[[], None]) -> Iterator[None]:
    """The copy prints nothing, and is ended with the block. The caller must be able to do without its work."""
    if not (child := os.fork()):
        try:
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            work()
        finally:
            os._exit(0)
    try:
        yield
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


@contextmanager
def forked_for_result(work: Callable[[], Result]) -> Iterator[Callable[[], Result | None]]:
    """As `forked`, with a function that waits for what the work returns. That is None if the copy did not finish."""

    def send() -> None:
        with os.fdopen(writing, "wb") as pipe:
            pickle.dump(work(), pipe)

    def receive() -> Result | None:
        with suppress(EOFError, pickle.UnpicklingError):
            return cast(Result, pickle.load(pipe))
        return None

    reading, writing = os.pipe()
    with forked(send), os.fdopen(reading, "rb") as pipe:
        os.close(writing)
        yield receive


def limit_time() -> None:
    """Ends the copy if what it does next takes too long, as no watchdog comes with a fork."""
    signal.alarm(ceil(limits.FACT_SECONDS))


def each_in_time(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        limit_time()
        yield step
