import random
from collections import defaultdict
from contextlib import contextmanager

import pytest

from tests.faults.checks import recover
from tests.faults.crawler import Crawler
from tests.faults.system import System

RECOVERIES = defaultdict(list)


def pytest_addoption(parser):
    parser.addoption("--rounds", type=int, default=2, help="how often each fault is repeated")
    parser.addoption("--soak", type=float, default=0, help="minutes for the soak, which is skipped without this")


@contextmanager
def running(folder, broker, volume=None):
    with System(folder, broker, volume) as system, Crawler(system, seed=1) as crawler:
        recover(system, crawler, seconds=180)
        yield system, crawler


@pytest.fixture(scope="module", params=["embedded", "rabbitmq"])
def live(request, tmp_path_factory):
    with running(tmp_path_factory.mktemp(request.param), request.param) as pair:
        yield pair


@pytest.fixture
def rounds(request):
    """Runs a fault several times, each with its own seeded chance, and checks the recovery after each."""

    def each(system, crawler, **limits):
        request.addfinalizer(system.resume)
        for number in range(request.config.getoption("--rounds")):
            yield random.Random(f"{request.node.name} {number}")
            RECOVERIES[request.node.name].append(recover(system, crawler, **limits))

    return each


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("seconds to recover")
    for name, seconds in RECOVERIES.items():
        terminalreporter.line(f"{name:70} " + " ".join(f"{value:5.1f}" for value in seconds))
