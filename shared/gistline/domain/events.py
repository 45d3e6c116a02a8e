"""Event mentions, and the chain that is mined from them."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from gistline.domain.verdict import Verdict


class Period(NamedTuple):
    first: date
    last: date


class Timing(NamedTuple):
    """What a sentence says of when something happened."""

    period: Period | None = None
    minute: int | None = None
    """The time of day."""
    flashback: bool = False
    """Marked as earlier than the news, as by "had"."""

    @property
    def day(self) -> date | None:
        return self.period.first if self.period and self.period.first == self.period.last else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """A report of an event in a journalist's unbroken words: a title, a sentence, or a clause of one."""

    sentence: str
    span: tuple[int, int]
    verbs: tuple[str, ...]
    """Lemmas, the main one first. With no verb or no parser, the weightiest word."""
    timing: Timing = field(default_factory=Timing)
    article: int
    outlet: str
    published_at: datetime
    dated: bool = True
    """False when `published_at` is only the arrival time."""
    place: int
    """0 for the title, and then the sentence's number in the article."""
    verdict: Verdict = field(default_factory=Verdict)

    @property
    def text(self) -> str:
        return self.sentence[slice(*self.span)]

    @property
    def is_whole(self) -> bool:
        return self.span == (0, len(self.sentence))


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
    reported_at: datetime
    evidence: tuple[Evidence, ...]
    retells: tuple[int, ...] = ()
    """The edits that have hidden this event in other words."""


class HiddenEvent(NamedTuple):
    """An event as it was worded when an editor hid it."""

    edit: int
    text: str
    verb: str
    reported_at: datetime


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
    provisional: bool = False
    """Made while the checker was down, so its story is to be done again."""
