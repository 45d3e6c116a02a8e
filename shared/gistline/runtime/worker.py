"""The loop that drives a stage: take batches while there are any, then sleep until a call or the next sweep."""

import logging
import threading
from collections.abc import Callable

from celery import Celery
from celery.worker import state
from celery.worker.consumer import Consumer

from gistline.domain.errors import GistlineError
from gistline.runtime.health import beat
from gistline.runtime.logs import log
from gistline.runtime.metrics import ERRORS, HANDLED, WAKE_UPS
from gistline.runtime.queues import WAKE_TASK, Waker, celery_app, wake_queue
from gistline.runtime.settings import Settings
from gistline.store.database import CONNECTION_ERRORS

SWEEP_SECONDS = 1.0
_NEXT_STAGE = {"clusterer": "extractor", "extractor": "miner"}


def work(stage: str, step: Callable[[], int], settings: Settings, database_url: str, stop: threading.Event) -> None:
    """Calls `step` until `stop` is set. A step does one batch, and returns how many items it finished.

    Celery's consumer has a thread of its own and only rings a bell, so a long batch never starves its heartbeats.
    """
    bell = threading.Event()
    app = _listening_app(stage, bell, settings, database_url)
    threading.Thread(target=_listen, args=(app, stop), name="celery", daemon=True).start()
    with Waker(settings, database_url) as waker:
        while not stop.is_set():
            beat()
            bell.clear()
            finished = _attempt(stage, step, stop)
            if not finished:
                bell.wait(SWEEP_SECONDS)
            elif stage in _NEXT_STAGE:
                waker.wake(_NEXT_STAGE[stage])
    state.should_stop = 0


def _attempt(stage: str, step: Callable[[], int], stop: threading.Event) -> int:
    try:
        finished = step()
    except GistlineError:
        raise
    except Exception as error:
        ERRORS.labels(stage).inc()
        outage = isinstance(error, CONNECTION_ERRORS)
        log("step.failed", level=logging.ERROR, exc_info=not outage, error=str(error).partition("\n")[0])
        stop.wait(SWEEP_SECONDS if outage else 0.1)
        return 0
    HANDLED.labels(stage).inc(finished)
    return finished


class _Consumer(Consumer):
    class Blueprint(Consumer.Blueprint):
        """No call has a countdown, so RabbitMQ is spared the 28 queues that Celery would declare for them."""

        default_steps = tuple(step for step in Consumer.Blueprint.default_steps if "DelayedDelivery" not in step)


def _listening_app(stage: str, bell: threading.Event, settings: Settings, database_url: str) -> Celery:
    app = celery_app(settings, database_url)
    app.conf.task_queues = [wake_queue(stage)]
    app.conf.task_default_queue = wake_queue(stage).name

    @app.task(name=WAKE_TASK, shared=False)
    def wake() -> None:
        WAKE_UPS.labels(stage).inc()
        bell.set()

    return app


def _listen(app: Celery, stop: threading.Event) -> None:
    app.set_current()
    while not stop.is_set():
        worker = app.WorkController(
            consumer_cls=_Consumer,
            pool="solo",
            concurrency=1,
            prefetch_multiplier=16,
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        )
        worker.start()  # reconnects by itself, and returns only on a fault that it does not know
        stop.wait(SWEEP_SECONDS)
