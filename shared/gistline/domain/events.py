"""Event mentions, and the chain that is mined from them."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum, auto
from typing import NamedTuple


class Mood(StrEnum):
    HAPPENED = auto()
    NEGATED = auto()
    """It did not happen, and the mention's text says so."""
    PLANNED = auto()
    """It is still to come, and the mention's text says so."""
    SUPPOSED = auto()
    """Possible, wished, denied or asked about. Never shown."""


class Period(NamedTuple):
    first: date
    last: date


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """One verb of one sentence."""

    text: str
    """A clause that stands alone, in the article's own script."""
    claim: str = ""
    """The clause with its speaker, if the article only quotes it."""
    verb: str
    """The lemma, with its particle: "step down"."""
    actor: str = ""
    target: str = ""
    """The terms for who acted and on what, the same in the active and the passive."""
    terms: tuple[str, ...] = ()
    """The clause's content words, less the verb."""
    mood: Mood = Mood.HAPPENED
    clarity: float = 1
    """How well the text reads alone, up to 1. At 0 it counts as a report, but cannot be shown."""
    period: Period | None = None
    """When it happened, if the sentence says."""
    flashback: bool = False
    """Marked as earlier than the news, as by "had" or 此前."""
    follows: tuple[int, ...] = ()
    """The offsets of the verbs that the sentence puts before it in time."""
    echoes: int = 1
    """The outlets that have its verb and argument in one sentence, parsed or not."""
    article: int
    outlet: str
    published_at: datetime
    dated: bool = True
    """False when `published_at` is only the arrival time."""
    sentence: str
    place: int = 0
    """The sentence's number in the article."""
    offset: int = 0
    """Where the verb starts in the sentence."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Evidence:
    article: int
    sentence: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    text: str
    verb: str
    salience: float
    date: date | None
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Precedence:
    """An edge of the partial order, between two positions in the chain."""

    earlier: int
    later: int
    support: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Chain:
    events: tuple[Event, ...] = ()
    order: tuple[Precedence, ...] = ()
