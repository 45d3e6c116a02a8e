"""What the checker is asked, and what it answers."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Phrase:
    language: str
    text: str
    source: str
    """The title or sentence that `text` was taken from. It may be `text` itself."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """As an event, each chance is given that the ones above it hold. The defaults are for an unread phrase."""

    whole: float = 1
    true: float = 1
    clear: float = 1
    """To a reader who knows the story's chief news."""
    happening: float = 1
    """And not trivia, comment or background."""
    alone: float = 1
    """Clear to a reader who knows nothing of the story."""
    stage: float = 0
    """Higher for the kind of event that comes later in a story."""
    fair: float = 1
    """As a summary of its source, neither broken nor misleading."""
    news: float = 1
    """Given that, it says what happened, and does not only name the subject."""
    vector: bytes = b""
    """A unit vector at one signed byte a number, close for phrases that tell one event."""

    @property
    def sound(self) -> float:
        return self.whole * self.true * self.clear


@dataclass(frozen=True, slots=True)
class CutVerdict:
    """The shortener's opinion of a summary, whole or cut from its source. The chances add up to 1."""

    broken: float
    misleading: float
    vague: float
    """A mere name or theme."""
    topic: float
    news: float
