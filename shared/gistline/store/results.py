"""What the miner reads and writes."""

from collections.abc import Collection, Sequence

import msgspec

from gistline.domain.events import Chain
from gistline.domain.summary import Summary
from gistline.store.database import Database, queries
from gistline.store.jobs import Job, finish, request_refresh

_SQL = queries("results")


def current_summaries(database: Database, story_ids: Collection[int]) -> dict[int, str]:
    """The summaries on show, except those that only stand in for the summarizer's."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["current_summaries"], {"stories": list(story_ids)})
        return dict(cursor.fetchall())


def save_result(database: Database, job: Job, summary: Summary, keywords: Sequence[str], chain: Chain) -> None:
    """Replaces the story's results in one transaction, unless they are already as new."""
    values: dict[str, object] = {
        "summary": summary.text,
        "method": summary.method,
        "articles": list(summary.articles),
        "keywords": list(keywords),
        "chain": msgspec.json.encode(chain).decode(),
    }
    with database.transaction() as cursor:
        finish(cursor, "miner", job, _SQL["save"], values)


def redo_fallbacks(database: Database) -> None:
    """Queues a batch of the stories that got their summary while the summarizer was down."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["fallbacks"])
        if story_ids := [story_id for (story_id,) in cursor]:
            request_refresh(cursor, story_ids)


def seconds_since_arrival(database: Database, story_ids: Collection[int]) -> list[float]:
    """For each story, how long ago its latest article arrived."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["seconds_since_arrival"], {"stories": list(story_ids)})
        return [seconds for (seconds,) in cursor]
