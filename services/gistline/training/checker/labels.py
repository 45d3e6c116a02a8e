"""Labels hold no publisher's text, only an article's hash and positions in it. This joins them to the corpus again."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from gistline.languages.punctuation import LABEL_BAR
from gistline.training.archive import Archive, ArchivedArticle, Excerpt, Wording, spelled
from gistline.training.json_lines import read_lines

EVENT_LETTERS, SUMMARY_LETTERS = "bfucgh", "bmtn"
"""The labels' names for the network's classes."""


class _EventLabel(msgspec.Struct, array_like=True):
    article: str
    place: int
    sentence: tuple[int, int]
    """A span of the article's content."""
    phrase: tuple[int, int]
    """A span of the sentence."""
    letter: str
    event: int


class _StoryLine(msgspec.Struct):
    main: int
    labels: list[_EventLabel]
    articles: list[str] = []


class _SourceLine(msgspec.Struct):
    source: Excerpt | str
    """An invented title stands here itself."""
    labels: list[tuple[Wording, str]]
    before_bar: Excerpt | str = ""
    """The title's own label. The wordings' spans then count from its start."""


class _JudgedLine(msgspec.Struct):
    articles: list[str]
    titled: bool
    sources: list[_SourceLine]


@dataclass(frozen=True, slots=True, kw_only=True)
class EventExample:
    article: ArchivedArticle
    phrase: str
    source: str
    letter: str
    event: int
    """From 1, in order of occurrence. 0 for no happening, and -1 for another story's."""


class LabelledStory(NamedTuple):
    examples: list[EventExample]
    articles: list[ArchivedArticle]
    """All of the story's, if the labels are for the chains' weights."""


class LabelledSource(NamedTuple):
    text: str
    letters: Mapping[str, str]
    """By summary. The whole text is among them."""


class JudgedStory(NamedTuple):
    articles: list[ArchivedArticle]
    letters: Mapping[str, str]
    """By headline or summary, as one of the whole story."""


def read_stories(path: Path, archive: Archive) -> list[LabelledStory]:
    return [
        LabelledStory(list(_examples(line, archive)), [archive[key] for key in line.articles])
        for line in read_lines(path, _StoryLine)
    ]


def read_sources(path: Path, archive: Archive) -> list[LabelledSource]:
    return [_source(line, archive) for line in read_lines(path, _SourceLine)]


def read_judged(path: Path, archive: Archive) -> list[JudgedStory]:
    return [
        JudgedStory(
            [archive[key] if line.titled else msgspec.structs.replace(archive[key], title="") for key in line.articles],
            {text: letter for one in line.sources for text, letter in _source(one, archive).letters.items()},
        )
        for line in read_lines(path, _JudgedLine)
    ]


def _source(line: _SourceLine, archive: Archive) -> LabelledSource:
    parts = (part if isinstance(part, str) else archive.text(part) for part in (line.before_bar, line.source))
    text = LABEL_BAR.join(filter(None, parts))
    return LabelledSource(text, {spelled(wording, text): letter for wording, letter in line.labels})


def _examples(line: _StoryLine, archive: Archive) -> Iterator[EventExample]:
    for label in line.labels:
        source = archive.text((label.article, *label.sentence))
        phrase = source[slice(*label.phrase)].strip()
        yield EventExample(
            article=archive[label.article], phrase=phrase, source=source, letter=label.letter, event=label.event
        )
