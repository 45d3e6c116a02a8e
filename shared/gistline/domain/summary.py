"""What the extractor proposes for a story's summary, and what the summarizer answers."""

from dataclasses import dataclass, field

from gistline.domain.graph import EventGraph
from gistline.domain.verdict import Phrase


@dataclass(frozen=True, slots=True, kw_only=True)
class Candidate:
    """A summary that may be shown unchecked: in a language that has no checker, or while the summarizer is down."""

    text: str
    articles: tuple[int, ...]
    """Keys of the documents that say it."""
    risk: float = 0.0
    """How far it falls short of the best, from 0 to 1."""


@dataclass(frozen=True, slots=True, kw_only=True)
class KeySentence:
    """An article's title, its core sentence, or another of its opening sentences."""

    article: int
    text: str
    is_title: bool
    hours: float = 0.0
    """From the story's first article to this one."""
    label: str = ""
    """What stood before a bar in the title, with the bar. It may name the story's subject, or only a column."""

    @property
    def labelled(self) -> str:
        """What a summary may take its words from."""
        return self.label + self.text


@dataclass(frozen=True, slots=True, kw_only=True)
class Proposal:
    language: str
    candidates: tuple[Candidate, ...]
    """Never empty, and each fits. The best comes first."""
    sentences: tuple[KeySentence, ...]
    """From the oldest article to the newest."""
    weights: dict[str, float] = field(default_factory=dict)
    """For each gram (see `languages.grams`), the chance that an editor's summary would use it."""
    graph: EventGraph | None = None
    """None when there is nothing to generate from."""
    current: str | None = None
    current_headline: str | None = None
    """Those on show, which stay unless another is clearly better."""
    llm_summary: Phrase | None = None
    """What a language model has proposed, with the sentence that it cites."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    text: str
    articles: tuple[int, ...]
    method: str
    """`extractive`, the method of the writer that generated it, or `fallback` when the summarizer did not answer."""
    confidence: float | None = None
    """The chance that it is neither broken nor misleading. None if the checker has not read it."""
    headline: str
    headline_articles: tuple[int, ...]
