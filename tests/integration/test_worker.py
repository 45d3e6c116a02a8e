import threading
from dataclasses import replace

import pytest

from gistline.runtime import worker
from gistline.runtime.queues import Waker


@pytest.fixture(params=["embedded", "rabbitmq"])
def on_broker(request, settings):
    return (
        replace(settings, broker_url=request.getfixturevalue("rabbitmq")) if request.param == "rabbitmq" else settings
    )


def test_a_call_through_the_broker_wakes_a_sleeping_worker(on_broker, monkeypatch):
    monkeypatch.setattr(worker, "SWEEP_SECONDS", 3600)
    monkeypatch.setattr(worker.state, "should_stop", None)
    steps, stop = threading.Semaphore(0), threading.Event()

    def step():
        steps.release()
        return 0

    url = on_broker.database_url
    thread = threading.Thread(target=worker.work, args=("probe", step, on_broker, url, stop), daemon=True)
    thread.start()
    assert steps.acquire(timeout=60)
    assert not steps.acquire(timeout=0.5)
    with Waker(on_broker, url) as waker:
        waker.wake("probe")
        assert steps.acquire(timeout=60)
        stop.set()
        waker.wake("probe")
        thread.join(60)
    assert not thread.is_alive()
