"""What Gistline needs to know about a language."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

_HAN = re.compile(r"[\u3400-\u9fff]")
_PARAGRAPH = re.compile(r"[^\n]+")


class Language(ABC):
    code: str
    stopwords: frozenset[str]

    @abstractmethod
    def words(self, text: str) -> list[str]:
        """The words of `text` as it spells them, without punctuation."""

    @abstractmethod
    def term(self, word: str) -> str:
        """The form under which a word is counted, whatever its case, inflection or script."""

    @abstractmethod
    def join(self, words: Iterable[str]) -> str:
        """Words as running text."""

    @abstractmethod
    def _sentence_ends(self, paragraph: str) -> Iterator[int]: ...

    @abstractmethod
    def terms(self, text: str) -> list[str]:
        """The terms of the content words of `text`, in order."""

    def sentences(self, text: str) -> Iterator[str]:
        """Each sentence exactly as `text` has it. Lazy, so that reading a lead costs little."""
        for match in _PARAGRAPH.finditer(text):
            paragraph, start = match[0], 0
            for end in self._sentence_ends(paragraph):
                if sentence := paragraph[start:end].strip():
                    yield sentence
                start = end
            if rest := paragraph[start:].strip():
                yield rest


def fits(summary: str) -> bool:
    """Under 14 Chinese characters (an ASCII one counts a half), or at most 8 words."""
    if _HAN.search(summary):
        return sum(0.5 if char.isascii() else 1 for char in summary) < 14
    return 0 < len(summary.split()) <= 8
