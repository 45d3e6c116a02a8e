"""One language's network on its encoder: its file, and running it in batches, on a GPU where there is one."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file, save
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from gistline.domain.arrays import Floats
from gistline.domain.verdict import CutVerdict, Phrase
from gistline.models.files import write
from gistline.models.recent import RecentTexts
from gistline.models.tensors import serving
from gistline.shortener.alignment import cut_for
from gistline.shortener.lattice import Lattice, Paths
from gistline.shortener.network import ShortenerNetwork, log_total
from gistline.shortener.reading import Reader, Sentence

_BATCH = 32
_REMEMBERED = 2000
"""Sentences, at about 20 kB each. A growing story has the same ones shortened again and again."""
_DIGITS = 3
"""Later digits depend on the batch, and must not decide anything."""
_UNSAID = CutVerdict(broken=1, misleading=0, vague=0, topic=0, news=0)
"""For a summary that the units of its source cannot spell."""


class _Read(NamedTuple):
    sentence: Sentence
    units: Tensor


def read_network(path: Path) -> ShortenerNetwork:
    network = ShortenerNetwork()
    network.load_state_dict(load_file(path))
    return network.eval()


def write_network(path: Path, network: ShortenerNetwork) -> None:
    write(path, save({name: weights.half().cpu() for name, weights in network.state_dict().items()}))


class Shortener:
    def __init__(self, network: ShortenerNetwork, reader: Reader) -> None:
        self._network, self._reader = network.to(reader.device), reader
        self._recent = RecentTexts(self._read, remembered=_REMEMBERED)

    @serving()
    def lattices(self, texts: Sequence[str]) -> list[Lattice]:
        read = self._recent(texts)
        return [one for start in range(0, len(read), _BATCH) for one in self._lattices(read[start : start + _BATCH])]

    @serving()
    def judge(self, phrases: Sequence[Phrase]) -> list[CutVerdict]:
        read = self._recent([phrase.source for phrase in phrases])
        cuts = [cut_for(one.sentence.units, phrase.text) for one, phrase in zip(read, phrases, strict=True)]
        verdicts: list[CutVerdict] = []
        for start in range(0, len(read), _BATCH):
            logits = self._network.judge(
                *_batch(read[start : start + _BATCH]), [*enumerate(cuts[start : start + _BATCH])]
            )
            verdicts += (CutVerdict(*row) for row in logits.double().softmax(1).round(decimals=_DIGITS).tolist())
        return [verdict if cut.kept else _UNSAID for verdict, cut in zip(verdicts, cuts, strict=True)]

    def _lattices(self, read: Sequence[_Read]) -> list[Lattice]:
        units, counts = _batch(read)
        scores, own = self._network.scores(units), [one.sentence.units for one in read]

        def paths(steps: Tensor) -> Iterator[Paths]:
            totals = log_total(steps, [one.sizes for one in own], [one.limit for one in own]).tolist()
            for square, count, total in zip(steps.cpu().numpy(), counts, totals, strict=True):
                yield Paths(square[: count + 2, : count + 2], total)

        def links(row: int) -> Floats:
            places = torch.arange(counts[row] + 2, device=units.device)
            chances = self._network.link_chances(units[row, None], places[0], places[:, None], places)
            return chances.cpu().numpy()

        tenses = scores.tenses.argmax(-1).tolist()
        return [
            Lattice(own[row], news, topics, tenses[row][1 : counts[row] + 1], links(row))
            for row, (news, topics) in enumerate(zip(paths(scores.news), paths(scores.topics), strict=True))
        ]

    def _read(self, texts: Sequence[str]) -> Iterator[_Read]:
        sentences = list(map(self._reader.sentence, texts))
        rows = self._network(sentences, list(self._reader.states(sentences)))
        for sentence, own in zip(sentences, rows, strict=True):
            yield _Read(sentence, own[: len(sentence.places)].clone())


def _batch(read: Sequence[_Read]) -> tuple[Tensor, list[int]]:
    """The rows of the units, and how many units each sentence has."""
    return pad_sequence([one.units for one in read], batch_first=True), [len(one.sentence.units.spans) for one in read]
