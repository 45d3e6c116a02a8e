"""Stories in their JSON form. Each is read from one snapshot, so none is ever half updated.

All but `stories_of_articles` need only the reader role's rights.
"""

import re
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, TypeAlias

import msgspec
from psycopg2.errors import InvalidParameterValue

from gistline.domain.errors import GistlineError
from gistline.domain.filters import NO_FILTERS, Filters
from gistline.domain.story import Change, Story, StoryEvent, Suggestion
from gistline.domain.subject import Entity
from gistline.store.database import Cursor, Database, queries

Row: TypeAlias = Any
"""A named tuple with the columns of its query."""
_Contents: TypeAlias = tuple[tuple[str, ...], tuple[StoryEvent, ...]]

_SQL = queries("reading")
_ARTICLES = msgspec.json.Decoder(tuple[str, ...])
_CHAIN = msgspec.json.Decoder(tuple[StoryEvent, ...])
_BATCH = 200


@dataclass(frozen=True, slots=True)
class Selection:
    """Which stories to read: the name of a list in `reading.sql`, and its parameters."""

    name: str
    parameters: dict[str, object]
    at: datetime | None = None
    """The stories are as they stood then."""

    def read(self, cursor: Cursor, statement: str = "{stories}") -> list[Row]:
        try:
            cursor.execute(statement.replace("{stories}", _SQL[self.name]), self.parameters | {"at": self.at})
        except InvalidParameterValue as refusal:
            raise GistlineError(refusal.diag.message_primary) from None
        return cursor.fetchall()


def listing(
    filters: Filters = NO_FILTERS,
    *,
    limit: int,
    offset: int = 0,
    folded: bool = False,
    query: str | None = None,
    exact: bool = False,
    at: datetime | None = None,
    interests: Iterable[str] = (),
) -> Selection:
    """The top stories that pass the filters: those that `query` finds, or weighted by `interests`."""
    interests = list(interests)
    plain = query is None and not at and not interests and filters == Filters(language=filters.language)
    name = "found" if not plain else "trending_folded" if folded else "trending"
    given = {"limit": limit, "offset": offset, "folded": folded, "query": query, "exact": exact}
    return Selection(name, asdict(filters) | given | {"interests": interests}, at)


def by_id(id: str, at: datetime | None = None) -> Selection:
    """The story with this id, or the one that it was merged into."""
    return Selection("story", {"id": as_number(id)}, at)


def by_ids(ids: Iterable[int], at: datetime | None = None) -> Selection:
    """In this order, without those that are gone."""
    return Selection("given", {"ids": list(ids)}, at)


def as_number(id: str) -> int | None:
    """None if no story or saga can have this id."""
    return int(id) if re.fullmatch(r"[0-9]{1,19}", id) and int(id) < 2**63 else None


class ContentsCache:
    """The articles and chains of recent versions of stories: nearly all the cost of a list, and slow to change."""

    def __init__(self, characters: int = 20_000_000) -> None:
        self._capacity, self._used = characters, 0
        self._entries: dict[Hashable, _Contents] = {}

    def get(self, key: Hashable) -> _Contents | None:
        return self._entries.get(key)

    def put(self, key: Hashable, contents: _Contents, characters: int) -> None:
        """Starts afresh when it is full. Threads may share it: a race only miscounts one entry."""
        if self._used > self._capacity:
            self._entries, self._used = {}, 0
        self._entries[key] = contents
        self._used += characters + 500


