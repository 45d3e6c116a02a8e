"""The phrases of an English sentence: its statements, the clauses inside them, and at last its noun phrases."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gistline.domain.parse import Parse
from gistline.extractor.summary.compression import Cut, Limit, Phrase, Span
from gistline.extractor.summary.grammar.english_cuts import cuts_of, is_verbal
from gistline.extractor.summary.grammar.english_words import Word, sentence_case, words_of
from gistline.extractor.summary.reading import Reading
from gistline.extractor.summary.usage import usage
from gistline.languages import LANGUAGES
from gistline.languages.grams import third_person

_BREAK = re.compile(
    r"""[:;]\s+|(?<=:['"’”])\s+|\s+[-–—]+\s+|\s?—\s?|(?<=[?!])\s+(?=[A-Z])|(?<=[?!]['"’”])\s+(?=[A-Z])"""
)
_SAYS = r"says?|said|warns?|finds?|shows?|suggests?|claims?|reports?|confirms?|announces?|announced|argues?|insists?"
_ATTRIBUTION = re.compile(
    rf"""(?:,|(?<=,['"’”]))\s(?:(?:[^\s,]+ ){{1,5}}(?:{_SAYS})(?: \w+day)?|(?:says?|according to) [^,]{{3,60}})\.?$"""
    r"|: (?:reports?|sources?|study|poll)$",
    re.IGNORECASE,
)
_REPORTING = re.compile(rf"{_SAYS}|told|tells?|ruled|rules|revealed|reveals|reported|confirmed|showed|found")
_AUTHORITY = re.compile(
    r"\b(?:police|officials?|authorities|stud(?:y|ies)|polls?|survey|data|cdc|who|nasa|documents?|records|research\w*"
    r"|scientists|court|judge|coronavirus|covid-19|department|agency|company|office|analysis)\b",
    re.IGNORECASE,
)
_OPINION = re.compile(r"""\b(?:i|we|our|my|me|you|your|should|must|needs?|is|are|will)\b|^['"‘“]""", re.IGNORECASE)
_DANGLING = re.compile(
    r"\b(?:and|or|but|the|an?|of|to|with|from|that|as|his|their|its|than)\W*$|:\s*\S+$"
    r"|\b(?:says?|said|argue[sd]?|announce[sd]?|warns?|warned) (?:on )?\w+day$"
)
_PRONOUNS = frozenset("he she it they this that these those there his her their its them him here".split())
_PERSONAL = frozenset("i we you our my your".split())
_ASKING = frozenset("why how what when where who which".split())
_ANNOUNCING = frozenset("say agree argue ask warn reveal explain admit".split())
_YEAR = re.compile(r"(?:19|20)\d\d")
_PLAIN_NUMBER = frozenset(
    "democrats republicans americans congress states nations texas sanders harris sessions".split()
)
_QUANTITIES = frozenset("number majority percent dozen half couple pair total group".split())
_SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "expl")


class _Statement(NamedTuple):
    span: Span
    speaker: Span | None
    """ "Biden:" before it."""
    attribution: Span | None
    """ ", police say" after it."""


class _Stretch(NamedTuple):
    first: int
    stop: int
    risk: float
    is_topic: bool = False
    """A noun phrase, which claims nothing and so needs no speaker."""


def _statements(sentence: str) -> Iterator[_Statement]:
    speaker, start = None, 0
    for part in LANGUAGES["en"].sentences(sentence):
        start = sentence.index(part, start)
        stop = start + len(part)
        said = _ATTRIBUTION.search(sentence, start, stop)
        marks = list(_BREAK.finditer(sentence, start, said.start() if said else stop))
        if sum(mark[0].strip() in ("—", "–", "--") for mark in marks) == 2:  # Two dashes enclose an aside.
            marks = [mark for mark in marks if mark[0][0] in ":;"]
        for mark in (*marks, None):
            end = mark.start() if mark else stop
            count = len(sentence[start:end].split())
            if mark and mark[0][0] == ":" and count <= 4 and start == 0:
                speaker = (start, end + 1)
            elif count > 1:
                said = _ATTRIBUTION.search(sentence, start, end)
                yield _Statement((start, said.start() if said else end), speaker, said.span() if said else None)
                speaker = None
            start = mark.end() if mark else stop


