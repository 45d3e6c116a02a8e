"""The core of a story's event semantic graph: what Event-Pg's first phase hands to its generator."""

from dataclasses import dataclass

MAX_SENTENCE_WORDS = 64
MAX_OTHER_WORDS = 32
MAX_LINKS = 160


@dataclass(frozen=True, slots=True, kw_only=True)
class Word:
    text: str
    """As the articles spell it in running text."""
    term: str
    """The word's node in the graph, whatever its case, inflection or script."""
    pos: str
    relation: str
    share: float
    """The part of the key sentences that hold the term."""
    title_case: bool = False
    """True when only Title Case Headlines have it, so that its case in running text is unknown."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Link:
    """An edge between two terms: `first` stands before `second`, and one depends on the other."""

    first: str
    second: str
    count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class EventGraph:
    sentence: tuple[Word, ...]
    """The representative sentence."""
    others: tuple[Word, ...]
    """The nodes of the core that the sentence lacks."""
    links: tuple[Link, ...]
    article_count: int
