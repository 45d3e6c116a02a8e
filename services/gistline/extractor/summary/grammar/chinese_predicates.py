"""The large cuts of a Chinese clause: one of its two predicates, or what stands before the one that matters."""

import re
from collections.abc import Iterator

from gistline.extractor.summary.compression import Cut
from gistline.extractor.summary.grammar import chinese_words as words
from gistline.extractor.summary.grammar.chinese_units import Clause
from gistline.extractor.summary.usage import usage

_HEARINGS = ("再讯", "判刑", "提堂", "开审", "开庭", "宣判")
_NEEDS_NO_SUBJECT = frozenset("料 促 吁 倡 冀 批 盼 忧 预计 预测 预期 宣布 警告 强调 重申".split())
_NEEDS_ITS_SUBJECT = frozenset("被 遭 获 与 同 跟 都 均 涉嫌".split()) | words.NAMED_BY_VERBS


def predicate_cuts(clause: Clause) -> Iterator[Cut]:
    for start in range(2, len(clause.units)):
        if risk := _tail_risk(clause, start):
            yield Cut(start, len(clause.units), risk)
    for rule in (_deeds, _before_a_person, _subjects):
        yield from rule(clause)


def is_whole(clause: Clause, stop: int) -> bool:
    """Whether a statement ends before `stop`: on a verb that needs no object, or on all that a verb needs."""
    kinds = clause.kinds[:stop]
    verb = kinds.rfind("V")
    if verb < 0 or re.search("[PS][^V]*$", kinds):
        return False
    word, last, rest = clause.word(verb), clause.word(stop - 1), kinds[verb + 1 :]
    if rest in ("", "Z"):
        return verb > 0 and (word in words.WHOLE_VERBS or word[0] in "被遭" or rest == "Z")
    can_end = len(last) > 1 and {"U": last in clause.story, "N": usage("zh").of(last).last > 8}.get(kinds[-1], True)
    return can_end and word not in words.TAKES_A_CLAUSE and bool(re.fullmatch("Z?[NRAQXUCTE]*[NRQU]", rest))


def _tail_risk(clause: Clause, start: int) -> float | None:
    """The risk of ending the clause before `start`, or None if nothing there shows a new part to begin."""
    said, rest, word = clause.kinds[:start].rpartition("S")[2], clause.kinds[start:], clause.word(start)
    if "E" in rest or rest[0] in "NRAU" or not re.search("[NRUQ].*V", said) or not is_whole(clause, start):
        return None
    if any(unit.text in ("因", "因为", "由于", "为了") for unit in clause.units[:start]):
        return None  # A reason is no statement without what it explains.
    verbs, verb = len(re.findall("V+", clause.kinds[:start])), clause.word(clause.kinds.rindex("V", 0, start))
    if re.fullmatch("Q(?:TV)?", rest) and re.search("[月年周期天日元]$", word):
        return 0.05 if said[-1] == "N" and said.count("V") == 1 and verb[-1] not in "达超破至" else None
    if re.fullmatch("(?:Q[VUXA]{1,2})+", rest) and re.search("[死亡伤]", clause.word(start + 1)):
        return 0.025
    if re.match("C[MD]*[VP]", rest) and word[0] not in "、但惟而却否除":
        return 0.025 if word[0] in "并且" else None if re.search("V[^V]+[VM]", rest) else 0.06
    if rest == "TV" and clause.word(start + 1) in _HEARINGS:
        return 0.06
    is_result = (word in words.RESULTS and len(rest) > 1) or (word in words.SENTENCES and verbs == 1)
    # After "获救的船员", or after a rise with no figure, what follows is the main predicate.
    people = [n for n in range(start) if words.SOMEONE.search(clause.word(n))]
    is_predicate = (word == "创" and said[-1] != "Q") or (people == [start - 1] and word[0] in "以被遭获")
    if is_result and not is_predicate and said[-1] != "V" and rest[-1] != "L":
        return 0.045 + 0.04 * (verbs > 1)
    return (
        0.1
        if re.fullmatch("[^VS]*V[^VS]*", clause.kinds[:start]) and verb[1:] and _opens_a_purpose(clause, start)
        else None
    )


