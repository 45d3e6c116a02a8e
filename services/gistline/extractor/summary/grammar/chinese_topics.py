"""What a Chinese sentence is about, for when no clause of it can be cut to the limit."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise

import rjieba

from gistline.extractor.summary.compression import tidy
from gistline.extractor.summary.grammar import chinese_words as words
from gistline.extractor.summary.grammar.chinese_units import COLONS, Clause, Unit, clauses_of
from gistline.extractor.summary.reading import Reading
from gistline.extractor.summary.usage import usage
from gistline.faithfulness import Source
from gistline.languages import LANGUAGES, fits
from gistline.languages.chinese import simplified
from gistline.languages.grams import plain

_LOOSE = -4
_DENIAL = re.compile("否认|澄清|不实|谣|(?:^|网|误)传|传[闻言]")


def noun_phrases(clause: Clause, *, uses: int = 1) -> Iterator[tuple[Sequence[Unit], bool]]:
    """A clause's noun phrases, each with whether the story has it `uses` times. A doubtful one must."""
    units, story = clause.units, clause.story
    kinds = "".join("X" if unit.kind == "V" and _names_too(unit) else unit.kind for unit in units)
    for stop in range(1, len(units) + 1):
        if re.match("[NREX]|U(?![NRV])", clause.kinds[stop:]) or clause.word(stop) == "期间":
            continue
        for start in range(stop - 1, -1, -1):
            phrase, span, before = units[start:stop], kinds[start:stop], units[start - 1] if start else None
            if span[0] not in "NRAXU":
                break
            if not _is_nominal(phrase, span, kinds[stop:]) or (before and _binds(before, phrase[0], kinds[stop:])):
                continue
            text = "".join(unit.text for unit in phrase)
            opens = not before or before.kind in "SPTEMZDV" or (before.kind == "Q" and words.COUNT.search(before.text))
            count = story.count(text) - (0 if opens or not before else story.count(before.text + text))
            is_plain = "U" not in span and not re.match("[XUA]", kinds[stop:])
            if count >= uses or (is_plain and opens):
                yield phrase, count >= uses


def _is_nominal(phrase: Sequence[Unit], kinds: str, after: str) -> bool:
    """Whether the units can be no clause: a word that may be a verb must be known to go with its neighbour."""
    table, head = usage("zh"), phrase[-1].text
    for kind, (verb, noun) in zip(kinds, pairwise(phrase), strict=False):
        is_known = table.attested(verb.text, noun.text) and table.of(verb.text).verb < 60 and noun.kind != "R"
        if kind == "X" and not (is_known or noun.text in words.NAMED_BY_VERBS):
            return False
    can_end = table.of(head).last >= 8 or words.ACTOR.search(head) or not re.match("[XAUV]", after)
    return kinds[-1] in "NR" and bool(can_end) and not words.TELLING.fullmatch(head) and head != "有人"


def _names_too(verb: Unit) -> bool:
    """Whether a verb is also the name of an activity, as 检测 is."""
    habits = usage("zh").of(verb.text)
    is_known = verb.text in usage("zh").words and verb.text not in words.WHOLE_VERBS | words.TAKES_A_CLAUSE
    return is_known and len(verb.text) == 2 and habits.last >= 18


def _binds(before: Unit, first: Unit, after: str) -> bool:
    """Whether a phrase would lose a part of itself with the word before it, or may have run on into a verb."""
    if first.kind == "U" or (len(first.text) < 2 and first.kind != "R"):
        return True
    if before.kind == "P":
        return not re.match("[VXMDL]", after)
    return (
        before.kind == "U"
        or before.text in "不非未无"
        or bool(before.kind != "M" and words.TELLING.search(before.text))
    )


def is_actor(head: Unit) -> bool:
    return (head.kind == "R" and head.text[0] != "《") or bool(words.ACTOR.search(head.text))


