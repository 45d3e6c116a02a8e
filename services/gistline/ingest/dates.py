"""Dates as crawlers write them."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import partial
from zoneinfo import ZoneInfo

from dateutil import parser

from gistline.ingest.limits import Refused

_YEARS = range(1700, 2200)
_UNSET = re.compile(r"0?$|0000-00-00|0001-01-01")  # what C, MySQL and Go write for no date
_COMPACT = re.compile(r"(?:19|20)\d\d[01]\d[0-3]\d(?:\d{4}|\d{6})?")
_UNIX = re.compile(r"(\d{9,10})(?:\.\d+|\d{3}(?:\.\d+)?|\d{6}|\d{9})?")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
_YEAR_LAST = re.compile(r"(?<![\d:])(?<!\d[./-])(\d{1,2}) ?[./ -] ?(\d{1,2}) ?[./ -] ?(\d{4}|\d\d)(?![\d:])")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\(?(?:星期|周|週)[一二三四五六日天]\)?", " "),
        (r"(\d{4}) ?年 ?(\d{1,2}) ?月 ?(\d{1,2}) ?[日号號]?", r"\1-\2-\3 "),
        (r"(\d{1,2})[时時点點](\d{1,2})分(\d{1,2})秒", r"\1:\2:\3"),
        (r"(\d{1,2})[时時点點](\d{1,2})分?", r"\1:\2"),
        (r"(\d{1,2})[时時点點]", r"\1:00"),
        (r"(?:上午|凌晨|早上) ?([\d:]+)", r"\1 AM"),
        (r"(?:下午|晚上) ?([\d:]+)", r"\1 PM"),
        (r"\(?北京[时時][间間]\)?(.*)", r"\1 +08:00"),
        (r"(?<=\d) \([\w ]+\)$", ""),  # JavaScript's "GMT+0800 (China Standard Time)"
        (r"(?:GMT|UTC) ?(?=[-+]\d)", " "),  # dateutil would read GMT+8 as POSIX does, eight hours behind
    ]
]
# RFC 822's zones, and others that have one meaning in news.
_ZONE_HOURS = {"UT": 0, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_ZONE_HOURS |= {"BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9}
_ZONE_HOURS |= {"AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13}
_ZONE_NAMES = {"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))  # noqa: DTZ001


def read_date(text: str, zone: tzinfo) -> datetime | None:
    """The instant in UTC, or None for a program's way of saying "no date". `zone` is for dates that name none."""
    if _UNSET.match(text):
        return None
    try:
        moment = _parse(text, zone)
        if moment.year not in _YEARS:
            raise Refused(f"the date {text!r} is outside the years {_YEARS[0]} to {_YEARS[-1]}")
        return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    except (ValueError, ArithmeticError):
        raise Refused(f"cannot read the date {text!r}; write it as 2026-03-05T10:20:00+08:00") from None


def _parse(text: str, zone: tzinfo) -> datetime:
    if _COMPACT.fullmatch(text):
        return datetime.fromisoformat(f"{text[:8]}T{text[8:] or '00'}")
    if unix := _UNIX.fullmatch(text):  # seconds, or a thousandth, millionth or billionth of them
        fraction = text[unix.end(1) :].replace(".", "")
        return datetime.fromtimestamp(int(unix[1]), UTC) + timedelta(seconds=float(f"0.{fraction}0"))
    if _NUMBER.fullmatch(text):
        raise ValueError(text)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    written = unicodedata.normalize("NFKC", text)
    for pattern, replacement in _REWRITES:
        written = pattern.sub(replacement, written)
    if numbers := _YEAR_LAST.search(written):
        first, second = int(numbers[1]), int(numbers[2])
        if first != second and max(first, second) <= 12:
            raise Refused(f"day and month could be swapped in the date {text!r}; write it as YYYY-MM-DD")
        if len(numbers[3]) == 2 and first > 12:
            raise Refused(f"day and year could be swapped in the date {text!r}; write it as YYYY-MM-DD")
    # dateutil fills in missing parts from its default, so a date is whole only if two defaults agree.
    one, other = (parser.parse(written, default=day, tzinfos=partial(_zone, zone)) for day in _DEFAULTS)
    if one != other:
        raise Refused(f"the date {text!r} lacks its year, month or day")
    return one


def _zone(local: tzinfo, name: str | None, offset: int | None) -> tzinfo | None:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    if name is None:
        return None
    if name in _ZONE_NAMES:
        return ZoneInfo(_ZONE_NAMES[name])
    if name not in _ZONE_HOURS or name == "CST":  # also China's; the setting says which is meant
        year = datetime.now(UTC).year
        if name in {datetime(year, month, 1, tzinfo=local).tzname() for month in (1, 7)}:
            return local
    if name not in _ZONE_HOURS:
        raise Refused(f"the time zone {name!r} is unknown or has several meanings; give an offset such as +05:30")
    return timezone(timedelta(hours=_ZONE_HOURS[name]))
