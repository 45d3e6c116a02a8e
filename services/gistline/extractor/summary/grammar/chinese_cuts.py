"""What a Chinese clause can do without. Each rule is a pattern over the kinds of its units (see `chinese_units`)."""

import re
from collections.abc import Iterator
from itertools import chain

from gistline.extractor.summary.compression import Cut
from gistline.extractor.summary.grammar import chinese_words as words
from gistline.extractor.summary.grammar.chinese_nouns import noun_cuts
from gistline.extractor.summary.grammar.chinese_predicates import predicate_cuts
from gistline.extractor.summary.grammar.chinese_units import Clause

_NARROWING = re.compile("[不未没无勿](?![当断少仅同法锡满])|首[次度]|唯一|最|只|仅|禁|停止|暂停|取消|均|全$|都")
_NEGATING = re.compile("[不未没无非]|^[较更最很]$")
_SPARE_PREPOSITIONS = {
    **dict.fromkeys("在 于 据 根据 因 从 按 经 自 随着 由于 采用 利用 运用 透过".split(), 0.025),
    **dict.fromkeys("受 因应 借 联手 携手 会同".split(), 0.025),
    **dict.fromkeys("向 为 就 以 针对 对".split(), 0.05),
    **dict.fromkeys("与 同 跟".split(), 0.1),
}
_SMALL = frozenset("已 也 还 又 都 亦 均 正 再次 再度 二度 再 续 另 首次 首度 继续 紧急".split())


def cuts_of(clause: Clause) -> Iterator[Cut]:
    """The cuts, as places in the sentence."""
    units = clause.units
    rules = (noun_cuts, predicate_cuts, _times, _small_words, _prepositional_phrases)
    narrowing = next((n for n, u in enumerate(units) if u.kind in "MV" and _NARROWING.match(u.text)), len(units))
    widening = 0.25 if _NEGATING.match(clause.word(narrowing)) else 0.15
    for start, stop, risk in chain.from_iterable(rule(clause) for rule in rules):
        if stop - start < len(units) and not (_splits(clause, start) or _splits(clause, stop)):
            # "不接受外国捐款" does not mean "不接受捐款".
            yield Cut(units[start].start, units[stop - 1].stop, risk + widening * (risk > 0.015 and narrowing < start))
    for pattern, risk in ((words.SPARE, 0.006), (words.AMOUNT, 0.06)):
        for match in pattern.finditer(clause.text()):
            yield Cut(units[0].start + match.start(), units[0].start + match.end(), risk)


def _splits(clause: Clause, edge: int) -> bool:
    """Whether a cut here may fall inside a name or a word."""
    if not edge or not re.match("[NRXUA]U|U[NRXA]", clause.kinds[edge - 1 :]):
        return False
    return any(unit.kind == "U" and len(unit.text) == 1 for unit in clause.units[edge - 1 : edge + 1])


def _times(clause: Clause) -> Iterator[Cut]:
    units, kinds, _ = clause
    for start, stop in clause.spans(r"(?<![PCQD])(T)(?![LECZU]|$)"):
        time, before = units[start].text, clause.word(start - 1)
        is_object = start and kinds[start - 1] in "VX" and kinds[stop] not in "NRX"
        is_needed = re.search("^[最较每]|[至到于]$", before) or units[stop].text in ("同期", "水平")
        if not (is_object or is_needed or (len(before) == 1 and kinds[start - 1] == "U")):
            is_ahead = re.search("^[明下后]|起$", time)
            yield Cut(start, stop, 0.04 if is_ahead else 0.02 if time[-1] in "月季度年" else 0.008)
    for start, stop in clause.spans(r"(PTL?)[MDVP]"):
        if units[start].text in ("在", "于", "截至"):
            yield Cut(start, stop, 0.015)


def _small_words(clause: Clause) -> Iterator[Cut]:
    for index, unit in enumerate(clause.units):
        if unit.text[0] in "(（":
            yield Cut(index, index + 1, 0.005)
        elif not _NEGATING.search(clause.word(index - 1)) and (risk := _word_risk(clause, index)):
            yield Cut(index, index + 1, risk)


def _word_risk(clause: Clause, index: int) -> float | None:
    """The risk of leaving out one word, or None if it is needed."""
    word, kind = clause.word(index), clause.kinds[index]
    before, after = f"^{clause.kinds}"[index], clause.kinds[index + 1 :]
    if kind == "D" and word[0] in "按同环":
        return 0.009
    if kind == "D" and word != "连续" and re.match("[VXDMP]", after):
        return 0.03 if word == "即将" else 0.005
    if word in _SMALL and re.match("[VDMP]", after):
        return 0.006 * len(word)
    if word in ("宣布", "开始") and before in "NRTMD" and re.match("T?[MD]*V", after):
        return 0.03 if word == "宣布" else 0.01
    if kind == "Q" and word not in words.IDLE:
        counts = before in "VZ" and words.COUNT.search(word) and not clause.word(index - 1).endswith(("有", "达"))
        return 0.045 if counts and re.fullmatch("[NRA]+", after) else None
    is_idle = (
        (word == "累计" and clause.word(index + 1).startswith(("达", "超", "破")))
        or (word == "了" and before in "VX" and after)
        or (word == "的" and before in "NRA" and re.match("[NR]", after) and len(clause.word(index - 1)) > 1)
        or (word == "有" and re.match("Q[NRA]*[MD]*V", after))
        or (word in words.IDLE and before != "M" and re.match("[NRAX]", after))
    )
    return 0.008 if is_idle else None


def _prepositional_phrases(clause: Clause) -> Iterator[Cut]:
    units, kinds, _ = clause
    for start, stop in clause.spans(r"(?<![VXPQ])(P[NRAQTXEOCUZD]*[NRQTUZ]L?|P[^PSL]+L|P[^SLE]+E[NRA]+)[VMDP][^E]*$"):
        word, verb = units[start].text, re.match("(?:P[NRU]+L?)?[MD]*V", kinds[stop:])
        risk = _SPARE_PREPOSITIONS.get(word)
        if risk is None or not verb or clause.word(start - 1).startswith(("不", "未")):
            continue
        main, rest = units[stop + verb.end() - 1].text, kinds[stop + verb.end() :]
        has_object = re.match("Z?[NRAQXU]*[NRQX]", rest) or (main == "提供" and rest)
        is_whole = has_object or (main in words.WHOLE_VERBS and not rest and risk < 0.05)
        is_needed = (
            main in ("涉", "涉嫌")
            or (word in "按以" and main in words.TAKES_A_CLAUSE)
            or (word in "与同跟" and words.MUTUAL.search(clause.text(stop, stop + verb.end())))
            or (risk == 0.05 and (len(main) == 1 or _NARROWING.match(main) or main in words.WHOLE_VERBS))
            or (word not in "为向" and clause.is_figure(stop))
        )
        if is_whole and not is_needed:
            yield Cut(start, stop, risk + 0.05 * kinds[start:stop].count("X") * (kinds[stop - 1] != "L"))
    for start, stop in clause.spans(r"(?<=[NRT])(P[NRAUXV]+[NAV])V$"):
        if units[start].text in ("因", "因应") and units[stop].text in words.WHOLE_VERBS:
            yield Cut(start, stop, 0.04)
    # A setting before the subject, as "疫情期间". A name in it may be part of the subject.
    for start, stop in clause.spans(r"^(P?[NXVQ]{1,4}L(?=N)|P?[NRXVQ]{1,4}L(?=R))[NRAU]+[TMD]*[VP][^E]*$"):
        if units[stop - 1].text in ("期间", "下", "之际", "后"):
            yield Cut(start, stop, 0.04)
