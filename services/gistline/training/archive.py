"""The articles that labels point into, by their hashes, so that the labels need hold none of their text."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeAlias

import msgspec

from gistline.domain.article import Article
from gistline.domain.errors import GistlineError
from gistline.training.json_lines import read_lines

Excerpt: TypeAlias = tuple[str, int, int]
"""An article's hash, and a span of its content."""
Wording: TypeAlias = list[tuple[int, int] | str]
"""Spans of a source, and whatever the labeller wrote between them."""

_UNDATED = datetime(2026, 1, 1, tzinfo=UTC)


class ArchivedArticle(msgspec.Struct):
    """A line of the corpus is an article, a story that holds some, or a pair of a source and a target."""

    title: str = ""
    text: str = ""
    source: str = ""
    target: str = ""
    url: str = ""
    published_at: datetime | None = None
    articles: "list[ArchivedArticle]" = []

    @property
    def content(self) -> str:
        return f"{self.title}\n{self.source if self.target else self.text}"

    @property
    def digest(self) -> str:
        return hashlib.blake2b(self.content.encode(), digest_size=6).hexdigest()


class Archive:
    def __init__(self, paths: Sequence[Path]) -> None:
        rows = (row for path in paths for row in read_lines(path, ArchivedArticle))
        self._articles = {article.digest: article for row in rows for article in row.articles or [row]}

    def __iter__(self) -> Iterator[ArchivedArticle]:
        return iter(self._articles.values())

    def __getitem__(self, digest: str) -> ArchivedArticle:
        if digest not in self._articles:
            raise GistlineError(f"The corpus lacks the labelled article {digest}. Give every set that the card names.")
        return self._articles[digest]

    def text(self, excerpt: Excerpt) -> str:
        return self[excerpt[0]].content[excerpt[1] : excerpt[2]]


def spelled(wording: Wording, source: str) -> str:
    return "".join(piece if isinstance(piece, str) else source[slice(*piece)] for piece in wording)


def as_story(articles: Sequence[ArchivedArticle], language: str) -> list[Article]:
    """In the archive of one outlet, each article stands for an outlet of its own."""
    has_outlets = len({article.source for article in articles}) > 1
    return [
        Article(
            identity=one.digest,
            id=one.digest,
            title=one.title,
            text=one.text,
            language=language,
            published_at=one.published_at or _UNDATED,
            outlet=one.source if has_outlets else one.digest,
        )
        for one in articles
    ]
