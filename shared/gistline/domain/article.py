"""Articles as ingest accepts them. `identity`, `link`, `feed` and all that is called a name are digests."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeAlias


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
    day_only: bool = field(default=False, compare=False)
    """Its date came with no time of day. Not stored."""
    outlet: str
    """Who counts as its source: `source`, else the URL's registered domain, else the article itself."""
    source: str | None = None
    url: str | None = None
    updated_at: datetime | None = None
    tags: tuple[str, ...] = ()
    image: str | None = None
    author: str | None = None
    extra: dict[str, object] | None = field(default=None, hash=False)
    """The publisher's own fields."""
    link: str | None = None
    """The page that `url` leads to."""
    feed: str | None = None
    """The JSON Feed within which `id` is unique."""
    polled_from: str | None = None
    """None if it was published. Else the site of the feed that brought it, if `url` is on that site, or `SITE/FEED`."""
    shares: str | None = None
    """The identity that it came with, if a different article already had that."""
    names: tuple[str, ...] = ()
    """What else it is found by: mostly the versions that it has had."""
    abridged: bool = False
    """Stored by a release that took notices out of the text."""
    aliases: tuple[str, ...] = field(default=(), compare=False)
    """The identities that an earlier release would have given it. Not stored."""
    group: str | None = None
    place: str = field(default="", compare=False)
    """Where the record came from. Not stored."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Retraction:
    """Names an article by whatever its sender knows of it."""

    identity: str
    """That of an article which came with just these fields."""
    id: str
    """As it was given; else the canonical URL."""
    has_id: bool
    source: str | None = None
    url: str | None = None
    place: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Outline:
    """Enough of an article to know another version of it. Words are 16-bit hashes, in no order."""

    title: frozenset[int]
    text: frozenset[int]
    opening: frozenset[int]
    figures: frozenset[int]
    """Those of the words that are numbers or name a day."""
    published_at: datetime | None
    updated_at: datetime | None
    post: str | None
    """What its URL adds to the page's, such as a fragment."""
    day_only: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Tombstone:
    """All that is kept of a retracted article, so that no copy brings it back."""

    identity: str
    shares: str | None = None
    names: tuple[str, ...] = ()
    outline: Outline | None = None
    """None if the retraction came first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reject:
    place: str
    """Where the record came from, such as `news.jsonl:17`."""
    cause: str
    record: str
    """The record as it came. Empty when the fault is the whole file's, or the record is past the limit of size."""


Item: TypeAlias = Article | Retraction | Reject
"""What validation makes of a record."""


@dataclass(frozen=True, slots=True)
class Lookup:
    """Which stored articles and tombstones some records may be about."""

    names: set[str] = field(default_factory=set)
    """Identities and other names. Whoever looks one up holds a lock on it."""
    versions: set[str] = field(default_factory=set)
    shared: set[str] = field(default_factory=set)
    """Identities that several articles may have come with."""
    titles: set[str] = field(default_factory=set)
    """Of articles that have neither id nor URL."""
    ids: set[str] = field(default_factory=set)
    links: set[str] = field(default_factory=set)
    urls: set[str] = field(default_factory=set)
