"""Makes streams of articles from labelled stories that have no times, with broad and look-alike stories added."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from sklearn.feature_extraction.text import TfidfVectorizer

from gistline.domain.arrival import Arrival
from gistline.domain.errors import GistlineError
from gistline.evaluation.examples import Example
from gistline.languages import LANGUAGES
from gistline.languages.scripts import opening
from gistline.lexicon.background import background
from gistline.stories.description import read_cues
from gistline.training.stories.labels import ONE_STORY, UNRELATED, LabelledStream

_STREAM_SIZES = (220, 60, 60, 15, 15, 5, 5, 5)
"""In stories. Small streams teach the network to decide with no live frequencies to go by."""
_FEWEST_STORIES = 20
_COMPARED_BYTES = 2000
_RANKS = slice(1, 10, 2)
"""Of the neighbours that an article is paired with."""
_HOUR = 3600
_START_HOURS = 7 * 24
_MEAN_DELAY_HOURS = 12
_HEAD_BYTES = 330
_REJOINED_DAYS = 4
_REJOINED_COSINE = 0.25
_ANGLE_CHARACTERS = 2200
_UNTITLED, _CUT_INTO_ANGLES, _GIVEN_A_LOOK_ALIKE = 0.1, 0.5, 0.25
"""Shares of the stories."""
_NUMBER = re.compile(r"\d+")


class Report(NamedTuple):
    title: str
    text: str


Reports: TypeAlias = list[Report]


class _Story(NamedTuple):
    subject: dict[str, float]
    """The weights of the terms of its first day's reports."""
    reports: Reports


def made_streams(examples: Sequence[Example]) -> Iterator[LabelledStream]:
    """Of the same size whatever the number of stories, since each article has to be encoded."""
    stories = {code: _rejoined([one for one in examples if one.coverage.language == code], code) for code in LANGUAGES}
    if sum(map(len, stories.values())) < _FEWEST_STORIES:
        raise GistlineError(f"Training needs at least {_FEWEST_STORIES} stories of two articles or more.")
    chance = random.Random(0)
    for language, labelled in stories.items():
        rest = chance.sample(labelled, len(labelled))
        for size in _STREAM_SIZES:
            if rest:
                arrivals, labels = make_stream(rest[:size], language, chance)
                yield LabelledStream(language, arrivals, _pairs(arrivals, labels, language), is_real=False)
            rest = rest[size:]


def _pairs(arrivals: Sequence[Arrival], labels: Sequence[int], language: str) -> list[tuple[int, int, int]]:
    """Each article with some of those that are most like it."""
    reader = TfidfVectorizer(analyzer=LANGUAGES[language].terms, sublinear_tf=True)
    vectors = reader.fit_transform(f"{one.title}\n{opening(one.text, _COMPARED_BYTES)}" for one in arrivals)
    nearest = (-(vectors @ vectors.T).toarray()).argsort(axis=1, kind="stable")
    pairs = {(min(one, other), max(one, other)) for one, row in enumerate(nearest.tolist()) for other in row[_RANKS]}
    distinct = [(one, other) for one, other in sorted(pairs) if one != other]
    return [(one, other, ONE_STORY if labels[one] == labels[other] else UNRELATED) for one, other in distinct]


def _rejoined(examples: Sequence[Example], language: str) -> list[Reports]:
    """The stories of two articles or more. Editors file an event's later reports apart, so those are joined again."""
    undated: list[Reports] = []
    by_day: dict[int, list[_Story]] = {}
    for example in sorted(examples, key=lambda example: example.day):
        reports = [Report(document.title, document.text) for document in example.coverage.documents]
        if len(reports) < 2:
            continue
        if not example.day:
            undated.append(reports)
            continue
        day, subject = _ordinal(example.day), _subject(reports, language)
        recent = (story for back in range(_REJOINED_DAYS + 1) for story in by_day.get(day - back, ()))
        if same := next((story for story in recent if _cosine(subject, story.subject) > _REJOINED_COSINE), None):
            same.reports.extend(reports)
        else:
            by_day.setdefault(day, []).append(_Story(subject, reports))
    return [story.reports for stories in by_day.values() for story in stories] + undated


def _cosine(one: dict[str, float], other: dict[str, float]) -> float:
    return sum(weight * other.get(term, 0) for term, weight in one.items())


