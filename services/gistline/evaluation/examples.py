"""Stories with an editor's summary, for training and for evaluation."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from statistics import mode

import msgspec

from gistline.domain.article import Article
from gistline.domain.coverage import Coverage, Document
from gistline.domain.errors import GistlineError
from gistline.evaluation.answers import read_answers
from gistline.languages import LANGUAGES
from gistline.languages.detection import detect_language
from gistline.languages.grams import grams
from gistline.training.corpus import read_records

_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)
_MOST_DOCUMENTS = 64


@dataclass(frozen=True, slots=True)
class Example:
    coverage: Coverage
    summary: str
    day: str = ""


class _Answer(msgspec.Struct):
    group: str
    summary: str


def coverage_of(language: str, articles: Sequence[tuple[str, str]]) -> Coverage:
    """The coverage of some pairs of a title and a text."""
    documents = (
        Document(key=key, title=title, text=text, published_at=_UNDATED, dated=False, outlet=str(key))
        for key, (title, text) in enumerate(articles[:_MOST_DOCUMENTS])
    )
    return Coverage(language=language, documents=tuple(documents))


def read_examples(path: Path) -> Iterator[Example]:
    """The stories or pairs in a training file. One whose language is unclear or has no pack gets the file's own."""
    records = list(read_records(path))
    codes = [detect_language(record.phrase, "", None) for record in records]
    known = Counter(code for code in codes if code in LANGUAGES)
    if records and not known:
        raise GistlineError(f"No summary in {path} is in {' or '.join(LANGUAGES)}.")
    for record, code in zip(records, codes, strict=True):
        articles = [(report.title or "", report.text or "") for report in record.articles] or [("", record.source)]
        language = code if code in known else known.most_common(1)[0][0]
        yield Example(coverage_of(language, articles), record.phrase, record.day)


def answered_groups(groups: Mapping[str, Sequence[Article]], answers: Path) -> list[Example]:
    """Groups of articles with their summaries, which `answers` holds as a JSON list of `group` and `summary`."""
    rows = read_answers(answers, list[_Answer], '{"group", "summary"}')
    if missing := [row.group for row in rows if row.group not in groups]:
        raise GistlineError(f"No article has the group {missing[0]!r} of {answers}. Give the matching articles.")
    return [Example(_coverage_of_group(groups[row.group]), row.summary) for row in rows]


def _coverage_of_group(articles: Sequence[Article]) -> Coverage:
    return coverage_of(mode(one.language for one in articles), [(one.title, one.text) for one in articles])


def untitled(example: Example) -> Example:
    documents = tuple(replace(document, title="") for document in example.coverage.documents)
    return replace(example, coverage=replace(example.coverage, documents=documents))


def stories_of_pairs(pairs: Sequence[Example]) -> Iterator[Example]:
    """Titled stories made of dated pairs: one headline is the summary, and like ones of the same day are the titles.

    Outlets often run the trending phrase itself, so every other story also holds the summary's own pair.
    """
    days = defaultdict(list)
    for pair in pairs:
        if pair.day and len(pair.coverage.documents) == 1:
            days[pair.day].append((pair, set(grams(pair.summary))))
    for day in days.values():
        for index, (pair, said) in enumerate(day):
            alike = [one for one, its in day if one is not pair and len(said & its) > 0.25 * (len(said) + len(its))]
            if len(alike) > 1:
                articles = [(one.summary, one.coverage.documents[0].text) for one in alike[:4] + [pair] * (index % 2)]
                yield Example(coverage_of(pair.coverage.language, articles), pair.summary, pair.day)


def stories_for_training(examples: Sequence[Example], most: int) -> list[Example]:
    """Up to `most` stories with titles and as many without, spread over the examples. Pairs fill in for stories."""
    stories = [story for story in map(_on_topic, examples) if len(story.coverage.documents) > 1]
    titled = [story for story in stories if any(document.title for document in story.coverage.documents)]
    titled = titled or list(stories_of_pairs(examples))
    return [*_spread(titled, most), *map(untitled, _spread(stories or examples, most))]


def _on_topic(example: Example) -> Example:
    """The example without stray posts: those that have no title and under half of the summary's grams."""
    if len(example.coverage.documents) == 1:
        return example
    wanted = set(grams(example.summary))
    kept = (
        d for d in example.coverage.documents if d.title or 2 * len(wanted.intersection(grams(d.text))) > len(wanted)
    )
    return replace(example, coverage=replace(example.coverage, documents=tuple(islice(kept, 6))))


def _spread(examples: Sequence[Example], most: int) -> Sequence[Example]:
    return examples[:: math.ceil(len(examples) / most) or 1]