@contextmanager
def snapshot(database: Database) -> Iterator[Cursor]:
    """A transaction whose statements all see the same moment."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["one_snapshot"])
        yield cursor


def stories(database: Database, selection: Selection, cache: ContentsCache | None = None) -> list[Story]:
    cache = cache or ContentsCache()
    with snapshot(database) as cursor:
        heads = selection.read(cursor)
        keys = {head.id: (head.id, head.version, head.updated_at, selection.at) for head in heads}
        contents = {id: known for id, key in keys.items() if (known := cache.get(key))}
        if missing := keys.keys() - contents.keys():
            cursor.execute(
                _SQL["contents_at" if selection.at else "contents"], {"ids": list(missing), "at": selection.at}
            )
            for id, articles, chain in cursor:
                contents[id] = _ARTICLES.decode(articles), _CHAIN.decode(chain)
                cache.put(keys[id], contents[id], len(articles) + len(chain))
    return [
        Story(
            id=str(head.id),
            language=head.language,
            summary=head.summary,
            headline=head.headline,
            confidence=head.confidence,
            keywords=tuple(head.keywords),
            score=head.score,
            trend=head.trend,
            source_count=head.source_count,
            first_seen=head.first_seen,
            last_seen=head.last_seen,
            articles=contents[head.id][0],
            chain=contents[head.id][1],
            saga=_as_id(head.saga_id),
            more_stories=head.more_stories,
            routine=head.routine,
            section=head.section,
            tags=tuple(head.tags),
            entities=tuple(Entity(name=entity["name"], kind=entity["kind"]) for entity in head.entities),
        )
        for head in heads
    ]


def ids(database: Database, selection: Selection) -> list[int]:
    with database.transaction() as cursor:
        return [id for (id,) in selection.read(cursor, _SQL["ids"])]


def trending(database: Database, *, limit: int, at: datetime | None = None, language: str | None = None) -> list[Story]:
    """The top stories, now or by the articles published up to `at`."""
    return stories(database, listing(Filters(language=language), limit=limit, at=at))


def story(database: Database, id: str, at: datetime | None = None) -> Story | None:
    return next(iter(stories(database, by_id(id, at))), None)


def stories_of_articles(database: Database, article_keys: Iterable[int]) -> Iterator[Story]:
    """Every story that holds one of the articles, best first, scored as of the newest of the articles."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["holders"], {"keys": list(article_keys)})
        holders = cursor.fetchall()
    for start in range(0, len(holders), _BATCH):
        batch, moments, heats = zip(*holders[start : start + _BATCH], strict=True)
        yield from stories(
            database, Selection("scored", {"ids": list(batch), "heats": list(heats), "newest": moments[0]})
        )


def update_times(database: Database, found: Iterable[Story]) -> dict[str, datetime]:
    """When each story's summary, headline and events were last written, by its id."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["update_times"], {"ids": [int(one.id) for one in found]})
        return dict(cursor.fetchall())


def quiet_since(database: Database, language: str | None) -> datetime | None:
    """The time of the latest news, if that was days ago. Every score is then next to zero, and tells people nothing."""
    with database.transaction() as cursor:
        # A few stories are enough to see that news is flowing; finding the very latest takes more.
        for limit in (10, 2000):
            cursor.execute(_SQL["latest"], {"language": language, "limit": limit})
            if not cursor.rowcount:
                return None
        latest: datetime = cursor.fetchall()[0][0]
        return latest


def languages(database: Database) -> list[str]:
    """Those that have stories."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["languages"])
        return [language for (language,) in cursor.fetchall()]


def suggest(database: Database, prefix: str, language: str | None) -> list[Suggestion]:
    with database.transaction() as cursor:
        cursor.execute(_SQL["suggest"], {"query": prefix, "language": language})
        return [Suggestion(text=text, story=_as_id(story_id)) for text, story_id in cursor.fetchall()]


def related_searches(database: Database, query: str, language: str | None) -> list[str]:
    with database.transaction() as cursor:
        cursor.execute(_SQL["related_searches"], {"query": query, "language": language})
        return [text for (text,) in cursor.fetchall()]


def holds_whole(database: Database, query: str, filters: Filters, at: datetime | None) -> bool:
    """Whether some story that passes the filters holds every word of the query."""
    return bool(ids(database, listing(filters, limit=1, query=query, exact=True, at=at)))


def changes(
    database: Database, filters: Filters = NO_FILTERS, *, after: int, limit: int, query: str | None = None
) -> list[Change]:
    with database.transaction() as cursor:
        cursor.execute(_SQL["changes"], asdict(filters) | {"after": after, "limit": limit, "query": query})
        return [Change(**row._asdict()) for row in cursor.fetchall()]


def latest_position(database: Database) -> int:
    """In the change feed."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["latest_position"])
        return int(cursor.fetchall()[0][0])


def _as_id(number: int | None) -> str | None:
    return None if number is None else str(number)
