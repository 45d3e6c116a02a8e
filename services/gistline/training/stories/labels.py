"""Streams of articles with labelled pairs. The labels point into the corpus by hashes."""

from collections.abc import Iterator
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
_UNPACKED_ARTICLES = 6000


@dataclass(frozen=True, slots=True)
class LabelledStream:
    language: str
    arrivals: list[Arrival]
    pairs: list[tuple[int, int, int]]
    """Two articles' keys, and how they are related."""
    kinds: dict[int, str] = field(default_factory=dict)
    tells_sagas: bool = True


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
        lines = read_lines(path, _Line)
        labelled = [archive[key] for line in lines for key in (line.article, *dict(line.pairs))]
        outlets, times = {one.source for one in labelled}, [one.published_at for one in labelled if one.published_at]
        start, end = min(times), max(times)
        dated = [(one.published_at, one) for one in archive if one.published_at and one.source in outlets]
        timed = sorted(((at.timestamp(), one) for at, one in dated if start <= at <= end), key=lambda pair: pair[0])
        keys = {one.digest: key for key, (_, one) in enumerate(timed)}
        arrivals = [
            Arrival(position=key, key=key, title=one.title, text=one.text, outlet=one.source, published=at, arrived=at)
            for key, (at, one) in enumerate(timed)
        ]
        pairs = [(keys[line.article], keys[other], level) for line in lines for other, level in line.pairs]
        kinds = {keys[line.article]: line.kind for line in lines}
        yield LabelledStream(path.stem, arrivals, pairs, kinds)
        if LANGUAGES[path.stem].encoder != LANGUAGES[_UNPACKED].encoder:
            yield LabelledStream(
                _UNPACKED,
                arrivals[:_UNPACKED_ARTICLES],
                [pair for pair in pairs if max(pair) < _UNPACKED_ARTICLES],
                {key: kind for key, kind in kinds.items() if key < _UNPACKED_ARTICLES},
            )
