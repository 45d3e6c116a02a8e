"""Starts a deployment's containers as processes, with their own commands and settings and every address on loopback."""

import json
import os
import signal
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from gistline.models.files import download_folder
from gistline.store.embedded import installed_servers
from tests.deploy.manifests import addresses
from tests.deploy.programs import get, run, running
from tests.rabbitmq import RabbitMQ, free_port

_, POSTGRES = max(installed_servers().items())
_NOT_IN_SLIM = ("numba", "spacy", "torch")
_CRAWLER = "import json, sys; from gistline.client import Client; Client().publish(map(json.loads, sys.stdin))"


class Rehearsal:
    def __init__(self, containers, folder):
        self.containers, self.folder = containers, folder
        self.services = [name for name, container in containers.items() if container.args[:1] == ["serve"]]
        self.processes = {}
        self._ports = defaultdict(free_port)

    def port(self, address):
        """The loopback port that stands for a HOST:PORT of the deployment."""
        (target,) = [(name, one.routes[address]) for name, one in self.containers.items() if address in one.routes]
        return self._ports[target]

    def metrics_port(self, name):
        return int(self.env(name)["GISTLINE_METRICS_PORT"])

    def env(self, name):
        container, home = self.containers[name], self.folder / name
        home.mkdir(exist_ok=True)
        env = {"HOME": str(home), "GISTLINE_MODEL_DIR": str(download_folder())}
        if "slim" in container.image:
            env["PYTHONPATH"] = str(home)
            for library in _NOT_IN_SLIM:
                (home / f"{library}.py").write_text("raise ImportError('not in the slim image')")
        for key, value in container.env.items():
            for address in addresses(container):
                value = value.replace(address, f"127.0.0.1:{self.port(address)}")
            if value in container.files:
                (home / key).write_text(container.files[value])
                value = home / key
            elif key.endswith("_HOST"):
                assert value == "::", f"{name} would be out of reach of other containers, in IPv4 or IPv6"
                value = "127.0.0.1"
            elif key.endswith("_PORT"):
                value = self._ports[name, int(value)]
            elif value.startswith("[::]:"):
                value = f"127.0.0.1:{self._ports[name, int(value.rpartition(':')[2])]}"
            env[key] = str(value)
        return env

    def start(self, name, log):
        return running(self.folder / log, "gistline", *self.containers[name].args, env=self.env(name), cwd="/")

    def execute(self, name, *arguments, stdin=""):
        """As `kubectl exec` does."""
        return run("gistline", *arguments, stdin=stdin, env=self.env(name), cwd="/")

    def crawl(self, lines, token):
        """Publishes by gRPC, as a crawler elsewhere in the cluster does."""
        env = {
            "GISTLINE_INGEST_ADDRESS": f"localhost:{self.port('ingest:50051')}",
            "GISTLINE_TLS_CA": self.env("ingest")["GISTLINE_TLS_CERT"],
            "GISTLINE_GRPC_TOKEN": token,
        }
        run(sys.executable, "-c", _CRAWLER, stdin="\n".join(lines), env=env)

    def finished(self):
        """The articles in stories, or 0 while any work waits. Raises while any story has a fallback summary."""
        report = json.loads(self.execute("ingest", "status", "--json"))
        return 0 if any(stage["waiting"] for stage in report["stages"]) else report["totals"]["articles"]

    def passes_probes(self, name):
        assert self.containers[name].probes
        for port, path in self.containers[name].probes:
            get(self._ports[name, port], path)
        return True


@contextmanager
def rehearse(containers, folder):
    """Starts the services first, as a cluster may, then Postgres and RabbitMQ, then two migrations at once."""
    system = Rehearsal(containers, folder)
    with ExitStack() as servers, ExitStack() as services:
        for name in system.services:
            system.processes[name] = services.enter_context(system.start(name, f"{name}.log"))
        servers.enter_context(_rabbitmq(containers["rabbitmq"], system.port("rabbitmq:5672"), folder))
        servers.enter_context(postgres_container(containers["postgres"], system.port("postgres:5432"), folder))
        for migration in [services.enter_context(system.start("migrate", f"migrate-{n}.log")) for n in (1, 2)]:
            assert migration.child.wait(180) == 0, migration.log.read_text()
        for name, process in system.processes.items():
            process.until(partial(system.passes_probes, name))
        yield system


@contextmanager
def _rabbitmq(container, port, folder):
    (folder / "broker").mkdir()
    server = RabbitMQ(folder / "broker")
    Path(server.environment["RABBITMQ_CONFIG_FILE"]).write_text(f"listeners.tcp.1 = 127.0.0.1:{port}\n")
    server.environment |= container.env
    server.url = "amqp://{RABBITMQ_DEFAULT_USER}:{RABBITMQ_DEFAULT_PASS}@127.0.0.1:{}//".format(port, **container.env)
    try:
        server.start()
        yield
    finally:
        server.kill()


@contextmanager
def postgres_container(container, port, folder, certificate=None):
    """Does what the image's entry point does: makes a server that wants passwords, and runs the mounted SQL."""
    password = container.env["POSTGRES_PASSWORD"]
    with tempfile.TemporaryDirectory() as data:
        account = {"cwd": "/"}
        if os.geteuid() == 0:
            account["user"] = "nobody"
            run("chown", "nobody", data)
        (Path(data) / "password").write_text(password)
        setup = ["-U", "postgres", "-A", "scram-sha-256", f"--pwfile={data}/password", "--no-sync"]
        run(POSTGRES / "initdb", "-D", f"{data}/data", *setup, **account)
        server = [POSTGRES / "postgres", "-D", f"{data}/data", "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        if certificate:
            for source, name in zip(certificate, ("server.key", "server.crt"), strict=True):
                run("install", "-m", "600", "/dev/null", f"{data}/data/{name}", **account)
                Path(data, "data", name).write_text(source.read_text())
            server += ["-c", "ssl=on"]
        with running(folder / "postgres.log", *server, **account) as process:
            psql = [POSTGRES / "psql", f"postgresql://postgres:{password}@127.0.0.1:{port}", "-v", "ON_ERROR_STOP=1"]
            process.until(lambda: run(*psql, "-c", "select"))
            for path, text in container.files.items():
                if path.startswith("/docker-entrypoint-initdb.d/"):
                    run(*psql, stdin=text)
            try:
                yield psql
            finally:
                process.child.send_signal(signal.SIGINT)  # SIGTERM would wait for every client