def _opens_a_purpose(clause: Clause, start: int) -> bool:
    """Whether a verb with its own object follows a whole object, as in "发放消费券提振消费"."""
    table, last, verb = usage("zh"), clause.word(start - 1), clause.word(start)
    is_verb = len(verb) > 1 and verb not in words.WHOLE_VERBS and (verb in words.KINDS or table.of(verb).verb > 60)
    is_closed = table.of(last).last >= 20 and not words.ACTOR.search(last)
    modifies = clause.text(start + 1) in words.NAMED_BY_VERBS or (
        clause.units[-1].text in words.NAMED_BY_VERBS and any(unit.text in words.PUBLISHING for unit in clause.units)
    )
    return is_verb and is_closed and not modifies and bool(re.fullmatch("NV[^L]+", clause.kinds[start - 1 :]))


def _deeds(clause: Clause) -> Iterator[Cut]:
    """What someone did, before what befell them: "男子持刀伤人被捕"."""
    for start, _ in clause.spans("^T?[NRAQUX]*[NRU](T?[MDVSP])"):
        is_someone = words.ACTOR.search(clause.word(start - 1)) or clause.word(start) in ("因", "涉", "涉嫌")
        if not is_someone or clause.word(start) in ("对", "就", "为", "向"):
            return
        for stop, unit in enumerate(clause.units[start:], start):
            if unit.kind in "SE" or unit.text in words.TAKES_A_CLAUSE:
                return
            is_fate = unit.text in words.SENTENCES and re.fullmatch("[^QE][^ES]*V[^ES]*", clause.kinds[stop - 1 :])
            if is_fate and stop > start + 1:
                yield Cut(start, stop, 0.06 + 0.1 * bool(words.SOMEONE.search(clause.word(stop - 1))))


def _before_a_person(clause: Clause) -> Iterator[Cut]:
    """All before the person who acts, unless it governs what they do."""
    for start, stop in clause.spans(r"(?<=[^CO])([RQ]?N)T?[MD]*[VS][^E]+$"):
        before = clause.kinds[:start]
        is_governed = (
            re.search("S|.M|P[^VL]*$|P.*E", before)
            or ("V" in before[1:] and clause.units[-1].text not in words.WHOLE_VERBS and "S" not in clause.kinds)
            or words.TELLING.search(clause.word(start - 1))
            or any(unit.text in words.TAKES_A_CLAUSE and unit.text != "有" for unit in clause.units[:start])
        )
        is_someone = words.SOMEONE.search(clause.word(stop - 1)) and clause.text(start, stop) not in words.EMPTY_HEADS
        if is_someone and not is_governed and not clause.is_figure(stop):
            yield Cut(0, start, 0.1 + 0.04 * ("V" in before[1:]))


def _subjects(clause: Clause) -> Iterator[Cut]:
    """The subject of a verb with a long object: headlines often name nobody."""
    match = re.match(r"(T?V?[NRAQUXC]*[NRU])T?([MD]*(?:P[NRU]+L?[MD]*)?[VS])Z?[^E]{2}.*(?<=[NRVQA])$", clause.kinds)
    if not match or ("V" in match[1] and clause.word(0) != "有"):
        return
    (start, stop), actor = match.span(2), clause.units[match.end(1) - 1]
    verb = clause.units[stop - 1]
    is_action = verb.kind == "V" and len(verb.text) > 1 and verb.text not in words.WHOLE_VERBS
    is_free = verb.text in _NEEDS_NO_SUBJECT or (is_action and (actor.kind in "RU" or words.ACTOR.search(actor.text)))
    if is_free and len(clause.text(stop)) > 4 and clause.word(start) not in _NEEDS_ITS_SUBJECT:
        yield Cut(0, start, 0.13)
