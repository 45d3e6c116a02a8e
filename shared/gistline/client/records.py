"""Turns a caller's dicts, strings or DataFrame into records."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath
from typing import Any, TypeAlias

Articles: TypeAlias = Iterable[Any]
"""Dicts or strings, or a DataFrame of pandas or Polars."""

_LONGEST_TITLE = 200


def as_json(articles: Articles, *, numbered: bool = False) -> Iterator[str]:
    """Each article as a JSON object in ASCII. If `numbered`, a string has its place as its id."""
    if isinstance(articles, Mapping | str | bytes | PurePath):
        raise TypeError("Give a list of articles or a DataFrame. For one article, write [article].")
    for number, article in enumerate(_rows(articles)):
        if isinstance(article, str):
            is_title = len(article) <= _LONGEST_TITLE and "\n" not in article.strip()
            article = {"title" if is_title else "text": article, **({"id": str(number)} if numbered else {})}
        elif _is_missing(article):  # as in a column of texts
            article = {}
        yield json.dumps({str(name): value for name, value in dict(article).items()}, default=_plain)


def _rows(articles: Any) -> Iterable[Any]:
    if hasattr(articles, "iter_rows"):
        articles = articles.iter_rows(named=True)
    elif hasattr(articles, "columns") and hasattr(articles, "to_dict"):
        articles = articles.to_dict("records")
    yield from articles


def _is_missing(value: object) -> bool:
    return (
        value is None or type(value).__name__ in ("NAType", "NaTType") or (isinstance(value, float) and value != value)
    )


def _plain(value: Any) -> object:
    """Bytes are UTF-8, datetimes become ISO 8601, and sets and NumPy's arrays become lists."""
    if _is_missing(value):
        return None
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if hasattr(value, "tolist") and getattr(getattr(value, "dtype", None), "kind", "") != "M":
        return value.tolist()
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)
