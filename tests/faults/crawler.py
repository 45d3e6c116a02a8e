"""Publishes to a system throughout a test, and remembers what was acknowledged."""

import itertools
import threading
from contextlib import contextmanager, suppress

from gistline.client import Client, GistlineError
from gistline.ingest.consumer import QUEUE
from gistline.runtime.queues import broker, durable_queue
from tests.faults import news


class Crawler:
    """Sends about eight articles a second, by turns through gRPC and the queue."""

    def __init__(self, system, seed):
        self.system, self.articles = system, news.articles(seed)
        self.client = Client(system.settings.ingest_target(), patience=120)
        self.impatient = Client(system.settings.ingest_target(), patience=0)
        self.acknowledged, self.queued = set(), set()
        self.turn, self.closing, self.flowing = threading.Lock(), threading.Event(), threading.Lock()
        self.thread = threading.Thread(target=self.stream)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.thread.join()

    def take(self, count):
        with self.turn:
            return list(itertools.islice(self.articles, count))

    def stream(self):
        while not self.closing.wait(0.5):
            with self.flowing:
                with suppress(GistlineError):
                    self.call(self.take(2), self.impatient)
                with suppress(Exception):  # each broker has errors of its own
                    self.enqueue(self.take(2))

    def call(self, articles, client=None):
        results = (client or self.client).publish(articles)
        assert all(result.outcome in {"new", "unchanged"} for result in results), results
        self.acknowledged.update(article["id"] for article in articles)

    def enqueue(self, articles):
        with broker(self.system.settings, self.system.postgres.url) as connection:
            connection.ensure_connection(max_retries=0)
            for article in articles:
                connection.Producer().publish(article, routing_key=QUEUE, declare=[durable_queue(QUEUE)])
                self.queued.add(article["id"])

    def owed(self):
        """Ingest has acknowledged these, or will take them from a broker that has."""
        return self.acknowledged | self.queued

    @contextmanager
    def resting(self):
        with self.flowing:
            yield
