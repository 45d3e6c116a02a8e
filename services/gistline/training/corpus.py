"""Training files: JSON Lines of pairs or of stories, and their split into training and validation."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from gistline.domain.errors import GistlineError
from gistline.training.json_lines import numbered_lines

_HELD_OUT = 0.05
_SHAPES = '{"source", "target"} or {"summary", "articles": [{"title", "text"}]}'


class CorpusArticle(msgspec.Struct, frozen=True):
    title: str | None = None
    text: str | None = None


class CorpusRecord(msgspec.Struct, frozen=True):
    source: str = ""
    target: str = ""
    summary: str = ""
    articles: tuple[CorpusArticle, ...] = ()
    date: str | None = None
    """ISO 8601."""

    @property
    def phrase(self) -> str:
        return self.summary if self.articles else self.target

    @property
    def day(self) -> str:
        return (self.date or "")[:10]


def read_records(path: Path) -> Iterator[CorpusRecord]:
    for number, record in numbered_lines(path, CorpusRecord, _SHAPES):
        if not record.phrase or not (record.articles or record.source):
            raise GistlineError(f"{path}:{number}: a field is missing or empty. Each line must be {_SHAPES}.")
        yield record


def split(records: Sequence[CorpusRecord]) -> tuple[list[CorpusRecord], list[CorpusRecord]]:
    """Training and validation. News repeats itself for days, so dated records are split by date, never at random."""
    days = sorted(record.day for record in records)
    if days and days[0] and (first_held := days[-1 - int(len(days) * _HELD_OUT)]) > days[0]:
        held = {record.phrase for record in records if record.day >= first_held}
    else:
        phrases = sorted({record.phrase for record in records}, key=lambda phrase: zlib.crc32(phrase.encode()))
        held = set(phrases[: 1 + int(len(phrases) * _HELD_OUT)])
    return [r for r in records if r.phrase not in held], [r for r in records if r.phrase in held]
