"""The loop that drives a stage: take batches while there are any, then sleep until a call or the next sweep."""

import threading
from collections.abc import Callable

from celery import Celery
from celery.worker import state
from celery.worker.consumer import Consumer

from gistline.runtime.health import beat
from gistline.runtime.metrics import WAKE_UPS
from gistline.runtime.queues import WAKE_TASK, Waker, celery_app, wake_queue
from gistline.runtime.settings import Settings
from gistline.runtime.stage import Stage

SWEEP_SECONDS = 1.0
_NEXT_STAGE = {"clusterer": "extractor", "extractor": "miner"}


def work(
    stage: str,
    step: Callable[[], int],
    settings: Settings,
    database_url: str,
    stop: threading.Event,
    *,
    spare: Stage | None = None,
) -> None:
    """Calls `step` until `stop` is set. A step does one batch, and returns how many items it finished.

    A `spare` stage gets the time that `step` has no use for.

    Celery's consumer has a thread of its own and only rings a bell, so a long batch never starves its heartbeats.
    """
    bell, runner = threading.Event(), Stage(stage, step)
    app = _listening_app(stage, bell, settings, database_url)
    threading.Thread(target=_listen, args=(app, stop), name="celery", daemon=True).start()
    with Waker(settings, database_url) as waker:
        while not stop.is_set():
            beat()
            bell.clear()
            if runner.step():
                if stage in _NEXT_STAGE:
                    waker.wake(_NEXT_STAGE[stage])
            elif not (spare and spare.step()):
                bell.wait(SWEEP_SECONDS)
    state.should_stop = 0  # type: ignore[assignment]  # the exit status with which Celery's consumer ends


class _CeleryConsumer(Consumer):
    class Blueprint(Consumer.Blueprint):  # type: ignore[misc, valid-type]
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
            consumer_cls=_CeleryConsumer,
            pool="solo",
            concurrency=1,
            prefetch_multiplier=16,
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        )
        worker.start()  # reconnects by itself, and returns only on a fault that it does not know
        stop.wait(SWEEP_SECONDS)
