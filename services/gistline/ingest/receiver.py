"""Where the queue, gRPC and the feeds hand in their records."""

import logging
from collections import Counter
from collections.abc import Sequence

import psycopg2

from gistline.domain.article import Reject
from gistline.ingest.intake import Receipt, store
from gistline.ingest.records import Record, reject
from gistline.ingest.revisions import Outcome
from gistline.ingest.validation import validate
from gistline.runtime.logs import log
from gistline.runtime.metrics import RECORDS
from gistline.runtime.queues import Waker
from gistline.runtime.settings import Settings
from gistline.store.articles import backlog_is_past
from gistline.store.pool import Pool


class Receiver:
    """Validates and commits records, then wakes the clusterer. Threads may share one."""

    def __init__(self, settings: Settings, database_url: str) -> None:
        self._settings = settings
        self._pool = Pool(database_url, size=9)  # one for each gRPC call, and the queue's
        self._waker = Waker(settings, database_url)

    def is_full(self) -> bool:
        with self._pool.transaction() as cursor:
            return backlog_is_past(cursor, self._settings.backlog_limit)

    def accept(self, records: Sequence[Record | Reject]) -> list[Receipt]:
        """A receipt for each record. Raises only for a fault of the database, after which all may be sent again."""
        receipts = self._commit(records)
        outcomes = Counter(receipt.outcome for receipt in receipts)
        for outcome, count in outcomes.items():
            RECORDS.labels(outcome).inc(count)
        if outcomes.keys() - {Outcome.UNCHANGED, Outcome.REJECTED}:
            self._waker.wake("clusterer")
        for receipt in receipts:
            if isinstance(receipt.item, Reject):
                log("record.rejected", level=logging.WARNING, place=receipt.item.place, cause=receipt.item.cause)
        if keys := [receipt.key for receipt in receipts if receipt.key is not None]:
            log("articles.stored", article_keys=keys, outcomes=outcomes)
        return receipts

    def _commit(self, records: Sequence[Record | Reject]) -> list[Receipt]:
        """A record that breaks the batch in a way that validation did not foresee is found by halving, and rejected."""
        try:
            items = [validate(record, self._settings) for record in records]
            with self._pool.transaction() as cursor:
                return store(cursor, items).receipts
        except Exception as error:
            if isinstance(error, psycopg2.Error) and not isinstance(error, psycopg2.DataError):
                raise
            match records:
                case [Record(place, fields)]:
                    log("record.failed", level=logging.ERROR, exc_info=True, place=place)
                    return self._commit([reject(place, f"could not be stored ({type(error).__name__})", fields)])
                case [] | [Reject()]:
                    raise
            half = len(records) // 2
        return self._commit(records[:half]) + self._commit(records[half:])

    def close(self) -> None:
        self._waker.close()
        self._pool.close()
