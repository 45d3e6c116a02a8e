"""The phrases of a Chinese sentence: its clauses, each with a subject if it has one, and at last its noun phrases."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from gistline.domain.parse import Parse
from gistline.extractor.summary.compression import Cut, Limit, Phrase
from gistline.extractor.summary.grammar.chinese_cuts import OFFICE, cuts_of
from gistline.extractor.summary.grammar.chinese_units import Unit, units_of
from gistline.extractor.summary.reading import Reading
from gistline.extractor.summary.usage import usage
from gistline.languages.grams import plain

_CLAUSE = re.compile(
    r"(?:《[^》]{1,30}》|“[^”，。]{1,12}”|「[^」，。]{1,12}」|[(（][^)）]{1,30}[)）]"
    r"|(?<=\d)[,:](?=\d)|(?<=[a-z]) (?=[a-z\d])|[^\s，。；：！？,;:!?|｜丨…—“”「」])+[？?]?"
)
_OPINION = re.compile("应|需|须|要|可|会|将|料|不|未|无|难|是|属|具|太|最|很|望")
_AUTHORITY = re.compile("(?:局|署|部|委|会|院|府|警方|官方|媒|报告?|数据|统计|调查|研究|中心|组织|央行|消息|省|市)$")
_DANGLING = re.compile(
    "^(?:@|是|想|说|致|以|不论|无论|[一二三]是|又|还|也|就|却|包括)|[：:].{0,3}$"
    "|(?:(?<![名简职俗对])称|时说|不久|如下|预告|背后|带动|的时候|的话|表示|认为|指出|(?<![已式])公布|消息|介绍|报道|提醒|获悉|了解到?)$"
)
_ANNOUNCING = frozenset("部署 呼吁 建议 要求 提醒 回应 质疑 批评 发文 发声 表态".split())
_QUOTES = re.compile('[“”「」"]')
_NEUTRAL = frozenset("称 指 说 表示 指出 透露 宣布 显示 通报 证实 报道".split())
_ACTOR = re.compile(
    f"{OFFICE.pattern}|(?:[局署部委会院馆府厅处人员者方]|父子|助理|单位|公司|企业|集团|中心|大学|平台|机构)$"
)
_GOES_ON = re.compile("[，,\\s]+(?:[也才就则便都是非或可会]|未必|将会|属|有助|不[违属是会])")
_CONDITION = re.compile("若(?!干)|如果|一旦|即使|虽然|尽管|只要|只有|不仅|除了|^愿|^当(?![局地选日天])")
_VAGUE = frozenset("还有 有 一些 不少 许多 很多 有些 有人 网友 未来 早 一个 双方 两人 其他 部分".split())
_PREDICATE = re.compile("[VSX]|[MD]A|[NR]Q$|A$")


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
        for phrase in self._phrases(sentence, story, is_title=sentence == reading.title):
            yield phrase
            # Trending lists drop the marks around a quoted word, which take up two characters.
            bare = {(a, b): _QUOTES.sub("", sentence[a:b]) for a, b in phrase.units if sentence[a] in '“「"'}
            if bare:
                yield replace(phrase, risk=phrase.risk + 0.015, respellings=bare)

    def _phrases(self, sentence: str, story: str, *, is_title: bool) -> Iterator[Phrase]:
        text = plain(sentence)
        speaker: list[Unit] = []
        subject: list[Unit] = []
        previous: Phrase | None = None
        opens = True
        for match in _CLAUSE.finditer(text):
            units = units_of(text, *match.span())
            while len(units) > 1 and units[0].kind == "C":
                units = units[1:]
            kinds = "".join(unit.kind for unit in units)
            if text[match.end() : match.end() + 1] in ("：", ":") and (len(match[0]) < 8 or not re.search("V.", kinds)):
                speaker = [*units[:-1], units[-1]._replace(stop=units[-1].stop + 1)]
                if len(match[0]) < 12:
                    continue
                speaker = []
            has_subject = bool(re.match("[TD]*(?:[NRUQA]|X.*V)", kinds))
            risk = _clause_risk(units, kinds, is_title=is_title) + bool(
                _CONDITION.search(match[0][:-2]) and not re.search("[就将便则].", match[0])
            )
            # What someone says of A, before "or B" or "is B", is no statement without B.
            risk += bool((speaker or "S" in kinds or "倡" in match[0]) and _GOES_ON.match(text, match.end()))
            risk += (
                text[match.end() : match.end() + 1] in ("：", ":")
                and units[-1].text in _ANNOUNCING
                and "V" not in kinds[:-1]
            )
            clause = Phrase(_spans(units), list(cuts_of(units, story)), risk + (0 if opens else _later_risk(kinds)))
            if speaker:
                clause = replace(clause, risk=clause.risk + 0.1 * (not _PREDICATE.search(kinds)))
                yield _prefixed(speaker, clause, _speaker_risk(speaker, units, has_subject), story)
            elif has_subject:
                yield _reported(units, kinds, clause)
            else:
                yield replace(clause, risk=clause.risk + (0.08 if is_title and opens else 0.15 + 0.15 * is_title))
                if subject and re.match("[MD]*[VSP]|[MD]+X", kinds):
                    yield _prefixed(subject, replace(clause, risk=risk + 0.06), 1.0, story)
            if previous and is_title and not speaker:
                yield _paired(previous, replace(clause, risk=risk))
            previous = replace(clause, risk=clause.risk + 0.05 * (not has_subject)) if len(match[0]) < 13 else None
            if has_subject:
                named = re.match("T?([NRA]*[NR])T?[MD]*[VSP]", kinds)
                subject = units[slice(*named.span(1))] if named else units if re.fullmatch("[NRA]+", kinds) else []
            opens = False
            yield from _topics(units, kinds, story)


def _spans(units: Sequence[Unit]) -> list[tuple[int, int]]:
    return [(unit.start, unit.stop) for unit in units]


def _clause_risk(units: Sequence[Unit], kinds: str, *, is_title: bool) -> float:
    """How far a clause is from a statement that stands alone."""
    risk = 0.1 * ("O" in kinds) + 0.06 * (units[-1].text in ("?", "？"))
    if not _PREDICATE.search(kinds):
        risk += 0.09 if is_title else 0.15
    elif not is_title and "V" not in kinds:
        risk += 0.05
    hangs = (
        kinds[-1] in "SLPCE"
        or bool(re.search("^P(?!.*L.*V)|^[^V]*P[^VXU]*$", kinds))
        or units[-1].text in ("消息", "介绍", "过后")
    )
    if hangs:
        risk += 0.25 if is_title else 1.0
    return risk + 0.06 * (not is_title and units[0].text in _VAGUE)


def _speaker_risk(speaker: Sequence[Unit], said: Sequence[Unit], has_subject: bool) -> float:
    """Leaving out who spoke turns a claim into a fact, which is safe only for plain news from an authority."""
    name = "".join(unit.text for unit in speaker)
    is_opinion = any(unit.kind in "MVAS" and _OPINION.search(unit.text) for unit in said)
    return (0.025 if _AUTHORITY.search(name) else 0.06) + 0.07 * is_opinion + 0.15 * (not has_subject)


def _later_risk(kinds: str) -> float:
    """A later clause leans on the earlier ones, unless it names its own subject."""
    return 0.01 if re.match("T?[NUA]?R", kinds) else 0.05 if re.match("T?[NQU]*N[TMD]*[VS]", kinds) else 0.1


def _moved(cuts: Sequence[Cut], count: int) -> list[Cut]:
    return [Cut(cut.start + count, cut.stop + count, cut.risk) for cut in cuts]


def _prefixed(prefix: Sequence[Unit], clause: Phrase, without: float, story: str) -> Phrase:
    """A clause after its speaker or its subject, which can be left out at the risk `without`."""
    count = len(prefix)
    own = [cut for cut in cuts_of(prefix, story) if cut.stop < count and cut.risk < 0.03]
    return Phrase(
        [*_spans(prefix), *clause.units], [Cut(0, count, without), *own, *_moved(clause.cuts, count)], clause.risk
    )


def _paired(first: Phrase, second: Phrase) -> Phrase:
    """Two short clauses, with the mark that stands between them."""
    units = [*first.units, (first.units[-1][1], second.units[0][0]), *second.units]
    cuts = [*first.cuts, *_moved(second.cuts, len(first.units) + 1)]
    return Phrase(units, [cut for cut in cuts if cut.risk < 0.03], first.risk + second.risk / 2)


def _reported(units: Sequence[Unit], kinds: str, clause: Phrase) -> Phrase:
    """A clause with a subject. If that subject says something, what it says may stand alone."""
    said = re.match("([^VSM]+)D?S(?=T?[NRQUX].*[VXA])", kinds)
    if not said or units[said.end() - 1].text not in _NEUTRAL:
        return clause
    without = Cut(0, said.end(), _speaker_risk(units[: said.end(1)], units[said.end() :], True))
    return replace(clause, cuts=[*clause.cuts, without])


def _topics(units: Sequence[Unit], kinds: str, story: str) -> Iterator[Phrase]:
    """Noun phrases, which name the subject of the news without saying what happened. The body must use them too."""
    table = usage("zh")
    for stop in range(2, len(units) + 1):
        head = units[stop - 1]

        if head.kind != "N" or re.match("[NRUE]|L[NR]|X(?:[NR]|$)", kinds[stop:]) or table.of(head.text).last < 10:
            continue
        for start in range(stop - 2, -1, -1):
            if kinds[start] not in "NRAXUQE":
                break
            text = "".join(unit.text for unit in units[start:stop])
            opens = start == 0 or kinds[start - 1] in "VSPTCZ"
            if kinds[start] in "NRA" and (opens or kinds[start - 1] in "NRQE"):
                is_sure = story.count(text) > 1 or not re.search("[XU]", kinds[start : stop - 1])
                risk = 0.14 + 0.08 * (not is_sure) + 0.03 * (not opens) + 0.08 * bool(_ACTOR.search(text))
                yield Phrase(_spans(units[start:stop]), [], risk)
