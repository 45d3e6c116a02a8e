"""The work that stories wait for, and how a worker takes its share."""

import logging
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from psycopg2.extensions import AsIs

from gistline.runtime.logs import log
from gistline.store.database import Cursor, Database, queries
from gistline.store.work_queue import WorkQueue

MAX_ATTEMPTS = 4
LEASE_SECONDS = 15
"""A job whose worker died is offered again after this long. If the worker was only slow, the work is done twice."""
_RENEW_SECONDS = 4

_SQL = queries("jobs")
_Article = TypeVar("_Article")


@dataclass(frozen=True, slots=True)
class Job:
    story_id: int
    version: int
    language: str
    attempt: int = 1
    extraction: bytes = field(default=b"", compare=False, repr=False)

    @property
    def is_partial(self) -> bool:
        """Whether this attempt reads only half of a story's articles."""
        return self.attempt >= MAX_ATTEMPTS - 1

    def trusted(self, articles: Sequence[_Article]) -> Sequence[_Article]:
        """All of them, but one half for each of the last two attempts, so that one bad article cannot stop a story."""
        if not self.is_partial or len(articles) < 2:
            return articles
        middle = len(articles) // 2
        return articles[middle:] if self.attempt < MAX_ATTEMPTS else articles[:middle]


def request_refresh(cursor: Cursor, story_ids: Collection[int]) -> None:
    """Raises the stories' versions and queues them for the extractor. A burst leaves one job for each story."""
    cursor.execute(_SQL["request_refresh"], {"ids": list(story_ids)})


def waiting_languages(database: Database) -> list[str]:
    """Those of the articles and stories that any stage has yet to do."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["waiting_languages"])
        return [language for (language,) in cursor]


class JobQueue(WorkQueue[Job]):
    """One stage's jobs, by default the hottest story first. One that is set aside stays so until its story changes."""

    def __init__(
        self,
        database: Database,
        stage: str,
        *,
        batch_articles: int,
        after: str | None = None,
        coldest_first: bool = False,
    ) -> None:
        """With `after`, a story's job waits while that stage has one for it."""
        super().__init__(database)
        self._leased_at = 0.0
        self._terms = {
            "stage": stage,
            "after": after,
            "direction": AsIs("asc" if coldest_first else "desc"),
            "articles": batch_articles,
            "lease": LEASE_SECONDS,
            "max_attempts": MAX_ATTEMPTS,
        }

    def work(self, handle: Callable[[Sequence[Job]], None], languages: Collection[str] | None = None) -> int:
        """Hands one batch to `handle`, which finishes each job. Returns its size. Jobs in other `languages` wait."""
        terms = self._terms | {"languages": None if languages is None else list(languages)}
        with self.attempt() as jobs:
            self._leased_at = time.monotonic()
            with self._database.transaction() as cursor:
                cursor.execute(_SQL["claim"], terms)
                jobs += [
                    Job(story_id, version, language, attempt, bytes(extraction or b""))
                    for story_id, version, language, attempt, extraction in cursor.fetchall()
                ]
            if jobs:
                handle(jobs)
        return len(jobs)

    def renew(self, jobs: Sequence[Job]) -> None:
        """Keeps the batch in hand for as long as the next slow call may take. Free while its lease is fresh."""
        if time.monotonic() - self._leased_at > _RENEW_SECONDS:
            self._leased_at = time.monotonic()
            self._update("renew", jobs)

    def _refund(self, batch: Sequence[Job]) -> None:
        self._update("refund", batch)

    def _record_failure(self, batch: Sequence[Job], cause: str) -> None:
        log("stories.failed", level=logging.WARNING, stories=[job.story_id for job in batch])
        self._update("record_failure", batch, error=cause)

    def _update(self, query: str, jobs: Sequence[Job], **values: object) -> None:
        for job in jobs:
            with self._database.transaction() as cursor:
                cursor.execute(_SQL[query], {**self._terms, "story": job.story_id, "attempt": job.attempt, **values})


def finish(database: Database, stage: str, done: Mapping[Job, Mapping[str, object]], statement: str = "") -> None:
    """Runs a stage's own statement with the stories locked, then drops each job, or frees it if its story moved on.

    The statement gets an array for `story_id`, `version` and each key of a job's row. It takes one
    transaction, and more only if another writer holds some of the stories.
    """
    left = {job.story_id: {"story_id": job.story_id, "version": job.version, **row} for job, row in done.items()}
    while left:
        first, *others = left
        with database.transaction() as cursor:
            cursor.execute(_SQL["lock_stories"], {"first": first, "others": others})
            rows = [left.pop(first), *(left.pop(story_id) for (story_id,) in cursor)]
            columns = {name: [row[name] for row in rows] for name in rows[0]}
            cursor.execute(statement + _SQL["finish"], {"stage": stage, **columns})