class EnglishGrammar:
    limit = Limit(size=8, gram_value=2 / 14)
    gap = " "
    uses_parses = True
    body_risk = 0.04

    def size(self, unit: str) -> int:
        return max(1, len(unit.lstrip(",:").split()))

    def flaw(self, text: str) -> float:
        return {1: 0.3, 2: 0.15, 3: 0.06, 4: 0.02}.get(len(text.split()), 0.0) + bool(_DANGLING.search(text))

    def spelling(self, story: str) -> str:
        return story

    def to_parse(self, sentence: str, reading: Reading) -> list[str]:
        cased = sentence_case(sentence, reading.opening)
        return [cased[slice(*statement.span)] for statement in _statements(sentence)]

    def phrases(self, sentence: str, reading: Reading, parses: Mapping[str, Parse], story: str) -> Iterator[Phrase]:
        is_title = sentence == reading.title
        for order, (statement, text) in enumerate(
            zip(_statements(sentence), self.to_parse(sentence, reading), strict=True)
        ):
            words = words_of(parses[text], statement.span[0]) if text in parses else []
            for first, stop, risk, is_topic in _stretches(words, is_title=is_title, opens=order == 0):
                units = [(word.start, word.stop) for word in words[first:stop]]
                end = units[-1][1]
                mark = [(end - 1, end)] if sentence[end - 1] == "?" else []
                units[-1] = (units[-1][0], end - len(mark))
                cuts = list(cuts_of(words, first, stop, story))
                verbs = {} if is_title or statement.attribution else _in_the_present(words, first, stop)
                phrase = Phrase(units, cuts, risk + 0.02 * (order > 0), mark, verbs)
                yield phrase if is_topic else _attributed(phrase, statement, sentence)


def _attributed(phrase: Phrase, statement: _Statement, sentence: str) -> Phrase:
    """The phrase with who said it. Leaving that out turns a claim into a fact, which is safe only from an authority."""
    units, cuts = list(phrase.units), list(phrase.cuts)
    is_opinion = bool(_OPINION.search(sentence[slice(*statement.span)]))

    def risk(span: Span, usual: float) -> float:
        return 0.02 if _AUTHORITY.search(sentence, *span) else usual + 0.1 * is_opinion

    if statement.attribution:
        cuts.append(Cut(len(units), len(units) + 1, risk(statement.attribution, 0.08)))
        units.append(statement.attribution)
    if statement.speaker:
        cuts = [Cut(0, 1, risk(statement.speaker, 0.04)), *(Cut(c.start + 1, c.stop + 1, c.risk) for c in cuts)]
        units.insert(0, statement.speaker)
    return replace(phrase, units=units, cuts=cuts, closing=() if statement.attribution else phrase.closing)


def _in_the_present(words: Sequence[Word], first: int, stop: int) -> dict[Span, str]:
    """The main verb of a lead as a headline has it: "Senate confirms", for "Senate confirmed"."""
    for index in range(first, stop):
        verb = words[index]
        subject = next((words[child] for child in verb.children if words[child].relation == "nsubj"), None)
        if verb.tag != "VBD" or verb.pos != "VERB" or not subject or (first <= verb.head < stop and verb.head != index):
            continue
        joined = any(words[child].relation in ("conj", "aux", "aux:pass") for child in verb.children)
        dated = any(word.low == "ago" or _YEAR.fullmatch(word.low) for word in words[index:stop])
        if joined or dated or verb.quoted or not verb.text.isalpha() or not subject.tag.startswith("NN"):
            continue
        is_plural = subject.tag == "NNS" or subject.low in ("democrats", "republicans", "americans")
        is_plural |= subject.low == "police" or any(words[child].low == "and" for child in subject.children)
        if subject.tag.startswith("NNP") and subject.low.endswith("s") and subject.low not in _PLAIN_NUMBER:
            continue  # The tagger cannot tell Sanders from Yankees.
        form = verb.lemma if is_plural else third_person(verb.lemma)
        if form in usage("en").words and subject.low not in _QUANTITIES:
            return {(verb.start, verb.stop): form}
    return {}


