"""Runs the programs that `scripts/install-program kubernetes` installs, and waits for servers."""

import os
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Nothing else is inherited, so no program finds a developer's own cluster, engine or database.
ENVIRONMENT = {"PATH": f"{sys.prefix}/bin:{sys.prefix}/kubernetes/bin:{os.environ['PATH']}", "LANG": "C.UTF-8"}

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Refused(Exception):
    """A program failed. The message is what it printed."""


def run(*command, stdin="", env=None, **options):
    env = ENVIRONMENT | (env or {})
    done = subprocess.run(command, input=stdin, env=env, capture_output=True, text=True, timeout=300, **options)
    if done.returncode:
        raise Refused(done.stdout + done.stderr)
    return done.stdout


class Process:
    def __init__(self, log, *command, env=None, **options):
        self.log = log
        with log.open("w") as output:
            env = ENVIRONMENT | (env or {})
            self.child = subprocess.Popen(command, env=env, stdout=output, stderr=output, **options)

    def until(self, condition, seconds=180):
        """The condition's first true answer. Fails with the log if the process ends first, or time runs out."""
        deadline = time.monotonic() + seconds
        while True:
            with suppress(OSError, Refused):
                if answer := condition():
                    return answer
            assert self.child.poll() is None and time.monotonic() < deadline, self.log.read_text()[-4000:]
            time.sleep(0.3)

    def stop(self, seconds=30):
        self.child.terminate()
        try:
            return self.child.wait(seconds)
        except subprocess.TimeoutExpired:
            self.child.kill()
            return self.child.wait()


@contextmanager
def running(log, *command, **options):
    process = Process(log, *command, **options)
    try:
        yield process
    finally:
        process.stop()


def get(port, path, token=None):
    """The body of an answer from loopback. Raises HTTPError, an OSError, unless it succeeds."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    with _direct.open(urllib.request.Request(f"http://127.0.0.1:{port}{path}", headers=headers), timeout=10) as answer:
        return answer.read().decode()
