"""One line on a terminal that says what is taking so long. Quick work, and a log or pipe, get none."""

import sys
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")

PATIENCE_SECONDS = 0.5
_count = ""  # how far the work in hand has got, while it can be counted


def counting(items: Collection[Item], label: str) -> Iterator[Item]:
    global _count
    for n, item in enumerate(items, 1):
        _count = f"{label} {n:,} of {len(items):,}"
        yield item
    _count = ""


@contextmanager
def showing(label: str) -> Iterator[None]:
    """Only commands call this, so MkDocs and pytest keep their own output."""
    done = threading.Event()
    ticker = threading.Thread(target=_tick, args=(label, done), daemon=True)
    if sys.stderr.isatty():
        ticker.start()
    try:
        yield
    finally:
        done.set()
        if ticker.is_alive():
            ticker.join()


def _tick(label: str, done: threading.Event) -> None:
    started, width = time.monotonic(), 0
    while not done.wait(0.1 if width else PATIENCE_SECONDS):
        line = f"{_count or label} ({time.monotonic() - started:.0f} s)"
        width = max(width, len(line))
        print(line.ljust(width), end="\r", file=sys.stderr, flush=True)
    if width:
        print(" " * width, end="\r", file=sys.stderr, flush=True)
