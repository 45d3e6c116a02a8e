"""What the extractor reads and writes."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import msgspec

from gistline.domain.coverage import Document, Member
from gistline.domain.extraction import Extraction
from gistline.domain.parse import Parse
from gistline.store.database import Database, queries
from gistline.store.jobs import Job, finish

_SQL = queries("extractions")
_PARSES = msgspec.msgpack.Decoder(list[Parse])


def members(database: Database, story_ids: Collection[int]) -> dict[int, list[Member]]:
    found = defaultdict(list)
    with database.transaction() as cursor:
        cursor.execute(_SQL["members"], {"stories": list(story_ids)})
        for story_id, key, published_at, outlet, is_reprint in cursor:
            found[story_id].append(Member(key=key, published_at=published_at, outlet=outlet, is_reprint=is_reprint))
    return dict(found)


def documents(database: Database, keys: Collection[int], characters: int) -> dict[int, Document]:
    with database.transaction() as cursor:
        cursor.execute(_SQL["documents"], {"keys": list(keys), "characters": characters})
        return {
            key: Document(key=key, title=title, text=text, published_at=at, dated=dated, outlet=outlet, tags=(*tags,))
            for key, title, text, at, dated, outlet, tags in cursor
        }


def meanings(database: Database, story_ids: Collection[int]) -> dict[int, bytes]:
    with database.transaction() as cursor:
        cursor.execute(_SQL["meanings"], {"stories": list(story_ids)})
        return {story_id: bytes(meaning) for story_id, meaning in cursor}


def latest_articles(
    database: Database, language: str, limit: int, characters: int, *, newest: int, growth: int
) -> list[tuple[int, str, str]]:
    """Keys, titles and openings, the newest first. Empty if fewer than `growth` articles follow the key `newest`."""
    given = {"language": language, "limit": limit, "characters": characters, "newest": newest, "growth": growth}
    with database.transaction() as cursor:
        cursor.execute(_SQL["latest_articles"], given)
        return [(key, title, text) for key, title, text in cursor]


def cached_parses(database: Database, parsers: Mapping[int, str]) -> dict[int, dict[str, Parse]]:
    """For each story, those that the given version of a parser made."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["cached_parses"], {"stories": list(parsers)})
        return {
            story_id: {parse.text: parse for parse in _PARSES.decode(parses)}
            for story_id, parser, parses in cursor
            if parser == parsers[story_id]
        }


def save_extractions(
    database: Database, done: Mapping[Job, tuple[Extraction, Sequence[Parse]]], parsers: Mapping[int, str]
) -> None:
    """Hands each story to the miner, unless a newer version got there first or its text has been taken back."""
    rows = {
        job: {
            "extraction": msgspec.msgpack.encode(extraction),
            "parses": msgspec.msgpack.encode(parses),
            "parser": parsers[job.story_id],
            "partial": job.is_partial,
        }
        for job, (extraction, parses) in done.items()
    }
    finish(database, "extractor", rows, _SQL["save"])


def skip(database: Database, job: Job) -> None:
    finish(database, "extractor", {job: {}})
