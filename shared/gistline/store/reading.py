"""Stories in their JSON form. Each is read in one statement, so none is ever half updated.

All but `stories_of_articles` need only the reader role's rights.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

import msgspec

from gistline.domain.story import Change, Story, Suggestion
from gistline.store.database import Database, queries

_SQL = queries("reading")
_DECODER = msgspec.json.Decoder(Story)
_BATCH = 200


@dataclass(frozen=True, slots=True)
class Selection:
    """Which stories to read: the name of a list in `reading.sql`, and its parameters."""

    name: str
    parameters: dict[str, object]

    def within(self, statement: str) -> str:
        return statement.replace("{stories}", _SQL[self.name])


def listing(
    *,
    limit: int,
    offset: int = 0,
    language: str | None = None,
    query: str | None = None,
    at: datetime | None = None,
    interests: Iterable[str] = (),
) -> Selection:
    """The top stories: that match `query`, or as of `at`, or weighted by `interests`, or else of all."""
    interests = list(interests)
    name = "search" if query is not None else "trending_at" if at else "trending_for" if interests else "trending"
    return Selection(
        name, {"limit": limit, "offset": offset, "language": language, "query": query, "at": at, "interests": interests}
    )


def by_id(id: str) -> Selection:
    """The story with this id, or the one that it was merged into."""
    return Selection("story", {"id": int(id) if re.fullmatch(r"[0-9]{1,18}", id) else None})


def stories(database: Database, selection: Selection) -> list[Story]:
    with database.transaction() as cursor:
        cursor.execute(selection.within(_SQL["whole"]), selection.parameters)
        return [_DECODER.decode(text) for (text,) in cursor.fetchall()]


def trending(database: Database, *, limit: int, at: datetime | None = None, language: str | None = None) -> list[Story]:
    """The top stories, now or by the articles published up to `at`."""
    return stories(database, listing(limit=limit, at=at, language=language))


def story(database: Database, id: str) -> Story | None:
    return next(iter(stories(database, by_id(id))), None)


def stories_of_articles(database: Database, article_keys: Iterable[int]) -> Iterator[Story]:
    """Every story that holds one of the articles, best first, scored as of the newest of the articles."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["holders"], {"keys": list(article_keys)})
        holders = cursor.fetchall()
    for start in range(0, len(holders), _BATCH):
        ids, moments, heats = zip(*holders[start : start + _BATCH], strict=True)
        yield from stories(database, Selection("scored", {"ids": list(ids), "heats": list(heats), "at": moments[0]}))


def suggest(database: Database, prefix: str, language: str | None) -> list[Suggestion]:
    with database.transaction() as cursor:
        cursor.execute(_SQL["suggest"], {"query": prefix, "language": language})
        return [Suggestion(text=text, story=_as_id(story_id)) for text, story_id in cursor.fetchall()]


def related_searches(database: Database, query: str, language: str | None) -> list[str]:
    with database.transaction() as cursor:
        cursor.execute(_SQL["related_searches"], {"query": query, "language": language})
        return [text for (text,) in cursor.fetchall()]


def changes(database: Database, *, after: int, limit: int) -> list[Change]:
    with database.transaction() as cursor:
        cursor.execute(_SQL["changes"], {"after": after, "limit": limit})
        return [
            Change(position=position, kind=kind, story=str(story_id), merged_into=_as_id(heir), changed_at=moment)
            for position, kind, story_id, heir, moment in cursor.fetchall()
        ]


def _as_id(number: int | None) -> str | None:
    return None if number is None else str(number)
