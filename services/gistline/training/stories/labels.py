"""Streams of articles with labelled pairs. The labels point into the corpus by hashes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from gistline.domain.arrival import Arrival
from gistline.languages import LANGUAGES
from gistline.training.archive import Archive
from gistline.training.json_lines import read_lines

UNRELATED, ONE_SAGA, ONE_STORY = range(3)
KIND_LETTERS = "ru"
"""The labels' names for the outputs of the network of kinds."""

_UNPACKED = "nl"
"""Any language that has no pack."""
_UNPACKED_ARTICLES = 6000


@dataclass(frozen=True, slots=True)
class LabelledStream:
    language: str
    arrivals: list[Arrival]
    pairs: list[tuple[int, int, int]]
    """Two articles' keys, and how they are related."""
    kinds: dict[int, str] = field(default_factory=dict)
    """By key, for the articles whose kind is labelled."""
    is_real: bool = True
    """A made stream has no sagas."""


class _Line(msgspec.Struct):
    article: str
    kind: str
    pairs: list[tuple[str, int]] = []


def read_streams(labels: Path, archive: Archive) -> Iterator[LabelledStream]:
    """For each `LANGUAGE.jsonl`, all that its outlets published while its labelled articles came out.

    No language without a pack has labels. So a stream whose pack has an encoder of its own, as English has,
    is read again from its start as if it had no pack.
    """
    for path in sorted(labels.glob("*.jsonl")):
        yield (stream := _read_stream(path.stem, read_lines(path, _Line), archive))
        if LANGUAGES[stream.language].encoder != LANGUAGES[_UNPACKED].encoder:
            yield _as_if_unpacked(stream)


def _read_stream(language: str, lines: Sequence[_Line], archive: Archive) -> LabelledStream:
    labelled = [archive[digest] for line in lines for digest in (line.article, *dict(line.pairs))]
    outlets, times = {one.source for one in labelled}, [one.published_at for one in labelled if one.published_at]
    start, end = min(times), max(times)
    dated = [(one.published_at, one) for one in archive if one.published_at and one.source in outlets]
    timed = sorted(((at.timestamp(), one) for at, one in dated if start <= at <= end), key=lambda pair: pair[0])
    keys = {one.digest: key for key, (_, one) in enumerate(timed)}
    return LabelledStream(
        language,
        arrivals=[
            Arrival(position=key, key=key, title=one.title, text=one.text, outlet=one.source, published=at, arrived=at)
            for key, (at, one) in enumerate(timed)
        ],
        pairs=[(keys[line.article], keys[other], relation) for line in lines for other, relation in line.pairs],
        kinds={keys[line.article]: line.kind for line in lines},
    )


def _as_if_unpacked(stream: LabelledStream) -> LabelledStream:
    return LabelledStream(
        _UNPACKED,
        arrivals=stream.arrivals[:_UNPACKED_ARTICLES],
        pairs=[(one, other, relation) for one, other, relation in stream.pairs if max(one, other) < _UNPACKED_ARTICLES],
        kinds={key: kind for key, kind in stream.kinds.items() if key < _UNPACKED_ARTICLES},
    )
