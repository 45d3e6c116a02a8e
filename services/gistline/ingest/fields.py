"""What crawlers call each field: one table for every shape."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from urllib.parse import urlsplit

from gistline.ingest.limits import FIELD_CHARACTERS, Refused
from gistline.ingest.urls import site_of_url, web_url
from gistline.languages.spellings import local_field_names

# The first name that has a value wins. Case, spaces, hyphens and underscores in a name do not count.
NAMES = {
    "id": "id guid article_id",
    "title": "title headline title_page title_rss post_title web_title article_title news_title",
    "text": "text maintext plaintext body content article_body full_text content_text content_html post_content"
    " body_text body_html article_text article_content news_content",
    "description": "description excerpt meta_description summary post_excerpt abstract lead_paragraph snippet teaser",
    "url": "url link canonical_link web_url responded_url requested_url canonical_url permalink article_url"
    " main_entity_of_page external_url",
    "source": "source source_name source_domain hostname publisher meta_site_name",
    "published_at": "published_at date_publish publish_date publishing_date publish_time published pub_date"
    " date_published published_date publication_date pub_time date_gmt date_time_pub iso_date date published_time"
    " published_on publication_time published_utc published_at_utc web_publication_date first_published_at"
    " first_publication_date article_published_time post_date_gmt post_date posted_at date_posted article_date"
    " news_date dc_date seendate",
    "updated_at": "updated_at date_modify date_modified modified_at updated modified_gmt post_modified_gmt"
    " post_modified modified_time modified_date updated_date update_time date_updated last_updated"
    " article_modified_time",
    "language": "language lang meta_lang in_language language_code",
    "group": "group",
    "retracted": "retracted",
}
# Names that may mean something else, so they count only when their value looks like a date. They stand in for
# `published_at`, and one that holds a time of day completes a `published_at` that has none.
_LOOSE_NAMES = (
    "date_time time timestamp ctime ptime release_date release_time issued created_utc created_at date_created"
    " created_date create_time created"
)
# Where a field that is an object keeps its value: Fundus's `body`, NewsAPI's `source`, kombu's and MongoDB's dates.
_INNER_TEXT = ("summary", "sections", "headline", "paragraphs", "text", "rendered")
_INNER_VALUE = ("name", "title", "main", "id", "@id", "rendered", "__value__", "@value", "$date", "$numberLong", "$oid")
NO_VALUE = frozenset(["", "None", "null", "NULL", "nan", "NaN", "NaT", "N/A", "#N/A", "#REF!", "#VALUE!", "#NAME?"])
_PUNCTUATION = re.compile(r"[\W_]+")
_LONGEST_NAME = 40
_DATE_NAME = re.compile(r"(?<!candi)(?<!vali)(?<!man)date|time(?!zone|s$)|publish(?!er)|posted|created|pubd")
_DATE_VALUE = re.compile(
    r"1\d{9}(?:\d{3}|\.\d+)?$|(?:19|20)\d\d[01]\d[0-3]\d(?:T?\d{4,6}Z?)?$|\d\d?[-/.]\d\d?[-/.]\d\d\b"
    r"|(?:[^\d\s]+ )?(?:(?:19|20)\d\d\D{1,2}\d\d?\D{1,2}\d|(?:[^\d\s]+ )?\d\d?\D{1,17}(?:\d\d?\D{1,2})?(?:19|20)\d\d\b)"
)
_CLOCK = re.compile(r"\d\d?:\d\d[\d:.+-]{0,20}(?: ?[A-Za-z]{1,4}){0,2}")
_HAS_TIME = re.compile(r":|\d{9}|\dT\d")
_ZONELESS = re.compile(r".*[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?")


def plain_name(name: str) -> str:
    return _PUNCTUATION.sub("", name).casefold()


_FIELDS = {
    plain_name(name): (field, rank)
    for field, names in (NAMES | {"time": _LOOSE_NAMES}).items()
    for rank, name in enumerate(names.split())
}


@lru_cache(maxsize=4096)
def _look_up(name: str) -> tuple[str, int] | None:
    """The field, and the name's rank among that field's names."""
    plain = plain_name(name)
    for field, names in local_field_names(plain):
        if plain in names and (field in NAMES or field == "time"):
            return field, len(_FIELDS) + names.index(plain)
    return _FIELDS.get(plain)


def fields_named(names: Iterable[str], *, loosely: bool = False) -> set[str]:
    """Which of Gistline's fields these keys or column headers stand for; `loosely`, with "time" for a loose name."""
    fields = {found[0] for name in names if len(name) <= _LONGEST_NAME and (found := _look_up(name))}
    return fields if loosely else fields - {"time"}


