"""Validates a file's records, and warns if all its dates go unread, since its articles would then trend as new."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

from gistline.domain.article import Article, Item, Reject
from gistline.ingest.cleaning import one_line
from gistline.ingest.fields import is_date_name, looks_like_date, read_fields
from gistline.ingest.records import Record
from gistline.ingest.timestamps import read_instant
from gistline.ingest.validation import validate
from gistline.runtime.settings import Settings

_RECORDS_SEARCHED = 200
_FIELDS_NAMED = 3
_DEPTH = 3
_NOT_A_DATE = re.compile(r"(?:id|url|link|title|phone)s?$", re.IGNORECASE)


def validate_file(name: str, records: Iterable[Record | Reject], settings: Settings) -> Iterator[Item]:
    """Validates one file's records. Ends with a warning if no article has a date, though a field looks like one."""
    dated, searched = False, 0
    suspects: dict[str, str] = {}
    for record in records:
        item = validate(record, settings)
        if not dated and isinstance(item, Article) and isinstance(record, Record):
            dated = item.dated
            if not dated and (searched := searched + 1) <= _RECORDS_SEARCHED:
                dated = _is_of_today(record, ZoneInfo(settings.timezone))
                suspects = dict(_date_fields(record.fields, "", _DEPTH)) | suspects
        yield item
    if suspects and not dated:
        named = " and ".join(f"`{field}` ({value!r})" for field, value in list(suspects.items())[:_FIELDS_NAMED])
        warnings.warn(
            f"{name}: no article has a date, so each counts as published on arrival. Look at {named}: a date of"
            " publication belongs in `published_at`, and must be neither zero nor in the future.",
            stacklevel=1,
        )


def _is_of_today(record: Record, zone: tzinfo) -> bool:
    """Today's date without a time gives way to the arrival, and nothing is amiss."""
    instant = read_instant(one_line(read_fields(record.fields).get("published_at", "")), zone)
    return instant is not None and instant <= datetime.now(UTC)


def _date_fields(fields: Mapping[str, object], prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    for name, value in fields.items():
        if isinstance(value, dict) and depth > 1:
            yield from _date_fields(value, f"{prefix}{name[:40]}.", depth - 1)
        elif isinstance(value, str | int | float) and not isinstance(value, bool):
            text = str(value)
            by_name = is_date_name(name) and any(map(str.isdigit, text[:100]))
            if by_name or (looks_like_date(text) and not _NOT_A_DATE.search(name)):
                yield f"{prefix}{name[:40]}", text[:40]
