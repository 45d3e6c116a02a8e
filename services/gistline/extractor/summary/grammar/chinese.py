"""The phrases of a Chinese sentence: its clauses, each with a subject if it has one, and at last its noun phrases."""

import re
from collections.abc import Iterator, Mapping, Sequence

from gistline.domain.parse import Parse
from gistline.extractor.summary.compression import Cut, Limit, Phrase
from gistline.extractor.summary.grammar.chinese_cuts import cuts_of
from gistline.extractor.summary.grammar.chinese_units import Unit, units_of
from gistline.extractor.summary.reading import Reading
from gistline.extractor.summary.usage import usage
from gistline.languages.grams import plain

_CLAUSE = re.compile(
    r"(?:《[^》]{1,30}》|“[^”，。]{1,12}”|「[^」，。]{1,12}」|[(（][^)）]{1,30}[)）]|(?<=\d)[,:](?=\d)|(?<=[a-z]) (?=[a-z\d])"
    r"|[^\s，。；：！？,;:!?|｜丨…—“”「」])+[？?]?"
)
_OPINION = re.compile("应|需|须|要|可|会|将|料|不|未|无|难|是|属|具|太|最|很|望")
_AUTHORITY = re.compile("(?:局|署|部|委|会|院|府|警方|官方|媒|报告?|数据|统计|调查|研究|中心|组织|央行|消息|省|市)$")
_NEUTRAL = frozenset("称 指 说 表示 指出 透露 宣布 显示 通报 证实 报道".split())
_PREDICATE = re.compile("[VSX]|[MD]A|[NR]Q$|A$")


class ChineseGrammar:
    limit = Limit(size=27, gram_value=2 / 23)
    gap = ""
    uses_parses = False

    def size(self, unit: str) -> int:
        """In halves of a character."""
        return sum(1 if char.isascii() else 2 for char in unit)

    def brevity_risk(self, grams: int) -> float:
        return 0.03 * max(0, 7 - grams)

    def spelling(self, story: str) -> str:
        return plain(story)

    def to_parse(self, sentence: str, reading: Reading) -> list[str]:
        return [sentence]

    def phrases(self, sentence: str, reading: Reading, parses: Mapping[str, Parse], story: str) -> Iterator[Phrase]:
        text, is_title = plain(sentence), sentence == reading.title
        speaker: list[Unit] = []
        subject: list[Unit] = []
        for order, match in enumerate(_CLAUSE.finditer(text)):
            units = units_of(text, *match.span())
            while len(units) > 1 and units[0].kind == "C":
                units = units[1:]
            kinds = "".join(unit.kind for unit in units)
            if text[match.end() : match.end() + 1] in ("：", ":") and (len(match[0]) < 8 or not re.search("V.", kinds)):
                speaker = [*units[:-1], units[-1]._replace(stop=units[-1].stop + 1)]
                continue
            risk = _clause_risk(units, kinds, is_title=is_title) + 0.015 * (order > len(speaker[:1]))
            cuts = list(cuts_of(units, story))
            has_subject = bool(re.match("[TD]*(?:[NRUQA]|X.*V)", kinds))
            if speaker:
                yield _prefixed(speaker, units, cuts, risk, _speaker_risk(speaker, units, has_subject), story)
            elif has_subject:
                yield from _reported(units, kinds, cuts, risk)
            else:
                yield Phrase(_spans(units), cuts, risk + (0.07 if is_title and order == 0 else 0.16))
                if subject and re.match("[MD]*[VSP]|[MD]+X", kinds):
                    yield _prefixed(subject, units, cuts, risk + 0.07, 1.0, story)
            if has_subject:
                named = re.match("T?([NRA]*[NR])T?[MD]*[VSP]", kinds)
                subject = units[slice(*named.span(1))] if named else []
            yield from _topics(units, kinds, story)


def _spans(units: Sequence[Unit]) -> list[tuple[int, int]]:
    return [(unit.start, unit.stop) for unit in units]


def _clause_risk(units: Sequence[Unit], kinds: str, *, is_title: bool) -> float:
    """How far a clause is from a statement that stands alone."""
    risk = 0.1 * ("O" in kinds) + 0.06 * (units[-1].text in ("?", "？"))
    if not _PREDICATE.search(kinds):
        risk += 0.05 if is_title else 0.15
    elif not is_title and "V" not in kinds:
        risk += 0.05
    hangs = (
        kinds[-1] in "SLPCE" or (kinds[0] == "P" and not re.search("L.*V", kinds)) or units[-1].text in ("消息", "介绍")
    )
    if hangs:
        risk += 0.1 if is_title else 0.3
    return risk


def _speaker_risk(speaker: Sequence[Unit], said: Sequence[Unit], has_subject: bool) -> float:
    """Leaving out who spoke turns a claim into a fact, which is safe only for plain news from an authority."""
    name = "".join(unit.text for unit in speaker)
    is_opinion = any(unit.kind in "MVAS" and _OPINION.search(unit.text) for unit in said)
    return (0.025 if _AUTHORITY.search(name) else 0.06) + 0.07 * is_opinion + 0.15 * (not has_subject)


def _prefixed(
    prefix: Sequence[Unit], units: Sequence[Unit], cuts: Sequence[Cut], risk: float, without: float, story: str
) -> Phrase:
    """A clause after its speaker or its subject, which can be left out at the risk `without`."""
    count = len(prefix)
    own = [cut for cut in cuts_of(prefix, story) if cut.stop < count]
    moved = [Cut(cut.start + count, cut.stop + count, cut.risk) for cut in cuts]
    return Phrase(_spans([*prefix, *units]), [Cut(0, count, without), *own, *moved], risk)


def _reported(units: Sequence[Unit], kinds: str, cuts: list[Cut], risk: float) -> Iterator[Phrase]:
    """A clause with a subject. If that subject says something, what it says may stand alone."""
    said = re.match("([^VSM]+)[MD]?S(?=T?[NRQUX].*[VXA])", kinds)
    if said and units[said.end() - 1].text in _NEUTRAL and kinds[said.end() - 2] != "M":
        cuts = [*cuts, Cut(0, said.end(), _speaker_risk(units[: said.end(1)], units[said.end() :], True))]
    yield Phrase(_spans(units), cuts, risk)


def _topics(units: Sequence[Unit], kinds: str, story: str) -> Iterator[Phrase]:
    """Noun phrases, which name the subject of the news without saying what happened."""
    for match in re.finditer("(?<![NRXAUE])[NRA][NRAXQ]*[NR](?![UE])", kinds):
        run = units[slice(*match.span())]
        if usage("zh").of(run[-1].text).last >= 10:
            yield Phrase(_spans(run), list(cuts_of(run, story)), 0.2)
