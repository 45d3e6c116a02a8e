"""All that Gistline can ask of a language. Every ability has a default, so a pack gives only what it knows better.

A pack imports its heavy parts inside the property or method that needs them.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from types import MappingProxyType
from typing import TYPE_CHECKING

import sentencex

from gistline.languages import generic
from gistline.languages.length import WORDS
from gistline.languages.notice_signs import ANY_NOTICES
from gistline.languages.section_words import SECTION_WORDS
from gistline.languages.titles import ANY_TITLES
from gistline.languages.truth import MARKS_ONLY

if TYPE_CHECKING:
    from gistline.domain.parse import Token
    from gistline.domain.subject import Section
    from gistline.languages.naming import NameReader
    from gistline.languages.numbers import NumberWords
    from gistline.languages.syntax import Grammar
    from gistline.languages.turns import Turn
    from gistline.languages.units import UnitRules
    from gistline.parsing import Parser

_PARAGRAPH = re.compile(r"[^\n]+")


@dataclass(frozen=True, slots=True, kw_only=True)
class ArticleTerms:
    title: list[str]
    lead: list[str]
    rest: list[str]
    names: set[str]
    places: list[str]
    """Where it happened: those of the title, or else those of the lead."""
    days: list[str]
    """When: the first day that the title or the lead names, if any."""


class Language:
    """As it stands, this is the generic pack: `Language("de")` reads a language that has no pack of its own."""

    def __init__(self, code: str) -> None:
        self.code = code

    tuning = generic.Tuning()
    rehearsal = "1 2 3"
    """An invented sentence of news. Summarising it loads all that the language needs."""

    # Text

    stopwords: frozenset[str] = frozenset()
    spaced = True
    """Whether spaces part its words."""
    unbroken = generic.UNBROKEN
    """Finds the names and numbers that stay whole, however `words` cuts them."""
    dateline = re.compile(rf"{generic.DATELINE.pattern}|^(?:{generic.BRACKETED})+")
    """Finds the place, date and agency that open an article, and that a parser would take for its subject."""
    false_break = generic.NOTHING
    """Finds where the splitter wrongly ends a sentence, in the text around the break, which is shown as a line end."""
    round_up = generic.NOTHING
    """Finds, in a normalized title, that its article tells of several stories."""
    weekdays: Sequence[str] = ()

    def words(self, text: str) -> list[str]:
        """The words of `text` as it spells them, without punctuation."""
        from gistline.languages.segmentation import find_words

        return [word.text for word in find_words(text)]

    def form(self, word: str) -> str:
        """The word whatever its case or script. Unlike a term, it keeps its inflection."""
        return word.lower().replace("’", "'")

    def term(self, word: str) -> str:
        """The form under which a word is counted, whatever its case, inflection or script."""
        return self.form(word)

    def terms(self, text: str) -> list[str]:
        """The terms of the content words of `text`, in order."""
        return [term for term in map(self.term, self.words(text)) if term not in self.stopwords]

    def size(self, text: str) -> int:
        """How long a wording is, in the unit of `tuning.event_lengths`."""
        return len(self.words(text))

    def join(self, words: Iterable[str]) -> str:
        """Words as running text."""
        return " ".join(words)

    def sentences(self, text: str) -> Iterator[str]:
        """Each sentence exactly as `text` has it. Lazy, so that reading a lead costs little."""
        for paragraph in _PARAGRAPH.finditer(text):
            pieces, sentence = list(sentencex.segment(self.code, paragraph[0])), ""
            for piece, following in pairwise([*pieces, ""]):
                sentence += piece
                if not following or not self.false_break.search(f"{sentence[-20:].rstrip()}\n{following[:24]}"):
                    yield from filter(None, generic.MISSED_BREAK.split(sentence.strip()))
                    sentence = ""

    def normalize(self, text: str) -> str:
        """What parsers and patterns read in place of `text`, character for character."""
        return text

    def without_possessive(self, word: str) -> str:
        return word

    # Input

    field_names: Mapping[str, str] = MappingProxyType({})
    """What this language's column headers call each field."""

    def respell_date(self, text: str) -> str:
        """A written date with this language's own spellings in figures. ValueError if it has two meanings."""
        return text

    notices = ANY_NOTICES

    # Numbers

    @property
    def numbers(self) -> NumberWords:
        from gistline.languages.numbers import DIGITS_ONLY

        return DIGITS_ONLY

    # Stories

    encoder = generic.MULTILINGUAL_ENCODER
    """The published sentence encoder that gives its articles their meaning."""

    @property
    def places(self) -> frozenset[str]:
        """Well-known countries, regions and cities."""
        return frozenset()

    def article_terms(self, title: str, lead: str, rest: str) -> ArticleTerms:
        from gistline.languages.segmentation import word_pieces

        in_title, in_lead = (
            [piece for term in self.terms(text) for piece in word_pieces(term)] for text in (title, lead)
        )
        in_rest = self.terms(rest)
        return ArticleTerms(title=in_title, lead=in_lead, rest=in_rest, names=set(), places=[], days=[])

    # Sections and entities

    def section_named(self, tag: str) -> Section | None:
        """The section that a publisher's tag names, if any. The tag is given as its `form`."""
        return SECTION_WORDS.get("-".join(tag.split()).removesuffix("-news"))

    @cached_property
    def name_reader(self) -> NameReader:
        from gistline.languages.naming import NameReader

        return NameReader(self.code)

    # Keywords and summaries

    length = WORDS
    names = generic.NOTHING
    """Finds the names that a keyword may be a part of."""
    minor_words: frozenset[str] = frozenset()
    """Those that get no capital in Title Case."""
    always_capital: tuple[str, ...] = ()
    """The words that have a capital without being names."""
    connectors: tuple[str, ...] = ()
    """What Event-Pg may add to a story's own words. They state nothing alone, and are the same in every script."""
    before_verbs: frozenset[str] = frozenset()
    before_nouns: frozenset[str] = frozenset()
    """The words that show the next one to be a verb, or a noun, to `gistline train usage`."""
    titles = ANY_TITLES
    truth_cues = MARKS_ONLY
    turns: Sequence[Turn] = ()
    unit_rules: UnitRules | None = None
    """Without them, the shortener proposes nothing."""

    def sentence_case(self, title: str, body: str) -> str:
        """A title as running text would have it, since a parser takes capitals for names."""
        return title

    def whole_name(self, word: str, text: str) -> str:
        """The name in `text` that `words` cut this word out of; else the word."""
        return word

    def is_weak_keyword(self, term: str) -> bool:
        return False

    def verb_forms(self, word: str) -> tuple[str, ...]:
        """A lower-case word, taken as a verb: bare, and in the third person. Empty, if headlines never change it."""
        return ()

    def present_tenses(self, sentence: str, span: tuple[int, int]) -> tuple[str, ...]:
        """The `verb_forms` of a word in `scripts.plain` text, if it is in the past and stays true in the present."""
        return ()

    def piece_width(self, piece: str) -> int:
        """How much of the length limit one of Event-Pg's pieces takes."""
        return self.length.width(piece)

    # Parsing and events

    stanza_name: str | None = None
    shortener_base: str | None = None
    """The BERT or RoBERTa of base size on Hugging Face that its shortener reads with. It also needs `unit_rules`."""
    checker_base: str | None = None
    """The published encoder that its checker is trained from. Without one, only unbroken excerpts are shown."""

    def spacy_parser(self) -> Parser | None:
        """Without a parser, a story has no graph."""
        return None

    def from_stanza(self, token: Token) -> Token:
        """The token with the tags that the grammar expects."""
        return token

    @property
    def grammar(self) -> Grammar | None:
        """Without one, a chain has no clauses and no dates."""
        return None

    def scored_words(self, text: str) -> set[str]:
        """The words by which ERouge compares two events."""
        return set(self.terms(text))

    def scored_verbs(self, text: str) -> set[str]:
        return self.scored_words(text)
