"""Worker processes for `run` and `summarize`.

Importing spaCy and torch takes seconds. One server process does it once, while the command reads its files, and each
worker is a fork of that server.
"""

import logging
import multiprocessing
import multiprocessing.forkserver
import os
import signal
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

from gistline.domain.errors import GistlineError
from gistline.runtime.logs import configure_logs
from gistline.runtime.process import cores_to_use

_ARTICLES_FOR_A_WORKER = 100  # fewer do not repay loading its models
_LONGEST_TMPDIR = 70  # The server's socket lies 32 bytes below it, and a socket's path holds about 103.


def start_importing() -> None:
    """Returns at once. The sooner it is called, the less `worker_pool` waits."""
    multiprocessing.set_forkserver_preload(["gistline.pipeline.preload"])
    os.putenv("PYTHONSAFEPATH", "1")  # or the server would look for modules in the current folder
    try:
        if len(tempfile.gettempdirb()) > _LONGEST_TMPDIR:
            tempfile.tempdir = "/tmp"
        multiprocessing.forkserver.ensure_running()
    except OSError as error:
        raise GistlineError(f"Cannot start the workers ({error}). Set TMPDIR to a short, writable path.") from error
    finally:
        os.putenv("PYTHONSAFEPATH", os.environ.get("PYTHONSAFEPATH", ""))


def workers_for(articles: int) -> int:
    return min(cores_to_use(), articles // _ARTICLES_FOR_A_WORKER + 1)


@contextmanager
def worker_pool(count: int) -> Iterator[ProcessPoolExecutor]:
    """If the block raises, the work in hand is dropped rather than waited for.

    Cancel no task, as `map` would: Python 3.11's pool then trips over it when the workers end.
    """
    start_importing()
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, multiprocessing.get_context("forkserver"), initializer=_begin) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


@contextmanager
def unwinding() -> Iterator[None]:
    """Has a task that is dropped raise KeyboardInterrupt before its worker ends, so that it can give its work back."""

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # The pool sends another when the first worker has ended.
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, interrupt)
    try:
        yield
    finally:
        if signal.signal(signal.SIGTERM, signal.SIG_DFL) is not interrupt:
            os._exit(1)


def _begin() -> None:
    configure_logs("worker", level=logging.WARNING)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
