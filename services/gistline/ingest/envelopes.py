"""Finds the records in a JSON value: one article, a list, an API's envelope or a CloudEvent."""

import base64
import json
from collections.abc import Iterator, Mapping
from itertools import islice

from gistline.domain.article import Reject
from gistline.ingest.fields import fields_named
from gistline.ingest.limits import NESTING, PACKED_RECORDS, RECORD_CHARACTERS
from gistline.ingest.records import Record, reject

DECODER = json.JSONDecoder(strict=False)  # crawlers leave raw control characters in strings
TOO_LARGE = f"the record is past the limit of {RECORD_CHARACTERS:,} characters"
TOO_DEEP = f"the record is nested past the limit of {NESTING} levels"
ENVELOPES = frozenset("articles items entries results records posts news docs data response".split())
FEED = "_feed"
"""The member that is added to each item of a JSON Feed, since its id is unique only there."""


def decode(text: str, place: str) -> Iterator[Record | Reject]:
    """The records in one piece of JSON."""
    if len(text) > RECORD_CHARACTERS:
        yield reject(place, TOO_LARGE)
        return
    try:
        value = DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        yield reject(place, json_fault(error), text)
    else:
        yield from unpack(value, place, text)


def decode_one(text: str, place: str) -> Record | Reject:
    found = list(decode(text, place))
    return found[0] if len(found) == 1 else reject(place, f"it holds {len(found)} articles, not one", text)


def json_fault(error: ValueError | RecursionError, *, start: int = 0) -> str:
    """`start` is where the record starts in the text that was decoded."""
    if isinstance(error, json.JSONDecodeError):
        message = error.msg.removesuffix(" at")
        return f"not valid JSON: {message[0].lower()}{message[1:]} at character {error.pos - start + 1} of the record"
    return TOO_DEEP if isinstance(error, RecursionError) else "not valid JSON: a number is too long"


def unpack(value: object, place: str, text: str, publisher: str | None = None) -> Iterator[Record | Reject]:
    """The records in `value`, which was decoded from `text`."""
    if _too_deep(value):
        yield reject(place, TOO_DEEP, text)
        return
    found = list(islice(_records(value, publisher), PACKED_RECORDS + 1))
    if len(found) > PACKED_RECORDS:
        yield reject(place, f"the record is past the limit of {PACKED_RECORDS:,} articles")
        return
    for number, record in enumerate(found, 1):
        where = f"{place} item {number}" if len(found) > 1 else place
        if not isinstance(record, dict):
            yield reject(where, "not a JSON object", json.dumps(record))
        elif record.get("status") == "error" and "message" in record:
            yield reject(where, f"an API's error, not an article: {record['message']}", record)
        else:
            yield Record(where, record)


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(NESTING + 1):
        containers = [one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list)]
        if not containers:
            return False
        level = [inner for container in containers for inner in container]
    return True


def _records(value: object, publisher: str | None) -> Iterator[object]:
    if isinstance(value, list):
        for item in value:
            yield from _records(item, publisher)
    elif not isinstance(value, dict):
        yield value
    elif "specversion" in value:
        yield from _event_records(value)
    elif lists := _article_lists(value):
        feed = _feed_name(value)
        for name, inner in lists.items():
            for record in _records(inner, publisher if name in ENVELOPES else name):
                yield record | {FEED: feed} if feed and isinstance(record, dict) else record
    else:
        yield value | {"publisher": publisher} if publisher and not value.get("publisher") else value


def _feed_name(value: Mapping[str, object]) -> object:
    is_feed = "jsonfeed.org" in str(value.get("version"))
    return value.get("feed_url") or value.get("home_page_url") or (value.get("title") if is_feed else None)


def _article_lists(value: Mapping[str, object]) -> Mapping[str, object]:
    """The members that hold articles, if `value` is an envelope or has Fundus's lists under publishers' names."""
    fields = fields_named(value)
    if fields & {"text", "retracted"}:
        return {}
    if "title" in fields:  # a feed has a title, but so has an article with no text
        return {name: inner for name, inner in value.items() if name in ("items", "articles") and _has_titles(inner)}
    named = {name: inner for name, inner in value.items() if name in ENVELOPES and isinstance(inner, list | dict)}
    return named or {name: inner for name, inner in value.items() if _has_titles(inner)}


def _has_titles(value: object) -> bool:
    return isinstance(value, list) and any(
        isinstance(item, dict) and fields_named(item) & {"title", "text"} for item in value
    )


def _event_records(event: dict[str, object]) -> Iterator[object]:
    """A CloudEvent's own `id` and `source` name the event and its sender, not the article."""
    data = event.get("data")
    try:
        if isinstance(encoded := event.get("data_base64"), str):
            data = base64.b64decode(encoded).decode()
        if isinstance(data, str):
            data = DECODER.decode(data)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict | list) or _too_deep(data):
        yield event
        return
    retracts = str(event.get("type")).endswith(".retracted")
    for record in _records(data, None):
        yield record | {"retracted": True} if retracts and isinstance(record, dict) else record