def _stretches(words: Sequence[Word], *, is_title: bool, opens: bool) -> Iterator[_Stretch]:
    """Each run of words that can stand alone."""
    if not words:
        return
    asks = words[-1].text.rstrip("'\"").endswith("?")
    first = int(words[0].low in ("and", "but", "so", "yet") and len(words) > 1)
    whole = _clause_risk(words, first, len(words), is_headline=is_title and opens)
    if asks:
        yield _Stretch(first, len(words), whole + 0.06)
        return
    yield _Stretch(first, len(words), whole)
    if words[0].low in ("why", "how") and len(words) > 3 and words[1].pos not in ("AUX", "PART", "ADJ", "ADV", "VERB"):
        yield _Stretch(1, len(words), _clause_risk(words, 1, len(words), is_headline=False) + 0.03)
    for index, word in enumerate(words):
        start, stop = word.first, word.last + 1
        if stop - start < 2 or word.head == index or words[stop - 1].quoted or (start and words[start - 1].quoted):
            continue
        if any(words[child].relation in _SUBJECTS for child in word.children):
            risk = _embedding_risk(words, word)
            start += words[start].relation in ("mark", "cc")
            yield _Stretch(start, stop, risk + _clause_risk(words, start, stop, is_headline=False))
        elif word.pos in ("NOUN", "PROPN") and word.relation not in ("compound", "nmod:poss", "amod"):
            while start < index and words[start].relation in ("case", "cc", "mark"):
                start += 1
            vague = words[start].low in _PRONOUNS | _PERSONAL | _ASKING | {"not", "any"} or any(
                map(is_verbal, words[start:index])
            )
            yield _Stretch(start, stop, 0.17 + vague + 0.1 * (word.pos == "PROPN"), is_topic=True)


def _embedding_risk(words: Sequence[Word], word: Word) -> float:
    """The risk of giving an inner clause as a fact of its own."""
    opener, head = words[word.first], words[word.head]
    if word.relation == "advcl" and opener.low in ("after", "as", "when", "while", "because", "since"):
        return 0.04
    if word.relation == "conj" and head.relation == "root":
        return 0.03
    if word.relation == "ccomp" and _REPORTING.fullmatch(head.low):
        speaker = " ".join(w.low for w in words[: word.head])
        return 0.03 if _AUTHORITY.search(speaker) else 0.25
    return 1.0


def _clause_risk(words: Sequence[Word], first: int, stop: int, *, is_headline: bool) -> float:
    """How far a run of words is from a statement that names its subject."""
    run = words[first:stop]
    if not run:
        return 1.0
    verb = next((index for index, word in enumerate(run) if is_verbal(word)), None)
    risk = 0.2 * (run[0].low.partition("'")[0] in _PRONOUNS) + 0.05 * any(word.low in _PERSONAL for word in run)
    risk += 0.05 * (run[0].low in _ASKING) + 0.1 * any(
        w.low in _PRONOUNS and w.relation == "nsubj" for w in run[1:verb]
    )
    is_subordinate = run[0].relation == "mark" and not any(word.comma for word in run)
    risk += 0.15 * (is_subordinate or run[0].low in ("of", "regardless")) + 0.12 * (run[-1].lemma in _ANNOUNCING)
    if is_headline:
        return risk + 0.02 * (verb is None)
    has_subject = any(word.relation in _SUBJECTS for word in run)
    return risk + (0.15 if verb is None else 0.25 if verb == 0 else 0.0 if has_subject else 0.08)
