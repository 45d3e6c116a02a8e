"""What crawlers call each field: one table for every shape."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from gistline.ingest.limits import FIELD_CHARACTERS, Refused

# The first name that has a value wins. Case, spaces, hyphens and underscores in a name do not count.
NAMES = {
    "id": "id guid article_id",
    "title": "title headline title_page title_rss 标题",
    "text": "text maintext plaintext body content article_body full_text content_text content_html 正文 内容",
    "description": "description excerpt meta_description summary 摘要",
    "url": "url link canonical_link web_url responded_url requested_url 链接",
    "source": "source source_name source_domain hostname publisher meta_site_name 来源",
    "published_at": "published_at date_publish publish_date publishing_date publish_time published pub_date"
    " date_published published_date publication_date pub_time date 发布时间",
    "updated_at": "updated_at date_modify date_modified modified_at updated",
    "language": "language lang meta_lang",
    "group": "group",
    "retracted": "retracted",
}
# Where a field that is an object keeps its value: Fundus's `body`, NewsAPI's `source`, kombu's and MongoDB's dates.
_INNER_TEXT = ("summary", "sections", "headline", "paragraphs", "text", "rendered")
_INNER_VALUE = ("name", "title", "id", "rendered", "__value__", "$date", "$oid")
_NO_VALUE = frozenset(["", "None", "null", "NULL", "nan", "NaN", "NaT", "N/A", "#N/A"])
_PUNCTUATION = re.compile(r"[\W_]+")
_LONGEST_NAME = 40


def _plain(name: str) -> str:
    return _PUNCTUATION.sub("", name).casefold()


_FIELDS = {_plain(name): (field, rank) for field, names in NAMES.items() for rank, name in enumerate(names.split())}


@lru_cache(maxsize=4096)
def _look_up(name: str) -> tuple[str, int] | None:
    return _FIELDS.get(_plain(name))


def fields_named(names: Iterable[str]) -> set[str]:
    """Which of Gistline's fields these keys or column headers stand for."""
    return {found[0] for name in names if len(name) <= _LONGEST_NAME and (found := _look_up(name))}


def read_fields(record: Mapping[str, object]) -> dict[str, str]:
    """The record's values as text, under Gistline's names. A field with no value is left out."""
    known = sorted((found, name) for name in record if len(name) <= _LONGEST_NAME and (found := _look_up(name)))
    fields: dict[str, str] = {}
    for (field, rank), name in known:
        if rank and isinstance(record[name], bool):  # a flag of the sender's own, such as `"published": true`
            continue
        if field in fields or (value := _as_text(record[name], field, name)) in _NO_VALUE:
            continue
        if field == "source" and value.startswith(("http://", "https://")):  # trafilatura
            field = "url"
        if len(value) > FIELD_CHARACTERS[field]:
            raise Refused(f"`{name}` is past the limit of {FIELD_CHARACTERS[field]:,} characters")
        if field == "url" and "url" in fields:
            continue
        fields[field] = value
    return fields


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
