"""What the miner reads and writes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import msgspec

from gistline.domain.events import Chain, HiddenEvent
from gistline.domain.subject import Subject
from gistline.domain.summary import Summary
from gistline.store.database import Database, queries
from gistline.store.jobs import Job, finish, request_refresh

_SQL = queries("results")


@dataclass(frozen=True, slots=True)
class StoryResult:
    summary: Summary
    keywords: Sequence[str]
    chain: Chain
    subject: Subject = field(default_factory=Subject)


def on_show(database: Database, story_ids: Collection[int]) -> dict[int, tuple[str, str]]:
    """Each story's summary and headline, unless they only stand in for the summarizer's."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["on_show"], {"stories": list(story_ids)})
        return {story_id: (summary, headline) for story_id, summary, headline in cursor}


def hidden_events(database: Database, story_ids: Collection[int]) -> dict[int, list[HiddenEvent]]:
    found: dict[int, list[HiddenEvent]] = {story_id: [] for story_id in story_ids}
    with database.transaction() as cursor:
        cursor.execute(_SQL["hidden_events"], {"stories": list(story_ids)})
        for story_id, *hidden in cursor:
            found[story_id].append(HiddenEvent(*hidden))
    return found


def save_results(database: Database, done: Mapping[Job, StoryResult]) -> None:
    """Replaces each story's results at one stroke, unless they are already as new."""
    rows = {
        job: {"result": msgspec.json.encode(result).decode(), "partial": job.is_partial} for job, result in done.items()
    }
    finish(database, "miner", rows, _SQL["save"])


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
