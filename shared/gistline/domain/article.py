"""Articles as ingest accepts them."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Article:
    identity: str
    """The same for every copy and correction of the article."""
    id: str
    """As it was given; else the canonical URL; else a digest of the content."""
    title: str
    text: str
    language: str
    published_at: datetime
    dated: bool = True
    """False when `published_at` is only the arrival time."""
    outlet: str
    """Who counts as its source: `source`, else the URL's registered domain, else the article itself."""
    source: str | None = None
    url: str | None = None
    updated_at: datetime | None = None
    group: str | None = None
    place: str = field(default="", compare=False)
    """Where the record came from. Not stored."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Retraction:
    identity: str
    id: str
    fallback: str | None = None
    """The identity meant if `id` is one that Gistline gave to an article that came with none."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reject:
    place: str
    """Where the record came from, such as `news.jsonl:17`."""
    cause: str
    record: str
    """The record as it came. Empty when the fault is the whole file's, or the record is past the limit of size."""
