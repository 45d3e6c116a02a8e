"""What the extractor proposes as a story's summary, and what the summarizer answers."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Candidate:
    text: str
    articles: tuple[int, ...]
    """Keys of the documents that say it."""
    features: tuple[float, ...] = ()
    """What the ranker needs to know from the parse."""


@dataclass(frozen=True, slots=True, kw_only=True)
class KeySentence:
    """An article's title or core sentence."""

    article: int
    text: str
    is_title: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Link:
    """An edge of the event semantic graph: `first` stands before `second`, and one depends on the other."""

    first: str
    second: str
    count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class EventGraph:
    """What Event-Pg's first phase hands to its generator."""

    sentence: tuple[str, ...]
    """The words of the representative sentence."""
    links: tuple[Link, ...]
    """The core of the graph."""
    article_count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Proposal:
    language: str
    candidates: tuple[Candidate, ...]
    """Never empty, and each fits. The first is the one that the articles agree on most."""
    sentences: tuple[KeySentence, ...]
    """From the oldest article to the newest."""
    graph: EventGraph | None = None
    """None when there is nothing to generate from."""
    current: str | None = None
    """The summary on show, which stays unless another is clearly better."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    text: str
    articles: tuple[int, ...]
    method: str
    """`extractive`, `generated`, or `fallback` when the summarizer did not answer."""
