"""For each language: which parts of a sentence can stand alone, and what they can do without."""

from collections.abc import Iterator, Mapping
from typing import Protocol

from gistline.domain.parse import Parse
from gistline.extractor.summary.compression import Limit, Phrase
from gistline.extractor.summary.grammar.chinese import ChineseGrammar
from gistline.extractor.summary.grammar.english import EnglishGrammar
from gistline.extractor.summary.reading import Reading


class Grammar(Protocol):
    limit: Limit
    gap: str
    """What stands where words were left out."""
    uses_parses: bool
    body_risk: float
    """The risk in taking a phrase from a body although there are titles."""

    def size(self, unit: str) -> int:
        """How much of the limit a unit takes up."""

    def flaw(self, text: str) -> float:
        """The risk in what is left after all cuts, as `plain` text: it may be too short, or end in mid-air."""

    def spelling(self, story: str) -> str:
        """Running text in the form in which `phrases` searches it."""

    def to_parse(self, sentence: str, reading: Reading) -> list[str]:
        """What the parser should read in place of a sentence of this article."""

    def phrases(self, sentence: str, reading: Reading, parses: Mapping[str, Parse], story: str) -> Iterator[Phrase]:
        """The phrases of a sentence. `story` is running text of the story, which shows how names are used."""


GRAMMARS: dict[str, Grammar] = {"en": EnglishGrammar(), "zh": ChineseGrammar()}