def is_date_name(name: str) -> bool:
    plain = plain_name(name[: _LONGEST_NAME * 2])
    words = [word for field, names in local_field_names(plain) if field == "time" for word in names]
    return bool(_DATE_NAME.search(plain)) or any(word in plain for word in words)


def looks_like_date(value: str) -> bool:
    return len(value) <= 60 and bool(_DATE_VALUE.match(value))


def read_fields(record: Mapping[str, object]) -> dict[str, str]:
    """The record's values as text, under Gistline's names. A field with no value is left out."""
    known = sorted((found, name) for name in record if len(name) <= _LONGEST_NAME and (found := _look_up(name)))
    fields: dict[str, str] = {}
    source_url = None
    for (field, rank), name in known:
        if rank and isinstance(record[name], bool):  # a flag of the sender's own, such as `"published": true`
            continue
        if field == "time":  # sorts after `published_at`
            _add_time(fields, record[name], name)
            continue
        if field in fields or (value := _as_text(record[name], field, name)) in NO_VALUE:
            continue
        if len(value) > FIELD_CHARACTERS[field]:
            raise Refused(f"`{name}` is past the limit of {FIELD_CHARACTERS[field]:,} characters")
        if field == "source" and value.startswith(("http://", "https://")):
            source_url = source_url or web_url(value)
        else:
            fields[field] = _zoned(value, name) if field.endswith("_at") else value
    if source_url:
        _add_source_url(fields, source_url)
    return fields


def _add_time(fields: dict[str, str], value: object, name: str) -> None:
    try:
        text = _as_text(value, "time", name)
    except Refused:
        return
    day = fields.get("published_at")
    if day is None and looks_like_date(text):
        fields["published_at"] = _zoned(text, name)
    elif day and looks_like_date(day) and not _HAS_TIME.search(day) and _CLOCK.fullmatch(text):
        fields["published_at"] = f"{day} {text}"


def _zoned(date: str, name: str) -> str:
    """WordPress's `date_gmt` and its kin give their zone only in their name."""
    return f"{date}Z" if name.lower().endswith(("gmt", "utc")) and _ZONELESS.fullmatch(date) else date


def _add_source_url(fields: dict[str, str], url: str) -> None:
    """trafilatura's `source` is the article's address. Other crawlers' is the site's, beside a `url`."""
    address = urlsplit(url)
    own = web_url(fields.get("url", ""))
    if not own and (address.path.strip("/") or address.query):
        fields["url"] = url
    elif own != url:
        fields.setdefault("source", site_of_url(url))


def _as_text(value: object, field: str, name: str) -> str:
    is_body = field in ("text", "description")
    match value:
        case str():
            return value.strip()
        case None:
            return ""
        case bool() if field != "retracted":
            raise Refused(f"`{name}` is {str(value).lower()}, where text is expected")
        case float() if not math.isfinite(value):
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case list():  # paragraphs, or a Scrapy item loader's list of one
            parts = [part for item in value if (part := _as_text(item, field, name))]
            return "\n".join(parts if is_body else parts[:1])
        case dict():
            inner = [value[key] for key in (_INNER_TEXT if is_body else _INNER_VALUE) if key in value]
            if value and not inner:
                raise Refused(f"`{name}` is an object, where text is expected")
            return _as_text(inner, field, name)
    return str(value)
