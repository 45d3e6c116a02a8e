"""A line of progress that a terminal and a notebook can both redraw."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_REDRAW_SECONDS = 0.2


def is_watched() -> bool:
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())


@contextmanager
def progress_line(label: str, total: int, *, shown: bool) -> Iterator[Callable[[int], None]]:
    """Gives the function to call with each number of items that is done."""
    done, drawn_at = 0, 0.0

    def draw(end: str = "") -> None:
        if shown:
            print(f"\r{label}: {done:,} of {total:,}", end=end, file=sys.stderr, flush=True)

    def advance(count: int) -> None:
        nonlocal done, drawn_at
        done += count
        if time.monotonic() - drawn_at > _REDRAW_SECONDS:
            drawn_at = time.monotonic()
            draw()

    draw()
    try:
        yield advance
    finally:
        draw("\n")
