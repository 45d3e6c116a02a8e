"""The phrases of a Chinese sentence: its clauses, each with a subject if it has one, and at last its noun phrases."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from gistline.domain.parse import Parse
from gistline.extractor.summary.compression import RISK_LIMIT, Cut, Limit, Phrase, Span
from gistline.extractor.summary.grammar import chinese_words as words
from gistline.extractor.summary.grammar.chinese_cuts import cuts_of
from gistline.extractor.summary.grammar.chinese_predicates import is_whole
from gistline.extractor.summary.grammar.chinese_topics import is_actor, noun_phrases
from gistline.extractor.summary.grammar.chinese_units import COLONS, Clause, clauses_of
from gistline.extractor.summary.reading import Reading
from gistline.languages.grams import plain

_QUOTED = re.compile('“[^”]*”|「[^」]*」|"[^"]*"')
_OPINION = re.compile("应|需|须|要|可|会|将|料|不|未|无|难|是|属|具|太|最|很|望")
_AUTHORITY = re.compile(
    "(?:局|署|部|委|(?<![协公工])会|院|府|警方|官方|媒|报告?|数据|统计|调查|研究|中心|组织|央行|消息|省|市)$"
)
_DANGLING = re.compile(
    "^(?:[@与和及并]|是|被[指问]|[指称](?![引挥数标导])|多过|少过|想|说|致|以|不论|无论|[一二三]是|又|还|也|就|却|包括|据悉)|[：:].{0,3}$"
    "|(?:(?<![名简职俗对])称|(?<![小学传解演游劝胡诉])说|不久|如下|预告|背后|带动|的时候|的话|表示|相信|强调|重申|透露|认为|指出|(?<![已式])公布|消息|介绍|报道|稍后|提醒|获悉|了解到?)$"
)
_CALLS = ("呼吁", "建议", "要求", "提醒", "质疑")
_ANNOUNCING = (*_CALLS, "部署", "回应", "批评", "发文", "发声", "表态")
_NEUTRAL = frozenset("称 指 说 表示 指出 透露 宣布 显示 通报 证实 报道".split())
_GOES_ON = re.compile("[，,\\s]+(?:[也才就则便都是非或可会]|未必|将会|属|有助|不[违属是会])")
_CONDITION = re.compile("倘|若(?!干)|除非|如果|一旦|即使|虽然|尽管|只要|只有|不仅|除了|^愿|^当(?![局地选日天])")
_VAGUE = frozenset("还有 有 一些 不少 许多 很多 有些 有人 网友 未来 早 一个 双方 两人 其他 部分 数字".split())
_EVENT = re.compile("(?:火警|大火|火灾|地震|事故|意外|车祸|案)$")
_PREDICATE = re.compile("[VS]|[MD]A|[NR]Q$|[AX]$")


class _Draft(NamedTuple):
    """A phrase whose cuts are still places in the sentence."""

    spans: list[Span]
    cuts: list[Cut]
    risk: float


class ChineseGrammar:
    limit = Limit(size=27, gram_value=2 / 23)
    gap = ""
    uses_parses = False
    body_risk = 0.13

    def size(self, unit: str) -> int:
        """In halves of a character."""
        return sum(1 if char.isascii() else 2 for char in unit)

    def flaw(self, text: str) -> float:
        return 0.03 * max(0, 7 - len(text)) + 0.3 * bool(_DANGLING.search(text))

    def spelling(self, story: str) -> str:
        return plain(story)

    def to_parse(self, sentence: str, reading: Reading) -> list[str]:
        return [sentence]

    def phrases(self, sentence: str, reading: Reading, parses: Mapping[str, Parse], story: str) -> Iterator[Phrase]:
        quotes = [quote.span() for quote in _QUOTED.finditer(sentence)]
        for draft in _drafts(plain(sentence), story, is_title=sentence == reading.title):
            if draft.risk < RISK_LIMIT:
                phrase = _phrase(draft, quotes)
                yield phrase
                # Trending lists drop the marks around a quoted word, which take up two characters.
                if bare := {(a, b): sentence[a + 1 : b - 1] for a, b in quotes if (a, b) in phrase.units}:
                    yield replace(phrase, risk=phrase.risk + 0.015, respellings=bare)


def _phrase(draft: _Draft, quotes: Sequence[Span]) -> Phrase:
    """The draft in the fewest units that its cuts and quotations need."""
    edges = sorted({edge for span in (*draft.spans, *(cut[:2] for cut in draft.cuts), *quotes) for edge in span})
    units = [(a, b) for a, b in pairwise(edges) if any(start <= a < stop for start, stop in draft.spans)]
    starts, stops = {a: n for n, (a, _) in enumerate(units)}, {b: n + 1 for n, (_, b) in enumerate(units)}
    return Phrase(units, [Cut(starts[start], stops[stop], risk) for start, stop, risk in draft.cuts], draft.risk)


def _drafts(text: str, story: str, *, is_title: bool) -> Iterator[_Draft]:
    speaker: Clause | None = None
    subject: Clause | None = None
    previous: _Draft | None = None
    opens = True
    for clause in clauses_of(text, story):
        units, kinds, said = clause.units, clause.kinds, clause.text()
        if text.startswith(COLONS, units[-1].stop):
            announces = units[-1].text in _ANNOUNCING and "V" not in kinds[:-1]
            if announces or (units[-1].text not in words.WHOLE_VERBS and (len(said) < 8 or not re.search("V.", kinds))):
                speaker = clause if announces or len(said) < 12 else None
                if speaker:
                    continue
        has_subject = bool(re.match("[TD]*(?:[NRUQA]|X.*V)", kinds))
        # What someone says of A, before "or B" or "is B", is no statement without B.
        goes_on = (speaker or "S" in kinds or "倡" in said) and _GOES_ON.match(text, units[-1].stop)
        is_broken_off = not is_title and text.startswith(("“", "「"), units[-1].stop) and kinds[-1] != "S"
        risk = _clause_risk(clause, is_title=is_title) + bool(goes_on or is_broken_off)
        own = _Draft([_span(clause)], list(cuts_of(clause)) if risk < RISK_LIMIT else [], risk)
        alone = own._replace(risk=risk + (0 if opens else _later_risk(clause)))
        if speaker:
            yield _quoted(speaker, clause, alone, has_subject=has_subject)
        elif has_subject:
            yield _reported(clause, alone)
        else:
            yield alone._replace(risk=alone.risk + (0.08 if is_title and opens else 0.15 + 0.15 * is_title))
            if subject and re.match("[MD]*[VSP]|[MD]+X", kinds) and "有" not in said[:5]:
                yield _prefixed(subject, own._replace(risk=risk + 0.06))
        if previous and is_title and not speaker:
            safe = [cut for cut in (*previous.cuts, *own.cuts) if cut.risk < 0.007]
            yield _Draft([(previous.spans[0][0], units[-1].stop)], safe, previous.risk + risk / 2)
        previous = alone._replace(risk=alone.risk + 0.05 * (not has_subject)) if len(said) < 13 else None
        subject, opens = _subject_of(clause) if has_subject else subject, False
        if not is_title or len(said) > 13:
            yield from _topics(clause, is_title=is_title)


def _span(clause: Clause) -> Span:
    return clause.units[0].start, clause.units[-1].stop


def _subject_of(clause: Clause) -> Clause | None:
    """The subject that a later clause may share. It ends at a person, who may be followed by a place."""
    for start, stop in clause.spans("^T?([NRAQU]*[NR])(?:T?[MD]*[VSP]|$)"):
        person = next((n + 1 for n in range(start, stop) if words.SOMEONE.search(clause.word(n))), stop)
        return None if "有" in clause.text(stop, stop + 3) else clause.part(start, person)
    return None


def _clause_risk(clause: Clause, *, is_title: bool) -> float:
    """How far a clause is from a statement that stands alone."""
    kinds, said, first, last = clause.kinds, clause.text(), clause.word(0), clause.units[-1].text
    if _CONDITION.search(said[:-2]) and not re.search("[就将便则].", said):
        return 1.0
    risk = 0.1 * ("O" in kinds) + 0.06 * (last in ("?", "？")) + 0.06 * (not is_title and first in _VAGUE)
    if not _PREDICATE.search(kinds):
        risk += 0.15 if not is_title else 0.02 if _EVENT.search(last) else 0.09
    elif not is_title and not is_whole(clause, len(kinds)):
        risk += 0.06
    hangs = "[LPCE]$|^[^V]*[TS]$|^P(?!.*L.*V|RN.*V.)" + "|^[^V]*P(?:[^VXUA]*|[^E]*E[^V]*)$" * (not is_title)
    if re.search(hangs, kinds) or last in ("消息", "介绍", "过后", "问到"):
        risk += 0.25 if is_title and first not in ("受", "因", "据", "随着") else 1.0
    return risk


def _speaker_risk(speaker: str, said: Clause, *, has_subject: bool) -> float:
    """Leaving out who spoke turns a claim into a fact, which is safe only for plain news from an authority."""
    if said.word(0) in _CALLS:
        return 0.04
    is_opinion = any(unit.kind in "MVAS" and _OPINION.search(unit.text) for unit in said.units)
    return (0.025 if _AUTHORITY.search(speaker) else 0.06) + 0.07 * is_opinion + 0.1 * (not has_subject)


def _later_risk(clause: Clause) -> float:
    """A later clause leans on the earlier ones, unless it names its own subject."""
    kinds = clause.kinds
    if re.fullmatch("[MD]*VQ", kinds) or (re.match("Q[MD]*[VS]", kinds) and not clause.word(0).endswith("人")):
        return RISK_LIMIT  # A figure, of what the earlier clause named.
    return 0.01 if re.match("T?[NUA]?R(?!Q$)", kinds) else 0.06 if re.match("T?[NQU]+N[TMD]*[VS]", kinds) else 0.13


def _prefixed(prefix: Clause, draft: _Draft) -> _Draft:
    """A clause after its subject or its speaker."""
    own = [cut for cut in cuts_of(prefix) if cut.risk < 0.03]
    return _Draft([_span(prefix), *draft.spans], [*own, *draft.cuts], draft.risk)


def _quoted(speaker: Clause, said: Clause, draft: _Draft, *, has_subject: bool) -> _Draft:
    """A clause after its speaker and a colon, which may be left out. A call stays a call, with or without them."""
    (start, stop), last = _span(speaker), speaker.units[-1]
    cuts = [Cut(start, stop + 1, _speaker_risk(speaker.text(), said, has_subject=has_subject))]
    if last.text in _CALLS:
        cuts = [Cut(stop, stop + 1, 0.002), *([Cut(start, last.start, 0.06)] if last.start > start else [])]
    risk = draft.risk + 0.1 * (not _PREDICATE.search(said.kinds))
    return _Draft([(start, stop + 1), *draft.spans], [*cuts, *_prefixed(speaker, draft).cuts], risk)


def _reported(clause: Clause, draft: _Draft) -> _Draft:
    """A clause with a subject. If that subject says something, what it says may stand alone."""
    match = re.match("(V?[^VSM]+)D?S(?=T?[NRQUX].*[VXA])", clause.kinds)
    if not match or clause.word(match.end() - 1) not in _NEUTRAL or (match[0][0] == "V" and clause.word(0) != "有"):
        return draft
    said = clause.part(match.end())
    risk = _speaker_risk(clause.text(0, match.end(1)), said, has_subject=True)
    return draft._replace(cuts=[*draft.cuts, Cut(clause.units[0].start, said.units[0].start, risk)])


def _topics(clause: Clause, *, is_title: bool) -> Iterator[_Draft]:
    """Noun phrases, which name the subject of the news without saying what happened."""
    for phrase, is_repeated in noun_phrases(clause, uses=2):
        if phrase[-1].stop - phrase[0].start > 5:
            risk = 0.16 + 0.06 * is_title + 0.08 * is_actor(phrase[-1]) + 0.04 * (not is_repeated)
            yield _Draft([(phrase[0].start, phrase[-1].stop)], [], risk)
