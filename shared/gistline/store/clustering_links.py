"""Links between stories."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from gistline.store.clustering import columns_of
from gistline.store.database import Cursor, queries

_SQL = queries("clustering_links")


class MeaningRow(NamedTuple):
    story_id: int
    published: float
    meaning: bytes


class LinkRow(NamedTuple):
    story_id: int
    related_id: int
    similarity: float
    relation: str


def forget_links(cursor: Cursor, story_ids: Collection[int]) -> None:
    cursor.execute(_SQL["forget"], {"ids": list(story_ids)})


def largest_stories(cursor: Cursor, language: str, pages: list[int], version: str, limit: int) -> list[MeaningRow]:
    """Those of two articles or more, and at most `limit` for each page."""
    cursor.execute(_SQL["largest"], {"language": language, "pages": pages, "version": version, "limit": limit})
    return [MeaningRow(*row) for row in cursor.fetchall()]


def largest_ids(cursor: Cursor, language: str, pages: list[int], limit: int) -> set[int]:
    """As `largest_stories`."""
    cursor.execute(_SQL["largest_ids"], {"language": language, "pages": pages, "limit": limit})
    return set(cursor.fetchall()[0][0])


def add_links(cursor: Cursor, links: Sequence[LinkRow]) -> None:
    if links:
        cursor.execute(_SQL["add_links"], columns_of(links))


def sketched_languages(cursor: Cursor) -> list[str]:
    cursor.execute(_SQL["sketched_languages"])
    return [language for (language,) in cursor.fetchall()]


def first_articles(cursor: Cursor, story_ids: Sequence[int], characters: int) -> list[tuple[str, str]]:
    """The title and opening of each story's first article, in order. Both are empty if the story has just gone."""
    cursor.execute(_SQL["first_articles"], {"ids": list(story_ids), "characters": characters})
    return [(title, text) for title, text in cursor.fetchall()]
