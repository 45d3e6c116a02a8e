"""Whether this process's main loop still turns."""

import time

STUCK_AFTER_SECONDS = 120

_last_beat: float | None = None


def beat() -> None:
    global _last_beat
    _last_beat = time.monotonic()


def is_healthy() -> bool:
    """False before the first beat too. A loop that retries a lost database still beats: a restart would not help."""
    return _last_beat is not None and time.monotonic() - _last_beat < STUCK_AFTER_SECONDS
