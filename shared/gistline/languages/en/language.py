"""English."""

import re
from functools import cached_property
from itertools import filterfalse

import simplemma

from gistline.languages import generic, pieces
from gistline.languages.base import ArticleTerms, Language
from gistline.languages.en.calendar_names import WEEKDAYS
from gistline.languages.en.headlines import TITLES
from gistline.languages.en.hedges import TRUTH_CUES
from gistline.languages.en.inflection import third_person
from gistline.languages.en.notices import NOTICES
from gistline.languages.en.turns import TURNS
from gistline.languages.en.unit_rules import EnglishUnits
from gistline.languages.grams import grams
from gistline.languages.memo import memo
from gistline.languages.naming import NameReader
from gistline.languages.numbers import NumberWords
from gistline.languages.syntax import Grammar
from gistline.languages.syntax import words as word_set
from gistline.lexicon.usage import usage
from gistline.parsing import Parser

_FUNCTION_WORDS = frozenset(
    """a an the and or of to in on at for from with by as into over under up down out off through after before amid
    against about be have do will s his her its their he she it they this that""".split()
)
_PASSIVE = re.compile(r"\b(?:is|are|was|were|be|been|being|gets?|got) (?:\w+ ){0,2}$")
_LEMMATIZER = simplemma.Lemmatizer(cache_max_size=0)


@memo
def _term(word: str) -> str:
    plain = word.lower().replace("’", "'").removesuffix("'s")
    if plain.endswith("."):
        return plain if plain == "u.s." else plain.replace(".", "")
    if word == "US":
        return "u.s."
    if not plain or plain[0].isdigit():
        return plain.replace(",", "")
    return _LEMMATIZER.lemmatize(plain, "en").lower()


class English(Language):
    stopwords = frozenset(
        """a about above after again against all also although amid among an and another any are aren't as at be because
        before between both but by can can't could couldn't didn't do doesn't don't down during each either even ever
        few for from further have haven't hasn't he her here hers herself him himself his how however i i'd i'll i'm
        i've if in into is isn't it its itself just let many may me might more most mr mrs ms much must my myself
        neither no nor not now of off on once only onto or other our out over own per same say shall she should since
        so some still such than that the their them themselves then there these they they're they've this those though
        through to too toward under until up upon us very via was wasn't we we'll we're we've were what when where
        whether which while who whom whose why will with within without won't would wouldn't yet you you're
        your""".split()
    )
    false_break = re.compile(
        r"\b(?:Atty|Dets?|Insp|Supt|Cmdr|Cdr|Spc|Pvt|Pfc|Ofc|Dep|Asst|Amb|Sens?|Reps?|Govs?|Gen|Lt|Col|Maj|Sgt|Capt"
        r"|Cpl|Const|Cst|Brig|Adm|Rev|Fr|Cllr|Coun|Mrs?|Ms|Drs?|Prof|Mt|Ft|vs?)\.\n"
        r"|\b[DR]-[A-Z]\w*\.\n[A-Z]\w?\.|[ap]\.m\.\n(?:[A-Z]{2,4}\b|\w+day\b|[A-Z][a-z]+\.? \d)"
        r"|[?!][\"”’']\n(?:[a-z]|(?:[A-Z][\w-]+ ){1,2}(?:said|asked|wrote|added)[.,])"
    )
    round_up = re.compile(
        r"(?i)\b(?:(?:morning|afternoon|evening|daily|news|weekly|weekend|\w+day) (?:briefing|brief|digest|mail|wrap)"
        r"|round-?up|newsletter|in brief|top stories|first thing)(?: ?[:|]| [-–—] )"
    )
    weekdays = WEEKDAYS
    names = re.compile(r"(?<![\w’'-])[A-Z][\w-]+(?: [A-Z][\w-]+){1,3}|[A-Z]\w*(?:-[A-Z0-9]\w*)+")
    minor_words = word_set("a an the and or of to in on at for by as with from 's")
    always_capital = ("I",)
    connectors = tuple("a an the and of to in on at for by as with from over after is are 's ,".split())
    before_verbs = word_set("will would could should must he she they we who not")
    before_nouns = word_set("the a an his their its of")
    rehearsal = "A storm has flooded the harbour and the old town."
    notices = NOTICES
    titles = TITLES
    truth_cues = TRUTH_CUES
    turns = TURNS
    shortener_base = "FacebookAI/roberta-base"
    unit_rules = EnglishUnits()
    stanza_name = "en"
    encoder = checker_base = "sentence-transformers/all-MiniLM-L6-v2"

    def words(self, text: str) -> list[str]:
        return generic.WORD.findall(text)

    def term(self, word: str) -> str:
        return _term(word)

    def terms(self, text: str) -> list[str]:
        return list(filterfalse(self.stopwords.__contains__, map(_term, self.words(text))))

    def size(self, text: str) -> int:
        return self.length.width(text)

    def without_possessive(self, word: str) -> str:
        return word[:-2] if word.endswith(("'s", "’s", "'S", "’S")) else word

    @cached_property
    def numbers(self) -> NumberWords:
        from gistline.languages.en.numbers import NUMBERS

        return NUMBERS

    @cached_property
    def places(self) -> frozenset[str]:
        from gistline.languages.en.cues import KNOWN_PLACES

        return KNOWN_PLACES

    def article_terms(self, title: str, lead: str, rest: str) -> ArticleTerms:
        from gistline.languages.en.cues import article_terms

        return article_terms(title, lead, rest)

    @cached_property
    def name_reader(self) -> NameReader:
        from gistline.languages.en.name_reader import EnglishNames

        return EnglishNames(self.code)

    def sentence_case(self, title: str, body: str) -> str:
        from gistline.languages.en.casing import sentence_case

        return sentence_case(title, body, self.code)

    def is_weak_keyword(self, term: str) -> bool:
        """An adverb, or a foreign word that editors do not use."""
        return term.endswith("ly") or (not term.isascii() and term not in usage(self.code).words)

    def verb_forms(self, word: str) -> tuple[str, ...]:
        return (_term(word), third_person(_term(word))) if word.isascii() else ()

    def present_tenses(self, sentence: str, span: tuple[int, int]) -> tuple[str, ...]:
        """A passive has none."""
        start, stop = span
        word = sentence[start:stop]
        if word.endswith(("s", "ing")) or _term(word) == word:
            return ()
        is_passive = _PASSIVE.search(sentence[max(0, start - 30) : start]) or sentence[stop : stop + 4] == " by "
        return () if is_passive else self.verb_forms(word)

    def piece_width(self, piece: str) -> int:
        return int(pieces.is_word(piece) and piece != "'s")

    def spacy_parser(self) -> Parser:
        from gistline.languages.en.parser import EnglishParser

        return EnglishParser()

    @cached_property
    def grammar(self) -> Grammar:
        from gistline.languages.en.grammar import GRAMMAR

        return GRAMMAR

    def scored_words(self, text: str) -> set[str]:
        return {simplemma.lemmatize(gram, lang="en").lower() for gram in grams(text)} - _FUNCTION_WORDS


LANGUAGE = English("en")
