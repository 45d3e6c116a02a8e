"""The phrases of an English sentence: its statements, the clauses inside them, and at last its noun phrases."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gistline.domain.parse import Parse
from gistline.extractor.summary.compression import Cut, Limit, Phrase, Span
from gistline.extractor.summary.grammar.english_cuts import cuts_of
from gistline.extractor.summary.grammar.english_lists import COMPLETED_BY
from gistline.extractor.summary.grammar.english_risks import Weigh, flagged, risk_of
from gistline.extractor.summary.grammar.english_words import Word, sentence_case, words_of
from gistline.extractor.summary.reading import Reading
from gistline.extractor.summary.usage import usage
from gistline.languages import LANGUAGES
from gistline.languages.grams import grams, third_person

_BREAK = re.compile(
    r"""[:;]\s+|(?<=:['"’”])\s+|\s+[-–—]+\s+|\s?—\s?|(?<=[?!])\s+(?=[A-Z])|(?<=[?!]['"’”])\s+(?=[A-Z])"""
)
_SAYS = r"says?|said|warns?|finds?|shows?|suggests?|claims?|reports?|confirms?|announces?|announced|argues?|insists?"
_ATTRIBUTION = re.compile(
    rf"""(?:,|(?<=,['"’”]))\s(?:(?:[^\s,]+ ){{1,7}}(?:{_SAYS}|reported|showed)(?: (?:on )?\w+day(?: \w+)?)?"""
    r"""|(?:says?|according to) [^,]{3,90})\.?$"""
    r"|: (?:reports?|sources?|study|poll)$",
    re.IGNORECASE,
)
_REPORTING = re.compile(rf"{_SAYS}|told|tells?|ruled|rules|revealed|reveals|reported|confirmed|showed|found")
_AUTHORITY = re.compile(
    r"\b(?:police|officials?|authorities|stud(?:y|ies)|polls?|survey|data|cdc|who|nasa|documents?|records|research\w*"
    r"|scientists|court|judge|coronavirus|covid-19|department|agency|company|office|analysis|feds|audit|probe)\b",
    re.IGNORECASE,
)
_OPINION = re.compile(r"""\b(?:i|we|our|my|me|you|your|should|must|needs?|is|are|will)\b|^['"‘“]""", re.IGNORECASE)
_DANGLING = re.compile(
    r"\b(?:and|or|but|the|an?|of|to|with|from|that|as|his|their|its|than)\W*$|:\s*\S+$"
    r"|\b(?:says?|said|argue[sd]?|announce[sd]?|warns?|warned) (?:on )?\w+day$"
)
_BUT = re.compile(r"\W*(?:but|yet|no|not|except|wrong|false|\w+ (?:\w+n['’]t|\w+ not))\b", re.IGNORECASE)
_DENIAL = re.compile(
    r"n['’]t\b|\b(?:no|not|never|den[iy]\w*|debunk\w*|refut\w+|disput\w+|false\w*|fake|rumou?r\w*|hoax|myths?|untrue)\b",
    re.IGNORECASE,
)
_PRONOUNS = frozenset("he she it they this that these those there his her their its them him here".split())
_PERSONAL = frozenset("i we you our my your".split())
_ASKING = frozenset("why how what when where who which".split())
_ANNOUNCING = frozenset("say agree argue ask warn reveal explain admit tell".split())
_YEAR = re.compile(r"(?:19|20)\d\d")
_PLURALS = frozenset("democrats republicans americans police".split())
_SINGULARS = frozenset("congress states nations texas sanders harris sessions us".split())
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
    signs: list[str]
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
    limit = Limit(size=8, gram_value=2 / 14, risk=0.8)
    gap = " "
    uses_parses = True
    body_risk = 0.04

    def __init__(self, weigh: Weigh = risk_of) -> None:
        """Every risk is one answer of `weigh`, so that training can see the signs behind it."""
        self._weigh = weigh

    def size(self, unit: str) -> int:
        return len(unit.lstrip(",:").split()) or len(unit)

    def flaw(self, text: str) -> float:
        return self._weigh(["left", f"left {len(text.split())}", *flagged("!left ", dangling=_DANGLING.search(text))])

    def spelling(self, story: str) -> str:
        return story

    def to_parse(self, sentence: str, reading: Reading) -> list[str]:
        cased = sentence_case(sentence, reading.opening)
        return [cased[slice(*statement.span)] for statement in _statements(sentence)]

    def phrases(self, sentence: str, reading: Reading, parses: Mapping[str, Parse], story: str) -> Iterator[Phrase]:
        is_title = sentence == reading.title
        statements = list(_statements(sentence))
        wants_topics = len(sentence.split()) > self.limit.size if is_title else not reading.title
        for order, (statement, text) in enumerate(zip(statements, self.to_parse(sentence, reading), strict=True)):
            words = words_of(parses[text], statement.span[0]) if text in parses else []
            place = "lead" if not is_title else "later" if order else "first" if len(statements) > 1 else "only"
            for first, stop, signs, is_topic in _stretches(words, place, wants_topics=wants_topics):
                units = [(word.start, word.stop) for word in words[first:stop]]
                end = units[-1][1]
                mark = [(end - 1, end)] if sentence[end - 1] == "?" else []
                units[-1] = (units[-1][0], end - len(mark))
                if stop == len(words):
                    signs += _ending(words[-1], sentence[statement.span[1] :])
                if (risk := self._weigh(signs)) > self.limit.risk:
                    continue
                cuts = [Cut(cut.start, cut.stop, self._weigh(cut.signs)) for cut in cuts_of(words, first, stop, story)]
                if (statement.attribution or statement.speaker) and not is_topic:  # A speaker says no mere name.
                    verb = next((n for n, word in enumerate(words[first:stop]) if word.verbal), len(units))
                    cuts = [cut for cut in cuts if cut.stop < len(units) or cut.start > verb]
                if is_topic:
                    claims = _DENIAL.search(sentence) or any(word.verbal for word in words[first:stop])
                    yield Phrase(units, cuts, risk, claims_nothing=not claims)
                    continue
                phrase = Phrase(units, cuts, risk, mark)
                if not is_title and not statement.attribution:
                    phrase = _in_the_present(phrase, words, first)
                yield self._attributed(phrase, statement, sentence)

    def _attributed(self, phrase: Phrase, statement: _Statement, sentence: str) -> Phrase:
        """The phrase with who said it. Leaving that out makes a claim a fact, so only an authority's "says" may go."""
        units, cuts = list(phrase.units), list(phrase.cuts)
        opinion = _OPINION.search(sentence[slice(*statement.span)])

        def risk(span: Span, kind: str) -> float:
            source = sentence[slice(*span)]
            is_name = all(usage("en").of(word).name > 60 for word in grams(source))
            facts = flagged(
                "source ", authority=_AUTHORITY.search(source), opinion=opinion, quoted=source[0] in "'‘\"“"
            )
            return self._weigh(["source", f"source {kind}", f"source {kind} {'name' if is_name else 'label'}", *facts])

        if statement.attribution:
            if _AUTHORITY.search(sentence, *statement.attribution):
                cuts.append(Cut(len(units), len(units) + 1, risk(statement.attribution, "after")))
            units.append(statement.attribution)
        if statement.speaker:
            cuts = [Cut(cut.start + 1, cut.stop + 1, cut.risk) for cut in cuts]
            cuts.append(Cut(0, 1, risk(statement.speaker, "before")))
            units.insert(0, statement.speaker)
        return replace(phrase, units=units, cuts=cuts, closing=() if statement.attribution else phrase.closing)


def _in_the_present(phrase: Phrase, words: Sequence[Word], first: int) -> Phrase:
    """A lead's phrase with its main verb as a headline has it: "confirms", for "confirmed" or "has confirmed"."""
    run = range(first, first + len(phrase.units))
    index = next((n for n in run if words[n].head == n or words[n].head not in run), first)
    verb, children = words[index], [words[child] for child in words[index].children]
    subject = next((child for child in children if child.relation == "nsubj"), None)
    helpers = [child.low for child in children if child.relation in ("aux", "aux:pass")]
    is_perfect = verb.tag == "VBN" and helpers in (["has"], ["have"]) and words[index - 1].low == helpers[0]
    if not subject or verb.pos != "VERB" or not (is_perfect or (verb.tag == "VBD" and not helpers)):
        return phrase
    joined = any(words[child].relation == "conj" and child < index + 8 for child in verb.children)
    dated = any(word.low in ("ago", "since") or _YEAR.fullmatch(word.low) for word in words[: index + 8])
    if joined or dated or verb.quoted or verb.comma or not verb.text.isalpha() or words[0].low == "during":
        return phrase
    is_plural = helpers == ["have"] if is_perfect else _is_plural(subject, words)
    form = verb.lemma if is_plural else third_person(verb.lemma)
    if is_plural is None or form not in usage("en").words:
        return phrase
    units, place = list(phrase.units), index - first
    if is_perfect:  # The two words become one unit, and an empty one keeps the cuts in their places.
        units[place - 1 : place + 1] = (verb.start, verb.start), (words[index - 1].start, verb.stop)
    return replace(phrase, units=units, respellings={units[place]: form})


def _is_plural(subject: Word, words: Sequence[Word]) -> bool | None:
    """None if it cannot be told, as the tagger cannot tell Sanders from Yankees."""
    if subject.low in _PLURALS or any(words[child].relation == "conj" for child in subject.children):
        return True
    if not subject.tag.startswith("NN") or subject.low in _QUANTITIES:
        return None
    is_name = subject.text[0].isupper() and subject.habits.name > 60
    return None if is_name and subject.low.endswith("s") and subject.low not in _SINGULARS else subject.tag == "NNS"


def _stretches(words: Sequence[Word], place: str, *, wants_topics: bool) -> Iterator[_Stretch]:
    """Each run of words that might stand alone. `place` tells a lead from the parts of a title."""
    if not words:
        return
    first, size = int(words[0].low in ("and", "but", "so", "yet") and len(words) > 1), len(words)
    asks = words[-1].text.rstrip("'\"").endswith("?")
    yield _Stretch(first, size, [f"whole {place}", *flagged("whole ", asks=asks), *_clause(words[first:], place)])
    if (
        not asks
        and words[0].low in ("why", "how")
        and size > 3
        and words[1].pos not in ("AUX", "PART", "ADJ", "ADV", "VERB")
    ):
        yield _Stretch(1, size, ["answer", *_clause(words[1:], place)])
    for index, word in enumerate(words):
        start, stop = word.first, word.last + 1
        if stop - start < 2 or word.head == index or words[stop - 1].quoted or (start and words[start - 1].quoted):
            continue
        if any(words[child].relation in _SUBJECTS for child in word.children):
            if not asks and (signs := _embedding(words, word)):
                signs += flagged("!embedded ", half=start and words[start - 1].comma and words[start].pos != "CCONJ")
                start += words[start].relation in ("mark", "cc")
                yield _Stretch(start, stop, signs + _clause(words[start:stop], place))
        elif wants_topics and word.pos in ("NOUN", "PROPN") and word.relation not in ("compound", "nmod:poss", "amod"):
            while start < index and words[start].relation in ("case", "cc", "mark"):
                start += 1
            if stop - start > 1 and words[start].low not in _PRONOUNS | _PERSONAL | _ASKING | {"not", "any"}:
                yield _Stretch(start, stop, _topic(words, index, start, stop, place), is_topic=True)


def _embedding(words: Sequence[Word], word: Word) -> list[str]:
    """The signs of an inner clause, if it might be given as a fact of its own."""
    opener, head = words[word.first], words[word.head]
    if word.relation == "advcl" and opener.low in ("after", "as", "when", "while", "because", "since"):
        return ["embedded", f"embedded {opener.low}"]
    if word.relation == "conj" and head.relation == "root":
        return ["embedded", "embedded conjunct"]
    if word.relation == "ccomp" and _REPORTING.fullmatch(head.low):
        speaker = " ".join(w.low for w in words[: word.head])
        return ["embedded", "embedded finding" if _AUTHORITY.search(speaker) else "!embedded claim"]
    if word.relation in ("ccomp", "parataxis") and word.first == 0 and words[word.last].comma:
        return ["embedded", "embedded first"]
    return []


def _clause(run: Sequence[Word], place: str) -> list[str]:
    """How far a run of words is from a statement that names its subject."""
    verb = next((index for index, word in enumerate(run) if word.verbal), None)
    shape = "verbless" if verb is None else "order" if verb == 0 else "plain"
    if shape == "plain" and not any(word.relation in _SUBJECTS for word in run):
        shape = "subjectless"
    signs = ["clause", f"clause {shape}", f"clause {shape} {place}", f"clause opens {run[0].pos}"]
    signs += flagged("clause ", asking=run[0].low in _ASKING, quoted=run[0].text[0] in "'\"", short=len(run) < 5)
    return signs + flagged(
        "!clause ",
        pronoun=run[0].low.partition("'")[0] in _PRONOUNS,
        personal=any(word.low.partition("'")[0] in _PERSONAL for word in run),
        later_pronoun=any(word.low in _PRONOUNS and word.relation == "nsubj" for word in run[1:verb]),
        subordinate=run[0].pos in ("SCONJ", "ADP") and not any(word.comma for word in run),
        not_a_noun=run[0].tag in ("VBZ", "VBD", "TO", "CC") or (run[0].tag == "NNS" and verb is None),
        points_back=place == "later" and any(word.low in _PRONOUNS or word.low in ("same", "too") for word in run),
    )


def _ending(last: Word, rest: str) -> list[str]:
    """Whether the rest of a title takes a statement back, or completes it."""
    awaits = last.pos in ("ADP", "PART") or last.lemma in _ANNOUNCING or (last.verbal and rest[:3] in (": '", ": ‘"))
    return flagged("!clause ", undone=_BUT.match(rest), announces=awaits)


def _topic(words: Sequence[Word], index: int, start: int, stop: int, place: str) -> list[str]:
    """How far a noun and its modifiers are from a phrase that tells what the story is about."""
    noun, run = words[index], words[start:stop]
    following = words[index + 1] if index + 1 < stop else None
    then = "nothing" if not following else following.low if following.pos == "ADP" else following.pos
    signs = ["topic", f"topic {place}", f"topic {noun.relation}", f"topic {noun.pos}", f"topic then {then}"]
    signs += [f"topic after {words[start - 1].pos if start else 'nothing'}", f"topic opens {run[0].pos}"]
    signs += [
        f"topic kept {min(noun.habits.kept // 10, 4)}",
        f"topic names {min(sum(w.pos == 'PROPN' for w in run), 3)}",
    ]
    signs += flagged(
        "topic ", name=all(word.pos in ("PROPN", "DET", "CCONJ") for word in run[: index + 1 - start]) and not following
    )
    signs += flagged("topic ", ends=stop == len(words), comma=any(word.comma for word in run[:-1]))
    return signs + flagged(
        "!topic ",
        verb_before=any(word.verbal for word in words[start:index]),
        verb_last=noun.verbal,
        verb_after=any(word.tag in ("VBZ", "VBD", "VBP") for word in words[index + 1 : stop]),
        completes=words[noun.head].lemma in COMPLETED_BY.get(then, ()),
        object_of_verb=noun.relation == "obj" and then in ("over", "as", "into", "out", "from", "to", "with", "PART"),
    )
