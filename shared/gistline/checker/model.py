"""One language's network with its tokenizer: its file, and running it in batches, on a GPU where there is one."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import torch
from tokenizers import Tokenizer
from torch import Tensor

from gistline.checker.inputs import Encoder, Input, batch_of
from gistline.checker.network import CheckerNetwork, Outputs
from gistline.domain.verdict import Phrase, Verdict
from gistline.models.checkpoint import Shape
from gistline.models.tensors import best_device, read_tensors, serving, write_tensors

_BATCH = {"cpu": 32, "cuda": 512}
_SCALE = ".scale"
_DIGITS = 3
"""Later digits depend on the batch, and must not decide anything."""


class CheckerModel(NamedTuple):
    network: CheckerNetwork
    encoder: Encoder

    @classmethod
    def read(cls, path: Path, language: str) -> Self:
        tensors, shape = read_tensors(path, Shape)
        tokenizer = Tokenizer.from_str(zlib.decompress(tensors["tokenizer"].numpy().tobytes()).decode())
        with torch.device("meta"):
            network = CheckerNetwork(shape)
        weights = {name: tensors[name] * tensors.get(name + _SCALE, 1) for name in network.state_dict()}
        network.load_state_dict(weights, assign=True)
        return cls(network.eval().to(best_device()), Encoder(tokenizer, language))

    def save(self, path: Path) -> None:
        """The weights take one byte a number."""
        packed = bytearray(zlib.compress(self.encoder.tokenizer.to_str().encode()))
        tensors: dict[str, Tensor] = {"tokenizer": torch.frombuffer(packed, dtype=torch.uint8)}
        for name, weights in self.network.state_dict().items():
            if weights.dim() == 2:
                tensors[name + _SCALE] = scale = weights.abs().amax(1, keepdim=True).clamp(min=1e-9) / 127
                weights = (weights / scale).round().to(torch.int8)
            tensors[name] = weights
        write_tensors(path, tensors, self.network.shape)

    def hastened(self) -> Self:
        self.network.hasten()
        return self

    @property
    def device(self) -> torch.device:
        return self.network.words.weight.device

    @serving()
    def check(self, phrases: Sequence[Phrase]) -> list[Verdict]:
        inputs = [self.encoder.phrase(phrase.text, phrase.source) for phrase in phrases]
        verdicts: dict[int, Verdict] = {}
        for numbers in self._batches(inputs):
            outputs = self.network(batch_of([inputs[number] for number in numbers], self.device))
            verdicts.update(zip(numbers, _verdicts(outputs), strict=True))
        return [verdicts[number] for number in range(len(inputs))]

    def _batches(self, inputs: Sequence[Input]) -> Iterator[list[int]]:
        order, size = sorted(range(len(inputs)), key=lambda n: len(inputs[n].tokens)), _BATCH[self.device.type]
        return (order[start : start + size] for start in range(0, len(order), size))


def _verdicts(outputs: Outputs) -> Iterator[Verdict]:
    event, summary = (_passing(logits) for logits in (outputs.as_event, outputs.as_summary))
    columns = [*event[:4], 1 - event[4], outputs.stages, summary[0] * summary[1], summary[2]]
    vectors = (outputs.vectors * 127).round().to(torch.int8).cpu().numpy()
    for row, vector in zip(torch.stack(columns, 1).round(decimals=_DIGITS).tolist(), vectors, strict=True):
        whole, true, clear, happening, alone, stage, fair, news = row
        yield Verdict(whole, true, clear, happening, alone, stage, fair, news, vector.tobytes())


def _passing(logits: Tensor) -> list[Tensor]:
    """For each class but the last, the chance of a later one, given that it is no earlier one."""
    left = logits.double().softmax(1).flip(1).cumsum(1).flip(1)
    return list((left[:, 1:] / left[:, :-1]).unbind(1))
