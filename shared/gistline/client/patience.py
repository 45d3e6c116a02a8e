"""How long the client waits for a system that is away."""

import time
from collections.abc import Iterator
from itertools import count, takewhile


def pauses(patience: float) -> Iterator[float]:
    """The seconds to wait before each further try, for as long as `patience` lasts from now."""
    deadline = time.monotonic() + patience
    growing = (min(0.1 * 2 ** min(tries, 5), 2) for tries in count())
    return takewhile(lambda pause: time.monotonic() + pause <= deadline, growing)