def topic_of(reading: Reading) -> str:
    """Who spoke of what, as in "云江局谈大桥收费", or else the title's most telling noun phrase. May be empty."""
    title, text = reading.title, plain(reading.title)
    clauses = list(islice(clauses_of(text, plain(reading.opening.replace(title, ""))), 4))
    if clauses[1:] and (clauses[0].word(0)[0] == "《" or words.COLUMN.search(clauses[0].text())):
        clauses = clauses[1:]
    verb = "谈" if simplified(title + reading.opening) == title + reading.opening else "談"
    leads = [(0.0, 0, "")]  # What may stand before a topic: its worth, where it ends and its text.
    if speaker := _speaker(clauses[0], text) if clauses else ():
        for who in (speaker, speaker[-1:] if speaker[-1].kind == "R" else speaker):
            leads.append((8.0 + len(who), who[-1].stop, title[who[0].start : who[-1].stop] + verb))
    # A topic states nothing, so only a denial or a rumour must stay with it.
    source = Source(title, "zh") if _DENIAL.search(text) else None
    options = [
        (worth + _worth(units, reading.tfidf) + trust - 2 * number, lead + title[units[0].start : units[-1].stop])
        for number, clause in enumerate(clauses)
        for units, trust in _topics(clause)
        if not source or source.allows([(units[0].start, units[-1].stop)])
        for worth, start, lead in leads
        if units[0].start >= start and (lead or (units[-1].stop - units[0].start > 3 and trust > _LOOSE))
    ]
    return max((option for option in options if fits(tidy(option[1]))), default=(0, ""))[1]


def _topics(clause: Clause) -> Iterator[tuple[Sequence[Unit], int]]:
    """Phrases, and how far to trust each: noun phrases, the subject, and any words that one can be said to speak of."""
    yield from ((phrase, 2 * is_repeated) for phrase, is_repeated in noun_phrases(clause))
    for start, stop in (*clause.spans("(?<![MU])([NRXV][NX])(?![NRU])"), *clause.spans("(?<!U)([NR])(?![NRU])")):
        units = clause.units[start:stop]
        if clause.text(start, stop) in clause.story and all(len(unit.text) > 1 for unit in units):
            yield units, _LOOSE
    for start, stop in clause.spans("^T?([NR][NRAXU]*[NR])[TMDVP]"):
        if _is_nominal(clause.units[stop - 1 : stop], "N", ""):
            yield clause.units[start:stop], -2
    for start, end in clause.spans("^T?([NR][NRAUQ]*)"):
        named = (
            n + 1 for n in range(start + 1, end) if words.ACTOR.search(clause.word(n)) and clause.word(n) != "有人"
        )
        yield from ((clause.units[start:stop], -3) for stop in named if clause.kinds[stop - 1] in "NR")


def _speaker(clause: Clause, text: str) -> Sequence[Unit]:
    """The person or body that opens a title, if it says something."""
    for start, stop in clause.spans("^V?([NRUAX]+)"):
        verb = next((unit for unit in clause.units[stop:] if unit.kind not in "TD"), None)
        last = clause.units[stop - 1]
        is_quoted = any(last.text + said in clause.story for said in ("表示", "说", "指", "认为", "批评"))
        if verb:
            speaks = verb.text in words.SPEECH or (verb.text in ("对", "就") and "S" in clause.kinds)
        else:
            is_dateline = rjieba.tag(last.text)[-1][1] == "ns" and not is_quoted
            speaks = text.startswith(COLONS, last.stop) and not is_dateline
        is_speaker = (verb and verb.kind == "S") or (speaks and (last.kind == "U" or is_actor(last) or is_quoted))
        if is_speaker and clause.text(0, start) in ("", "有") and not words.COLUMN.search(last.text):
            return clause.units[start:stop]
    return ()


def _worth(units: Sequence[Unit], tfidf: Mapping[str, float]) -> float:
    """Longer is better, as are the article's keywords, and a thing says more than a name or a person does."""
    head, text = units[-1], "".join(unit.text for unit in units)
    weight = sum(tfidf.get(term, 0) for term in LANGUAGES["zh"].terms(text)) / (max(tfidf.values(), default=0) or 1)
    doubts = sum(unit.kind in "XUV" for unit in units) + 2 * (head.kind in "XV")
    doubts += 6 * (len(text) < 4 and head.kind != "R" and usage("zh").of(head.text).kept < 35) + 9 * (len(text) < 2)
    return 0.7 * min(len(text), 10) + 2 * min(weight, 2) - 3 * is_actor(head) - doubts
