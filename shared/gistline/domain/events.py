"""Event mentions, and the chain that is mined from them."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    text: str
    verb: str
    article: int
    sentence: str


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
