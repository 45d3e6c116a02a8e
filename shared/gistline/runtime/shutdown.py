"""Stopping on request."""

import signal
import threading


def stop_signal() -> threading.Event:
    """An event that SIGTERM or SIGINT sets. Call it from the main thread."""
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    return stop
