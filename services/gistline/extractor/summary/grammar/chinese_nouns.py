"""What a Chinese noun phrase can do without. Its head comes last, so cuts take words from its start."""

import re
from collections.abc import Iterator, Sequence

from gistline.extractor.summary.compression import Cut
from gistline.extractor.summary.grammar import chinese_words as words
from gistline.extractor.summary.grammar.chinese_topics import noun_phrases
from gistline.extractor.summary.grammar.chinese_units import PERSON, Clause, Unit
from gistline.extractor.summary.usage import usage

_PLACE = re.compile("[省市州县区镇]$")
_FAMOUS = 35
"""Headlines keep the name of someone famous this often, in hundredths, and drop the office."""


def noun_cuts(clause: Clause) -> Iterator[Cut]:
    for rule in (_people, _agents, _outer_places, _modifiers, _long_objects, _attributes, _conjuncts):
        yield from rule(clause)


def _people(clause: Clause) -> Iterator[Cut]:
    """ "加拿大外长商鹏飞" is "加拿大外长" or "商鹏飞", and a body's spokesman speaks for the body."""
    units, kinds, _ = clause
    for start, stop in clause.spans(r"(?:^|(?<=[VSPT]))([NRAUXC][NRAUXCQ]*)(?:[VSMDPTZ]|$)"):
        office = next((n for n in range(stop - 1, start - 1, -1) if words.OFFICE.search(units[n].text)), None)
        if office is None or any(unit.kind == "C" and unit.text not in "、兼" for unit in units[start:stop]):
            continue
        name = clause.text(office + 1, stop)
        is_name = re.fullmatch("[RU]+", kinds[office + 1 : stop]) or PERSON.fullmatch(name)
        speaks = kinds[stop : stop + 1] == "S" or clause.word(stop) in words.SPEECH
        if is_name and len(name) > 1 and not _PLACE.search(name):
            if office > start and len(clause.text(start, office + 1)) < 9 and usage("zh").of(name).kept < _FAMOUS:
                yield Cut(office + 1, stop, 0.014)
            elif start == 0 or "X" not in kinds[start:office]:
                yield Cut(start, office + 1, 0.014)
        elif speaks and not name and office > start and words.BODY.search(units[office - 1].text):
            yield Cut(office, stop, 0.03)


def _agents(clause: Clause) -> Iterator[Cut]:
    """A country's government, and the agent of a passive."""
    for start, stop in clause.spans(r"(?<=^R)(N)[TMD]*[VS]"):
        if clause.word(start) == "政府" and len(clause.word(0)) > 1:
            yield Cut(start, stop, 0.014)
    for start, stop in clause.spans(r"(?<=M)([NR]+)V$"):
        if (
            clause.word(start - 1) in ("被", "遭")
            and len(clause.word(stop)) > 1
            and clause.word(stop) not in words.DEATHS
        ):
            yield Cut(start, stop, 0.014)


def _outer_places(clause: Clause) -> Iterator[Cut]:
    """The province before a city."""
    for start, stop in clause.spans("^T?(R)R"):
        outer, inner = clause.word(start), clause.word(stop)
        is_free = clause.stands_alone(outer, inner) or _PLACE.search(inner)
        if is_free and len(outer) < 5 and len(inner) > 1 and not words.OFFICE.search(inner) and inner[0] != "驻":
            yield Cut(start, stop, 0.015 if _PLACE.search(inner) or len(inner) == 2 else 0.05)


def _modifiers(clause: Clause) -> Iterator[Cut]:
    """The first modifiers of a run of nouns. A name or a count before them may stay."""
    units, kinds, _ = clause
    for run in re.finditer("(?:^|(?<=[VSTZ]))[NRAQUX]{2,}", kinds):
        first, end = run.span()
        is_subject = not re.search("[VP]", kinds[:first].rpartition("S")[2])
        if is_subject:
            stands = re.match("T?[MDP].*[VA]|T?[VS]", kinds[end:]) and not clause.is_figure(end)
            stands = stands and not (clause.word(end) == "是" and clause.word(end - 1) in words.EMPTY_HEADS)
        else:
            stands = kinds[first - 1] != "T" and (end == len(units) or units[end].text in words.RESULTS)
        end -= kinds[end - 1] == "Q"
        for start in {first, end - len(kinds[first:end].lstrip("RQ"))} if stands else ():
            opens = is_subject and start == first
            for stop in range(start + 1, end):
                dropped, kept = units[start:stop], units[stop:end]
                if _is_head(kept, opens=opens) and _are_modifiers(clause.word(start - 1), dropped, opens=opens):
                    risk = _modifier_risk(clause, None if opens else units[start - 1], dropped, kept)
                    yield Cut(start, stop, risk + (0.04 if opens else 0.01 * is_subject))


