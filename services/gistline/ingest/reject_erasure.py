"""Keeps text that was retracted or replaced out of the rejects, which may hold other versions of an article."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from gistline.domain.article import Article, Reject, Tombstone
from gistline.ingest.catalogue import Catalogue, State
from gistline.ingest.envelopes import DECODER, decode
from gistline.ingest.fields import fields_named
from gistline.ingest.identity import given_identity, shown_names, version_name
from gistline.ingest.news import reads_the_same
from gistline.ingest.records import Record
from gistline.ingest.revisions import is_clash
from gistline.ingest.validation import validate
from gistline.runtime.settings import Settings
from gistline.store import rejects
from gistline.store.database import Cursor

_MEMBER = re.compile(r'"(\w{1,40})"\s{0,20}:\s{0,20}(?:"((?:[^"\\]++|\\.)*+)|(\d{1,40}))')
_NAMING_FIELDS = frozenset(["id", "source", "url"])
_TEXT_FIELDS = frozenset(["title", "text", "description"])
_MOST_ARTICLES = 100
_SETTINGS = Settings()  # the defaults will do, since only names and text are read


def articles_in(record: str) -> list[Article]:
    """What the record would have been without its fault. Of broken JSON, that is the members that can be made out."""
    decoded = [one.fields for one in decode(record, "") if isinstance(one, Record)]
    found = []
    for fields in (decoded or list(_members(record)))[:_MOST_ARTICLES]:
        meanings = {name: fields_named([name]) for name in fields}
        named = {name: fields[name] for name, meaning in meanings.items() if meaning <= _NAMING_FIELDS}
        texts = {name: fields[name] for name, meaning in meanings.items() if meaning & _TEXT_FIELDS}
        attempts = (validate(Record("", named | more), _SETTINGS) for more in (texts, {"title": "-"}))
        if article := next((one for one in attempts if isinstance(one, Article)), None):
            found.append(article)
    return found


def keep(cursor: Cursor, catalogue: Catalogue, refused: Mapping[Reject, list[Article]]) -> None:
    """Stores each reject, which comes with `articles_in` it, unless it holds text that has been taken back."""
    kept = {
        one: _names(inside) for one, inside in refused.items() if not any(_is_gone(catalogue, each) for each in inside)
    }
    rejects.keep_rejects(cursor, kept)


def erase(cursor: Cursor, catalogue: Catalogue, changed: Collection[State]) -> None:
    """Deletes the rejects that hold another version of these retracted or corrected articles."""
    while unnamed := rejects.unnamed_rejects(cursor):
        rejects.name_rejects(cursor, {number: _names(articles_in(record)) for number, record in unnamed.items()})
    names = {name for state in changed for name in (state.shares or state.identity, *state.names)}
    identities = {state.identity for state in changed}
    outdated = [
        number
        for number, record in rejects.rejects_named(cursor, names)
        if any(_is_gone(catalogue, article, identities) for article in articles_in(record))
    ]
    if outdated:
        rejects.forget_rejects(cursor, outdated)


def _is_gone(catalogue: Catalogue, article: Article, corrected: Collection[str] = ()) -> bool:
    held = catalogue.find(article)
    if held is None or isinstance(held, Tombstone):
        return held is not None
    if held.title == article.title and reads_the_same(held, article):
        return False
    return version_name(article) in held.names or (held.identity in corrected and not is_clash(held, article))


def _names(inside: list[Article]) -> list[str]:
    return [name for article in inside for name in (given_identity(article), *shown_names(article))]


def _members(text: str) -> Iterator[dict[str, object]]:
    """A name that comes a second time starts the next article."""
    fields: dict[str, object] = {}
    for name, string, number in _MEMBER.findall(text):
        if name in fields:
            yield fields
            fields = {}
        with suppress(ValueError):
            fields[name] = number or DECODER.decode(f'"{string}"')
    if fields:
        yield fields
