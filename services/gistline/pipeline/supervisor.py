"""`up`: every service as a child process, started again when it dies."""

import fcntl
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from gistline.domain.errors import GistlineError
from gistline.runtime.listening import web_listener
from gistline.runtime.logs import log
from gistline.runtime.process import cores_to_use
from gistline.runtime.settings import Settings
from gistline.runtime.system import revive_database
from gistline.store.embedded import data_marker, is_in_place

SERVICES = ("ingest", "clusterer", "extractor", "miner", "summarizer", "web", "feeds")
_LOCK = "up.lock"
_WRONG_SETUP = 2  # the exit status of a GistlineError
_STARTUP_SECONDS = 60
_STOP_SECONDS = 25
_CORES_FOR_AN_EXTRACTOR = 2  # The networks take most of the time, and another extractor costs memory.


@contextmanager
def sole_system(settings: Settings) -> Iterator[None]:
    """Refuses a second `up` on one home, and a web port that is taken."""
    settings.socket_folder()
    with (settings.home / _LOCK).open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise GistlineError(f"`gistline up` is already running on {settings.home}.") from None
        web_listener(settings).close()
        yield


def supervise(settings: Settings, stop: threading.Event) -> None:
    """Keeps the services and the embedded database running until `stop` is set, or the home is lost."""
    settings = replace(settings, supervised=True)
    started = time.monotonic()
    names = [*SERVICES, *["extractor"] * (cores_to_use() // _CORES_FOR_AN_EXTRACTOR - 1)]
    anchors = [settings.home / _LOCK, *([] if settings.database_url else [data_marker(settings.home)])]
    with ExitStack() as stack:
        files = [stack.enter_context(path.open()) for path in anchors]
        children = [_start(name, number, settings) for number, name in enumerate(names)]
        stack.callback(_stop, children)
        while not stop.wait(1):
            if not all(map(is_in_place, files)):
                raise GistlineError(
                    f"The home {settings.home} was moved or deleted while Gistline ran. "
                    "Put it back, or set GISTLINE_HOME to its new place, and start again."
                )
            revive_database(settings)
            for number, (name, child) in enumerate(zip(names, children, strict=True)):
                if child.poll() is None:
                    continue
                if child.returncode == _WRONG_SETUP and time.monotonic() - started < _STARTUP_SECONDS:
                    raise GistlineError(f"The {name} could not start. Its message is above.")
                log("service.died", level=logging.WARNING, name=name, status=child.returncode)
                children[number] = _start(name, number, settings)


def _start(name: str, number: int, settings: Settings) -> subprocess.Popen[bytes]:
    environment = os.environ | {"GISTLINE_SUPERVISED": "true"}
    if settings.metrics_port:
        environment["GISTLINE_METRICS_PORT"] = str(settings.metrics_port + number)
    # The child stops when its standard input closes, so none outlives a killed `up`.
    command = [sys.executable, "-P", "-m", "gistline.cli", "serve", name, "--supervised"]
    return subprocess.Popen(command, env=environment, stdin=subprocess.PIPE)


def _stop(children: list[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for child in children:
        try:
            child.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()
