import itertools
import os

import psycopg2
import pytest
from hypothesis import settings as hypothesis_settings

from gistline.runtime.process import tune_process
from gistline.runtime.settings import Settings
from gistline.store.database import Database
from gistline.store.embedded import embedded_postgres
from gistline.store.migrate import migrate
from tests.downloads import lend_encoders
from tests.rabbitmq import RabbitMQ

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
hypothesis_settings.load_profile("seeded")

_numbers = itertools.count()


def pytest_configure():
    """Tests never touch a developer's own system."""
    for name in [name for name in os.environ if name.startswith("GISTLINE_") and name != "GISTLINE_MODEL_DIR"]:
        del os.environ[name]
    tune_process()


def administer(url, statement):
    connection = psycopg2.connect(url)
    connection.autocommit = True
    connection.cursor().execute(statement)
    connection.close()


@pytest.fixture
def own_models(tmp_path, monkeypatch):
    """The folder of the user's own models, which holds only the encoders."""
    monkeypatch.setenv("GISTLINE_MODEL_DIR", str(folder := lend_encoders(tmp_path / "own")))
    return folder


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """The URL of a real server, which holds a migrated database named `blank`."""
    home = tmp_path_factory.mktemp("postgres")
    with embedded_postgres(home, Settings(home=home).socket_folder()) as url:
        administer(url, "create database blank")
        with Database(url.replace("/postgres?", "/blank?")) as blank:
            migrate(blank)
        yield url


@pytest.fixture
def database(postgres):
    """An empty, migrated database of the test's own."""
    name = f"test_{next(_numbers)}"
    administer(postgres, f"create database {name} template blank")
    with Database(postgres.replace("/postgres?", f"/{name}?")) as opened:
        yield opened
    administer(postgres, f"drop database {name} with (force)")


@pytest.fixture
def settings(database, tmp_path):
    return Settings(home=tmp_path / "home", database_url=database.url)


@pytest.fixture(scope="session")
def rabbitmq_server(tmp_path_factory):
    """A real broker, shared by all tests."""
    server = RabbitMQ(tmp_path_factory.mktemp("rabbitmq"))
    try:
        server.start()
        yield server
    finally:
        server.kill()


@pytest.fixture(scope="session")
def rabbitmq(rabbitmq_server):
    return rabbitmq_server.url
