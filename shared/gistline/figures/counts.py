"""The counts in a text, and which of them are tolls."""

import re
from dataclasses import dataclass
from functools import lru_cache

from gistline.languages import LANGUAGES
from gistline.languages.numbers import NumberWords, TollKind
from gistline.languages.scripts import plain

_LONGEST = 2_000
"""Characters that are read: a title or a few sentences."""
_REACH = 100
"""How far before a number its words may start."""
_YEAR = re.compile(r"(?:1[89]|20)\d\d")


@dataclass(frozen=True, slots=True, kw_only=True)
class Figure:
    count: int
    span: tuple[int, int]
    """Where the number stands in the text, with any "at least" or "over"."""
    allowed: range
    """The counts of which it is true: more than one for "over 60" or "dozens"."""
    kind: TollKind | None = None
    """None for a count of anything else."""
    who: str = ""
    """Set if it counts only some kind of people, such as rescuers. That may be the whole toll, or a part of it."""
    is_aside: bool = False
    """Said to be a part of a toll ("including 3 children"), an addition to it, or the toll of another event."""
    is_revision: bool = False
    """Said to correct an earlier figure."""


def tolls(text: str, language: str) -> list[Figure]:
    """The counts of the dead, injured and missing, less the asides."""
    return [figure for figure in figures(text, language) if figure.kind and not figure.is_aside]


def toll_counts(text: str, language: str) -> set[tuple[TollKind | None, int]]:
    """The tolls in a form that compares two texts."""
    return {(toll.kind, toll.count) for toll in tolls(text, language)}


@lru_cache(maxsize=4096)  # A story's sentences are read again for each candidate summary.
def figures(text: str, language: str) -> tuple[Figure, ...]:
    """Each count in the opening of `text`, in order. A year, a date, an age, a magnitude or a measure is none."""
    words, text = LANGUAGES[language].numbers, plain(text[:_LONGEST])
    found = []
    taken = 0  # A toll's word serves one number: in "3 killed 5 injured", the first.
    for number in words.number.finditer(text):
        start, end = number.span()
        before = text[max(0, start - _REACH) : start]
        if words.no_count_before.search(before) or words.no_count_after.match(text, end):
            continue
        try:
            count = words.value(number["n"])
        except ValueError:
            continue
        kind = _kind_before(text[max(taken, start - _REACH) : start], words)
        if not kind and _is_year(number, before, words):
            continue
        if not kind and (following := _kind_after(text, end, words)):
            kind, taken = following
        elif kind:
            taken = end
        clause = _clause(text, start, words)
        who = words.who_after.match(text, end) if kind else None
        is_part = words.part_before.search(before) or words.part_after.match(text, end)
        found.append(
            Figure(
                count=count,
                span=(start, end),
                allowed=_allowed(count, number),
                kind=kind,
                who=who[1] if who else "",
                is_aside=bool(is_part or words.other_event.search(clause)),
                is_revision=bool(words.revision.search(clause)),
            )
        )
    return tuple(found)


def _kind_before(before: str, words: NumberWords) -> TollKind | None:
    return next((kind for kind, pattern in words.toll_before.items() if pattern.search(before)), None)


def _kind_after(text: str, end: int, words: NumberWords) -> tuple[TollKind, int] | None:
    """The kind that the nearest toll word gives, and where that word ends."""
    matches = [(kind, match.end()) for kind, pattern in words.toll_after.items() if (match := pattern.match(text, end))]
    return min(matches, key=lambda match: match[1], default=None)


def _is_year(number: re.Match[str], before: str, words: NumberWords) -> bool:
    if not _YEAR.fullmatch(number[0]):
        return False
    return bool(words.year_before.search(before)) or not words.counted_after.match(number.string, number.end())


def _clause(text: str, place: int, words: NumberWords) -> str:
    start = max((end.end() for end in words.clause_end.finditer(text, 0, place)), default=0)
    end = words.clause_end.search(text, place)
    return text[start : end.start() if end else None]


def _allowed(count: int, number: re.Match[str]) -> range:
    marks = {name for name, said in number.groupdict().items() if said}
    if "vague" in marks:
        return range(count, 10 * count)
    if marks & {"over", "more"}:
        return range(count, count + max(count // 4, min(count, 10)) + 1)
    slack = count // 8 if "about" in marks else 0
    return range(count - slack, count + slack + 1)
