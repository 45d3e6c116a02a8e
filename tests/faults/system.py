"""Real services on real Postgres and a real broker, restarted when they die as an orchestrator would."""

import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from gistline.domain.errors import GistlineError
from gistline.runtime.settings import Settings
from gistline.store.database import Database
from gistline.store.embedded import Server
from gistline.store.migrate import migrate
from gistline.store.service_roles import ROLES
from tests.commands import Home
from tests.conftest import administer
from tests.rabbitmq import RabbitMQ

SERVICES = ("ingest", "clusterer", "extractor", "miner", "summarizer")


class System:
    def __init__(self, folder, broker, volume=None):
        self.folder, self.volume = folder, volume or folder / "volume"
        self.postgres = Server(self.volume, Settings(home=self.volume).socket_folder())
        self.database = Database(self.postgres.url)
        self.rabbitmq = RabbitMQ(folder) if broker == "rabbitmq" else None
        urls = {"database_url": self.postgres.url, "broker_url": self.rabbitmq.url if self.rabbitmq else ""}
        self.settings = Settings(home=folder / "home", **urls)
        self.home = Home(folder / "home", **urls)
        self.processes, self.wanted = {}, {*SERVICES, "postgres"}
        self.turn, self.closing = threading.RLock(), threading.Event()
        self.keeper = threading.Thread(target=self.keep_running)

    def __enter__(self):
        self.settings.socket_folder()
        self.postgres.start()
        for role in ROLES:
            administer(self.postgres.url, f"create role {role} login")
        with Database(self.postgres.url) as database:
            migrate(database)
        if self.rabbitmq:
            self.rabbitmq.start()
        self.keeper.start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.keeper.join()
        for process in self.processes.values():
            process.kill()
            process.wait()
        if self.rabbitmq:
            self.rabbitmq.kill()
        self.database.close()
        self.postgres.stop()

    def keep_running(self):
        while not self.closing.wait(0.5):
            with self.turn:
                for name in sorted(self.wanted):
                    if name == "postgres":
                        with suppress(GistlineError):
                            self.postgres.start()
                    elif name not in self.processes or self.processes[name].poll() is not None:
                        self.processes[name] = self.start(name)

    def start(self, name):
        """On RabbitMQ each service has its own database role. The embedded queues need the owner's."""
        service, environment = name.removesuffix("-2"), dict(self.home.environment)
        if self.rabbitmq:
            environment["GISTLINE_DATABASE_URL"] = self.postgres.url.replace("//gistline@", f"//gistline_{service}@")
        command = [sys.executable, "-P", Path(__file__).with_name("sabotage.py"), "serve", service]
        with (self.folder / f"{name}.log").open("a") as log:
            return subprocess.Popen(command, env=environment, stderr=log)

    def resume(self):
        """A test that fails may leave a service paused, which would fail every later one."""
        with self.turn:
            for process in self.processes.values():
                process.send_signal(signal.SIGCONT)

    def log(self, name):
        path = self.folder / f"{name}.log"
        return path.read_text() if path.exists() else ""

    def rows(self, query, *values):
        """On one session, since opening one for each look would take a core from the services."""

        def ask(cursor):
            cursor.execute(query, values or None)
            return [tuple(row) for row in cursor] if cursor.description is not None else []

        return self.database.transact(ask)

    def kill_postgres(self):
        postmaster = int((self.volume / "postgres/data/postmaster.pid").read_text().split()[0])
        children = Path(f"/proc/{postmaster}/task/{postmaster}/children").read_text().split()
        for pid in (postmaster, *map(int, children)):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def megabytes(self, field="VmRSS"):
        statuses = {name: Path(f"/proc/{self.processes[name].pid}/status").read_text() for name in SERVICES}
        return {name: int(re.search(rf"{field}:\s+(\d+)", status)[1]) // 1024 for name, status in statuses.items()}

    @contextmanager
    def without(self, *names):
        """These are not started again until the block ends."""
        with self.turn:
            self.wanted -= set(names)
        try:
            yield
        finally:
            with self.turn:
                self.wanted |= set(names)

    @contextmanager
    def second(self, service):
        name = f"{service}-2"
        with self.turn:
            self.wanted.add(name)
            self.processes[name] = self.start(name)
        try:
            yield name
        finally:
            with self.turn:
                self.wanted.remove(name)
                self.processes[name].terminate()
                self.processes[name].wait(60)

    @contextmanager
    def paused(self, name):
        self.processes[name].send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.processes[name].send_signal(signal.SIGCONT)

    @contextmanager
    def sabotaged(self, switch):
        (self.settings.home / switch).touch()
        try:
            yield
        finally:
            (self.settings.home / switch).unlink()
