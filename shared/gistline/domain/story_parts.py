"""What a story's page shows beyond the story's JSON. The fields are those of the JSON forms."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal


@dataclass(frozen=True, slots=True, kw_only=True)
class StoryArticle:
    id: str
    title: str
    url: str | None
    source: str | None
    published_at: datetime
    dated: bool
    """If not, `published_at` is when it arrived."""
    reprint: bool
    """It is a near-copy of an earlier article of the story."""
    tags: tuple[str, ...]
    image: str | None
    author: str | None
    extra: dict[str, Any] | None
    """The publisher's own fields."""
    opening: str
    """The first 500 characters of its text."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RelatedStory:
    id: str
    relation: Literal["translation", "continues", "continued by"]
    similarity: float
    language: str
    summary: str
    first_seen: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class EventLink:
    """Two events whose order is known, by their places in the story's `chain`, from 0."""

    earlier: int
    later: int
    support: float


@dataclass(frozen=True, slots=True, kw_only=True)
class PastSummary:
    summary: str
    written_at: datetime
