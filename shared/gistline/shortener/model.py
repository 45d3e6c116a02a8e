"""One language's network on its encoder: its file, and running it in batches, on a GPU where there is one."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from safetensors.torch import load_file, save
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from gistline.domain.verdict import CutVerdict, Phrase
from gistline.models.files import write
from gistline.models.recent import RecentTexts
from gistline.models.tensors import serving
from gistline.shortener.alignment import kept_units
from gistline.shortener.lattice import Lattice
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
        kept = [list(kept_units(one.sentence.units, phrase.text)) for one, phrase in zip(read, phrases, strict=True)]
        verdicts: list[CutVerdict] = []
        for start in range(0, len(read), _BATCH):
            logits = self._network.judge(
                *_batch(read[start : start + _BATCH]), [*enumerate(kept[start : start + _BATCH])]
            )
            verdicts += (CutVerdict(*row) for row in logits.double().softmax(1).round(decimals=_DIGITS).tolist())
        return [verdict if own else _UNSAID for verdict, own in zip(verdicts, kept, strict=True)]

    def _lattices(self, read: Sequence[_Read]) -> list[Lattice]:
        units, counts = _batch(read)
        steps, tenses, topics = (part.cpu() for part in self._network.scores(units, counts))
        own = [one.sentence.units for one in read]
        totals = log_total(steps, [one.sizes for one in own], [one.limit for one in own]).tolist()
        return [
            Lattice(
                units=own[row],
                steps=steps[row, : count + 2, : count + 2].numpy(),
                total=totals[row],
                tenses=tenses[row, 1 : count + 1].argmax(-1).tolist(),
                topics=topics[row, 1 : count + 1, 1 : count + 1].numpy(),
            )
            for row, count in enumerate(counts)
        ]

    def _read(self, texts: Sequence[str]) -> Iterator[_Read]:
        sentences = list(map(self._reader.sentence, texts))
        rows = self._network(sentences, list(self._reader.states(sentences)))
        for sentence, own in zip(sentences, rows, strict=True):
            yield _Read(sentence, own[: len(sentence.places)].clone())


def _batch(read: Sequence[_Read]) -> tuple[Tensor, list[int]]:
    """The rows of the units, and how many units each sentence has."""
    return pad_sequence([one.units for one in read], batch_first=True), [len(one.sentence.units.spans) for one in read]
