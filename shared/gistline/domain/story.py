"""What readers get. The fields are those of the JSON forms."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from gistline.domain.notebook import story_html
from gistline.domain.subject import Entity, Section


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
    reported_at: datetime
    evidence: tuple[Quote, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Story:
    id: str
    language: str
    summary: str
    headline: str
    confidence: float | None
    """The chance that the summary is neither broken nor misleading. None if the checker has not read it."""
    keywords: tuple[str, ...]
    score: float
    trend: str | None
    """`new`, `rising` or `fading`. None from `summarize`, which follows no story through time."""
    source_count: int
    first_seen: datetime
    last_seen: datetime
    articles: tuple[str, ...]
    chain: tuple[StoryEvent, ...]
    saga: str | None = None
    more_stories: int = 0
    """How many other stories its saga has."""
    routine: bool = False
    """It is a recurring column, puzzle or promotion, and never trends."""
    section: Section = "other"
    tags: tuple[str, ...] = ()
    """The categories that its articles came with, commonest first."""
    entities: tuple[Entity, ...] = ()
    """The most important first."""

    def _repr_html_(self) -> str:
        return story_html(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class Suggestion:
    text: str
    story: str | None
    """The story whose summary this is. None for a keyword."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    position: int
    kind: Literal["new", "updated", "merged", "removed"]
    story: str
    merged_into: str | None
    changed_at: datetime
    reason: Literal["split", "joined_saga", "left_saga", "saga_merged"] | None = None
    """Why a story is `updated`, if its text was not written again."""
    saga: str | None = None
    """The saga of a new or updated story, from then on."""
    former_saga: str | None = None
    split_into: str | None = None
    split_from: str | None = None
