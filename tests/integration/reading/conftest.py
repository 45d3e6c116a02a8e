import socket
import threading
from contextlib import contextmanager
from dataclasses import replace

import pytest
import requests

from gistline.store.database import Database
from gistline.store.reader_role import reader_url
from gistline.web.server import serve
from tests.commands import wait_for
from tests.rabbitmq import free_port


@pytest.fixture
def reader(database):
    """The same database, with only the reader role's rights."""
    with Database(reader_url(database)) as opened:
        yield opened


@contextmanager
def serving(settings, database_url, **changes):
    """The address of a real web server."""
    settings, stop = replace(settings, web_port=free_port(), **changes), threading.Event()
    thread = threading.Thread(target=serve, args=(settings, database_url, stop))
    thread.start()

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", settings.web_port)) == 0

    try:
        wait_for(listens, 20)
        yield f"http://127.0.0.1:{settings.web_port}"
    finally:
        stop.set()
        thread.join()


def listed(site, path, kind="stories"):
    """The ids on every page from this one on."""
    page = requests.get(site + path).json()
    return [one["id"] for one in page[kind]] + (listed(site, page["next"], kind) if page["next"] else [])


@pytest.fixture
def site(settings, reader):
    with serving(settings, reader.url) as address:
        yield address
