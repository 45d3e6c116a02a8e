"""A story's articles, as the extractor sees them."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    key: int
    """Names the article in summaries and evidence. Given ids can repeat across sources; keys cannot."""
    title: str
    text: str
    published_at: datetime
    dated: bool = True
    """False when `published_at` is only the arrival time."""
    outlet: str
    tags: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Coverage:
    language: str
    documents: tuple[Document, ...]
    """Oldest first, without reprints: all of a small story, or a sample over the whole span of a large one."""
    reprints: tuple[Document, ...] = ()
    """A few near-copies. Their bodies get no vote, but an outlet may have given one a headline of its own."""
    peers: tuple[str, ...] = ()
    """The openings of recent articles in the language, if its summaries are excerpts."""
    meaning: bytes | None = None
    """The mean of its articles' vectors, one signed byte a number. A story of an earlier release has none."""

    def spread(self, most: int) -> list[Document]:
        """Documents at even steps, oldest first, that end with the newest."""
        count = min(len(self.documents), most)
        return [self.documents[-1 - step * len(self.documents) // count] for step in reversed(range(count))]


@dataclass(frozen=True, slots=True, kw_only=True)
class Member:
    """Enough of an article to decide whether it belongs in the sample."""

    key: int
    published_at: datetime
    outlet: str
    is_reprint: bool = False
