"""The terms that tell look-alike events apart, as each language marks them."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import rjieba

from gistline.languages import LANGUAGES


@dataclass(frozen=True, slots=True, kw_only=True)
class Cues:
    counts: Counter[str]
    """Every term of the text, in order of first use."""
    names: set[str]
    places: set[str]
    """Those of the title and the lead, as are the days."""
    days: set[str]


_WEEKDAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday".split())
_MONTH = r"(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|[ey]|ust|t|tember|ober|ember)?\b"
_ENGLISH_DATE = re.compile(rf"{_MONTH}\.? (\d\d?)\b")
_AFTER_PREPOSITION = re.compile(r"\b(?:in|near|off|outside) (?:[a-z]+ern |central )?([A-Z][a-z]+)")
_KNOWN_PLACES = frozenset(Path(__file__).with_name("places.txt").read_text(encoding="utf-8").split())


def _english(head: str, text: str) -> Cues:
    english = LANGUAGES["en"]
    words = english.words(text)
    counts = Counter(map(english.term, words))
    for stopword in english.stopwords.intersection(counts):
        del counts[stopword]
    spellings = set(words)
    capitals = {english.term(word) for word in spellings if word[0].isupper() and word.lower() not in spellings}
    head_words = english.words(head)
    weekdays = _WEEKDAYS.intersection(map(english.term, head_words))
    dates = {f"{month} {int(day)}" for month, day in _ENGLISH_DATE.findall(head)}
    located = {english.term(word) for word in _AFTER_PREPOSITION.findall(head) if not re.fullmatch(_MONTH, word)}
    located.update(english.term(word) for word in head_words if word.title().split("'")[0] in _KNOWN_PLACES)
    return Cues(counts=counts, names=capitals - _WEEKDAYS, places=located - _WEEKDAYS, days=dates | weekdays)


_CHINESE_DAY = re.compile(r"(?<!\d)(\d\d?)[日号號](?![电電])|(?:周|週|星期)([一二三四五六日])")
_NAME_TAGS = frozenset({"nr", "nrt", "nrfg", "ns", "nt", "nz", "eng"})


@lru_cache(maxsize=1 << 17)
def _tag(term: str) -> str:
    """jieba's part of speech. A word that its dictionary lacks is most often a name."""
    (_, tag), *rest = rjieba.tag(term, False)
    if term[0].isdigit():
        return "m"
    if rest:
        return "ns" if term[-1] in "省市县区镇乡村州" else "nz"
    return str(tag)


def _chinese(head: str, text: str) -> Cues:
    chinese = LANGUAGES["zh"]
    counts = Counter(chinese.terms(text))
    return Cues(
        counts=counts,
        names={term for term in counts if _tag(term) in _NAME_TAGS},
        places={term for term in chinese.terms(head) if len(term) > 1 and _tag(term) == "ns"},
        days={f"{int(day)}日" if day else f"周{weekday}" for day, weekday in _CHINESE_DAY.findall(head)},
    )


CUES: dict[str, Callable[[str, str], Cues]] = {"en": _english, "zh": _chinese}
