"""A story as readers get it. The fields are those of the JSON form."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Quote:
    article: str
    sentence: str


@dataclass(frozen=True, slots=True, kw_only=True)
class StoryEvent:
    text: str
    verb: str
    salience: float
    date: date | None
    evidence: tuple[Quote, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Story:
    id: str
    language: str
    summary: str
    keywords: tuple[str, ...]
    score: float
    trend: str
    """`new`, `rising` or `fading`."""
    source_count: int
    first_seen: datetime
    last_seen: datetime
    articles: tuple[str, ...]
    chain: tuple[StoryEvent, ...]
