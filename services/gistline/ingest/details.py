"""An article's tags, image and author, and the publisher's own fields. No fault in these refuses the article."""

import ast
import json
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from gistline.ingest import limits
from gistline.ingest.cleaning import one_line, plain_text, printable
from gistline.ingest.fields import NO_VALUE, fields_named, plain_name
from gistline.ingest.urls import full_url
from gistline.languages.scripts import COMMAS, SEMICOLONS
from gistline.languages.spellings import local_field_names

# Tags are gathered from all of their names. For the image and the author, the first name that has a value wins.
DETAIL_NAMES = {
    "tags": "category section section_name article_section categories tags topics meta_keywords news_keywords keywords",
    "image": "image image_url url_to_image top_image meta_img lead_image_url social_image og_image featured_image"
    " jetpack_featured_media_url banner_image thumbnail thumbnail_url images",
    "author": "author authors author_name byline creator dc_creator",
    "extra": "extra",
}
_DETAILS = {
    plain_name(name): (detail, rank)
    for detail, names in DETAIL_NAMES.items()
    for rank, name in enumerate(names.split())
}
_SINGLE_TAGS = 4  # the first names of `tags` hold one category, which may have a comma in it
_INNER_NAME = ("term", "value", "name", "webTitle", "title", "label", "original")
_INNER_IMAGE = ("url", "src", "href", "contentUrl", "source_url", "versions")
_SEMICOLON = re.compile(f"[|{SEMICOLONS}]")
_COMMA = re.compile(f"[{COMMAS}]")
_NOT_A_NAME = re.compile(r"\d+|https?://\S+|\S+@\S+")
_LONGEST_LIST = 10_000
_MOST_LOOKED_AT = 200


@dataclass(frozen=True, slots=True)
class Details:
    tags: tuple[str, ...]
    image: str | None
    author: str | None
    extra: dict[str, object] | None


def is_detail_name(name: str) -> bool:
    return _look_up(name) is not None


def read_details(record: Mapping[str, object], url: str | None, extra_fields: str) -> Details:
    """`url` is the article's, against which an image's path is resolved.

    Readers see `extra`, so it holds only what the record puts there and the fields that `extra_fields` names.
    """
    found: dict[str, list[tuple[int, str]]] = {}
    for name, value in record.items():
        if value is not None and len(name) <= limits.EXTRA_NAME_CHARACTERS and (known := _look_up(name)):
            detail, rank = known
            found.setdefault(detail, []).append((rank, name))
    if "meta_keywords" in record and (tags := found.get("tags")):  # newspaper4k's `keywords` are its own guesses
        found["tags"] = [one for one in tags if one[1] != "keywords"]

    def given(detail: str) -> list[tuple[int, object]]:
        return [(rank, _decoded(record[name])) for rank, name in sorted(found.get(detail, ()))]

    images = (_image(text, url) for _, value in given("image") for text in _texts(value, _INNER_IMAGE))
    own = [pair for _, value in given("extra") if isinstance(value, dict) for pair in value.items()]
    own += [(name, record.get(name)) for name in map(str.strip, extra_fields.split(","))]
    return Details(
        tags=_tags(given("tags")),
        image=next(filter(None, images), None),
        author=next(filter(None, (_author(value) for _, value in given("author"))), None),
        extra=_extra(own),
    )


@lru_cache(maxsize=4096)
def _look_up(name: str) -> tuple[str, int] | None:
    """The detail, and the name's rank among its names."""
    plain = plain_name(name)
    if name.startswith("_") or fields_named([name], loosely=True):
        return None
    for field, names in local_field_names(plain):
        if plain in names:
            return field, len(_DETAILS) + names.index(plain)
    return _DETAILS.get(plain)


def _decoded(value: object) -> object:
    """A cell of a table holds a list or an object as JSON, or as pandas writes it."""
    if not (isinstance(value, str) and value.startswith(("[", "{")) and len(value) <= _LONGEST_LIST):
        return value
    for decode in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return decode(value)
    return value


def _texts(value: object, inner: tuple[str, ...], depth: int = 4) -> Iterator[str]:
    """Numbers are left out, since they are ids such as WordPress's."""
    match value:
        case str() if len(value) <= _LONGEST_LIST and value.strip() not in NO_VALUE:
            yield value
        case list() | tuple() if depth:
            for item in value[:_MOST_LOOKED_AT]:
                yield from _texts(item, inner, depth - 1)
        case set():
            yield from _texts(sorted(map(str, value)), inner, depth)
        case dict() if depth:
            yield from _texts(next((value[key] for key in inner if value.get(key)), None), inner, depth - 1)


def _name(text: str) -> str:
    return " ".join(plain_text(text).split())


def _tags(given: list[tuple[int, object]]) -> tuple[str, ...]:
    tags: dict[str, str] = {}
    for rank, value in given:
        for text in map(_name, _texts(value, _INNER_NAME)):
            mark = _SEMICOLON if rank < _SINGLE_TAGS or _SEMICOLON.search(text) else _COMMA
            for tag in map(str.strip, mark.split(text) if isinstance(value, str) else [text]):
                if tag not in NO_VALUE and len(tag) <= limits.TAG_CHARACTERS:
                    tags.setdefault(tag.casefold(), tag)
    return tuple(tags.values())[: limits.TAGS]


def _image(text: str, page: str | None) -> str | None:
    text = one_line(text).replace(" ", "%20")
    address = full_url(text, page if text.startswith("/") else None)
    return address if address and len(address) <= limits.IMAGE_CHARACTERS else None


def _author(value: object) -> str:
    """As many whole names as fit."""
    names = (part.strip() for text in _texts(value, _INNER_NAME) for part in _SEMICOLON.split(_name(text)))
    short = [name for name in dict.fromkeys(names) if 0 < len(name) <= limits.AUTHOR_CHARACTERS][:_MOST_LOOKED_AT]
    kept = [name for name in short if not _NOT_A_NAME.fullmatch(name)]
    while len(", ".join(kept)) > limits.AUTHOR_CHARACTERS:
        kept.pop()
    return ", ".join(kept)


def _extra(members: list[tuple[object, object]]) -> dict[str, object] | None:
    kept: dict[str, object] = {}
    room = limits.EXTRA_CHARACTERS
    for key, given in members[:_MOST_LOOKED_AT]:
        name = one_line(str(key))
        if not 0 < len(name) <= limits.EXTRA_NAME_CHARACTERS or name in kept:
            continue
        try:
            value = _storable(given, limits.NESTING)
            size = len(json.dumps(value, ensure_ascii=False))
        except ValueError:  # too long or too deep
            continue
        if value not in (None, "", [], {}) and size <= limits.EXTRA_VALUE_CHARACTERS and len(name) + size <= room:
            kept[name] = value
            room -= len(name) + size
            if len(kept) == limits.EXTRA_FIELDS:
                break
    return kept or None


def _storable(value: object, depth: int) -> object:
    """As JSON that Postgres takes."""
    if not depth or (isinstance(value, str | list | tuple | dict) and len(value) > limits.EXTRA_VALUE_CHARACTERS):
        raise ValueError
    match value:
        case None | int():
            return value
        case float():
            return value if math.isfinite(value) else None
        case list() | tuple():
            return [_storable(item, depth - 1) for item in value]
        case dict():
            return {printable(str(key)): _storable(item, depth - 1) for key, item in value.items()}
    return printable(str(value))