def _is_head(kept: Sequence[Unit], *, opens: bool) -> bool:
    """Whether the last words of a run of nouns can stand for it. Those that open a clause must say more."""
    first, text = kept[0].text, "".join(unit.text for unit in kept)
    if opens and (len(text) < 4 or first in words.NAMED_BY_VERBS or first in ("王子", "夫妇", "父子")):
        return False
    return (
        bool(re.fullmatch("Q?" * opens + "(?:[NRA][NRAUX]*)?(?<![AUXQ])", "".join(unit.kind for unit in kept)))
        and all(len(unit.text) > 1 for unit in kept)
        and not (first[0] == "驻" or words.OFFICE.search(first) or words.BODY.fullmatch(first))
        and text not in words.EMPTY_HEADS
    )


def _are_modifiers(before: str, dropped: Sequence[Unit], *, opens: bool) -> bool:
    """Whether the first words of a run of nouns are surely no verb, and leave its sense as it is."""
    if _tell(dropped) or len(dropped[-1].text) < 2:
        return False
    if opens:
        return not words.ACTOR.search(dropped[-1].text) or dropped[-1].kind == "R"
    is_pivot = before in words.TAKES_A_CLAUSE and any(words.BODY.search(unit.text) for unit in dropped)
    plain = dropped[1:] if dropped[0].kind == "Q" and words.COUNT.search(dropped[0].text) else dropped
    return (
        all(unit.kind in "NRA" and len(unit.text) > 1 and usage("zh").of(unit.text).verb < 50 for unit in plain)
        and not any(pattern.search(unit.text) for unit in plain for pattern in (words.SOMEONE, words.OFFICE))
        and not any(unit.text[-2:] in words.EMPTY_HEADS for unit in dropped)
        and not (is_pivot or before.endswith("于"))
    )


def _tell(dropped: Sequence[Unit]) -> bool:
    return any(words.TELLING.search(unit.text) for unit in dropped)


def _modifier_risk(clause: Clause, before: Unit | None, dropped: Sequence[Unit], kept: Sequence[Unit]) -> float:
    """Low where the articles or other headlines have the words as they would be left."""
    table, last, head, rest = usage("zh"), dropped[-1].text, kept[0].text, "".join(unit.text for unit in kept)
    second = kept[1].text if kept[1:] else ""
    risk = 0.01 + 0.008 * (dropped[-1].stop - dropped[0].start) + 0.03 * any(unit.kind in "RQ" for unit in dropped)
    if not second and len(rest) < 4:
        risk += 0.04 if before and (table.attested(before.text, rest) or before.text + rest in clause.story) else 0.14
    elif not clause.stands_alone(last, rest) and not table.attested(head, second):
        risk += 0.04
    risk += 0.08 * (dropped[-1].kind == "R" and not clause.stands_alone(last, head))
    risk += 0.08 * bool(second and table.bonded(last, head) and not table.bonded(head, second))
    if before and before.kind == "R" and not table.attested(before.text, head):
        risk += 0.02 + 0.1 * (kept[0].kind == "R" or bool(words.BODY.search(rest)))
    return risk


def _long_objects(clause: Clause) -> Iterator[Cut]:
    """All between a verb such as 公布 and the last noun phrase of its object."""
    units, kinds, _ = clause
    verb = next((n for n, unit in enumerate(units) if unit.text in words.PUBLISHING), 0)
    if not verb or units[-1].text not in words.NAMED_BY_VERBS or re.search("[LEM]", kinds[verb:]):
        return
    start = verb + 1 + kinds.startswith("Q", verb + 1)
    for phrase, _ in noun_phrases(clause):
        stop = len(units) - len(phrase)
        holds_a_head = any(unit.text in words.NAMED_BY_VERBS for unit in units[start : stop + 1])
        if phrase[-1] == units[-1] and start < stop and not holds_a_head and not _tell(units[start:stop]):
            yield Cut(start, stop, 0.11)


def _attributes(clause: Clause) -> Iterator[Cut]:
    """A phrase that ends in 的, between the first verb and its object or before the subject."""
    units, kinds, _ = clause
    for pattern, risk in (("^[^VP]+VZ?([^ESZV][^ES]*(?<!L)E)", 0.05), ("^([^ESZ][^ES]*E)[NRAQXU]+[TMD]*V", 0.11)):
        for start, stop in clause.spans(pattern):
            head = clause.text(stop, len(kinds) - len(kinds[stop:].lstrip("NRAQXU")))
            is_free = len(clause.word(start - 1)) != 1 and not _tell(units[start:stop])
            if is_free and len(head) > 3 and not clause.is_figure(stop):
                yield Cut(start, stop, risk + 0.05 * ("V" in kinds[start:stop]))


def _conjuncts(clause: Clause) -> Iterator[Cut]:
    """All but the first of a list of nouns."""
    for start, stop in clause.spans(r"^[^CQ]*[NR]((?:C[NRAUX]*[NR])+)(?:[ZVMDTP][^EQ]*)?$"):
        first, last = clause.units[start - 1], clause.units[stop - 1]
        is_list = clause.word(start) in ("和", "及", "、", "以及") and first.kind == last.kind
        # In "餐厅及酒吧人数" the first noun shares the head of the last.
        is_parallel = stop - start == 2 or all(words.SOMEONE.search(unit.text) for unit in (first, last))
        if is_list and is_parallel and not words.MUTUAL.search(clause.text(stop, stop + 2)):
            yield Cut(start, stop, 0.06)
