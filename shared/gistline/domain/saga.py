"""A running affair, as readers get it. The fields are those of the JSON form."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class TurningPoint:
    date: date
    """The day on which `text` was first published, in UTC."""
    text: str
    """The story's headline."""
    story: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Saga:
    id: str
    language: str
    title: str
    score: float
    first_seen: datetime
    last_seen: datetime
    stories: tuple[str, ...]
    """Oldest first. There is only one if the saga has lost the others."""
    timeline: tuple[TurningPoint, ...]
