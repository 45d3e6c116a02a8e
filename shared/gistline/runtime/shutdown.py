"""Stopping on request."""

import os
import signal
import sys
import threading


def stop_signal() -> threading.Event:
    """An event that SIGTERM or SIGINT sets. Call it from the main thread."""
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # From a thread, since the handler may interrupt `stop.wait` while that holds the event's lock.
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())
    return stop


def stop_with_parent() -> None:
    """Sends this process SIGTERM when its standard input, a pipe from the parent, closes."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, name="parent", daemon=True).start()