def _ordinal(day: str) -> int:
    try:
        return date.fromisoformat(day).toordinal()
    except ValueError:
        raise GistlineError(f"A story's date, {day!r}, is not like 2026-03-01.") from None


def _subject(reports: Reports, language: str) -> dict[str, float]:
    counts = Counter(term for report in reports for term in dict.fromkeys(LANGUAGES[language].terms(_head(report))))
    weights = {term: count * background(language).idf(term) for term, count in counts.items()}
    length = math.hypot(*weights.values()) or 1
    return {term: weight / length for term, weight in weights.items()}


def make_stream(stories: Sequence[Reports], language: str, chance: random.Random) -> tuple[list[Arrival], list[int]]:
    """The arrivals, and the number of each one's story."""
    starts = [(reports, chance.uniform(0, _START_HOURS)) for reports in stories]
    for reports, start in list(starts):
        if chance.random() < _GIVEN_A_LOOK_ALIKE:
            starts.append((_look_alike(reports, language, chance), start))
    timed = []
    for label, (reports, start) in enumerate(starts):
        untitled = chance.random() < _UNTITLED
        for title, text in _angles(reports) if chance.random() < _CUT_INTO_ANGLES else reports:
            moment = (start + chance.expovariate(1 / _MEAN_DELAY_HOURS)) * _HOUR
            timed.append((moment, label, "" if untitled and text else title, text))
    timed.sort()
    arrivals = [
        Arrival(position=key, key=key, title=title, text=text, outlet=str(key), published=moment, arrived=moment)
        for key, (moment, _, title, text) in enumerate(timed)
    ]
    return arrivals, [label for _, label, _, _ in timed]


def _angles(reports: Reports) -> Reports:
    """Long reports cut into parts, which differ as reports of one event from several angles do."""
    parts, size = [], _ANGLE_CHARACTERS
    for title, text in reports:
        parts.append(Report(title, text[:size]))
        starts = range(size, min(len(text) - size // 2, 3 * size), size)
        parts += [Report("", text[start : start + size].partition(". ")[2]) for start in starts]
    return parts


def _look_alike(reports: Reports, language: str, chance: random.Random) -> Reports:
    """The same kind of event with other figures: on the next day, or in another place and with other people."""
    if all(len(set(_NUMBER.findall(_head(report)))) >= 4 for report in reports):
        week = LANGUAGES[language].weekdays
        swaps = dict(pairwise([*week, *week[:1]]))
    else:
        places, names = _places_and_names(reports, language)
        renamed = [*places, *chance.sample(names, round(len(names) * chance.uniform(0.6, 1)))]
        swaps = {word: _invented_name(word, LANGUAGES[language].places, chance) for word in renamed}
    if len(swaps) < 2:
        return []
    words = re.compile(f"(?<![A-Za-z])(?:{'|'.join(map(re.escape, sorted(swaps, key=len, reverse=True)))})(?![a-z])")
    shift = chance.randint(1, 8)
    digits = str.maketrans({str(digit): str((digit - 1 + shift) % 9 + 1) for digit in range(1, 10)})

    def rewrite(text: str) -> str:
        return words.sub(lambda found: swaps[found[0]], text).translate(digits)

    return [Report(rewrite(title), rewrite(text)) for title, text in reports]


def _places_and_names(reports: Reports, language: str) -> tuple[list[str], list[str]]:
    """As the reports spell them."""
    reader, places, names = LANGUAGES[language], set[str](), set[str]()
    for report in reports:
        cues = read_cues(*report, language)
        for word in set(reader.words(f"{report.title}\n{report.text}")):
            if reader.term(word) in cues.places:
                places.add(word)
            elif reader.term(word) in cues.names and not word.islower():
                names.add(word)
    return sorted(places), sorted(names - places)


def _invented_name(word: str, places: frozenset[str], chance: random.Random) -> str:
    """A known place for a known place, so that it is still seen as one; else the word with its letters mixed."""
    if word in places:
        return chance.choice(sorted(places))
    return "".join(chance.sample(word, len(word))).capitalize()


def _head(report: Report) -> str:
    return f"{report.title}\n{opening(report.text, _HEAD_BYTES)}"
