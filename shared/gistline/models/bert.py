"""The body of a BERT encoder in torch, for training and for a GPU. It works on real tokens alone."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gistline.models.checkpoint import Checkpoint, Shape
from gistline.models.int8 import Int8Layers
from gistline.runtime.process import return_freed_memory


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self._heads = shape.heads
        self.attention = nn.Linear(shape.width, 3 * shape.width)
        self.mix = nn.Linear(shape.width, shape.width)
        self.mix_norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.expand = nn.Linear(shape.width, 4 * shape.width)
        self.contract = nn.Linear(4 * shape.width, shape.width)
        self.norm = nn.LayerNorm(shape.width, eps=1e-12)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        """Only attention sees padding. The rest, which is nearly all of the cost, works on real tokens alone."""
        rows = padded(self.attention(states), present)
        query, key, value = torch.unflatten(rows, -1, (3, self._heads, -1)).permute(2, 0, 3, 1, 4)
        # For texts this short, torch's fused attention is several times slower on a CPU in bfloat16.
        scores = (query / query.shape[-1] ** 0.5) @ key.mT
        attended = scores.masked_fill(~present[:, None, None], -torch.inf).softmax(-1) @ value
        states = self.mix_norm(states + self.mix(attended.transpose(1, 2)[present].flatten(1)))
        result: Tensor = self.norm(states + self.contract(functional.gelu(self.expand(states))))
        return result


class _ServedLayers(nn.Module):
    def __init__(self, layers: nn.ModuleList, shape: Shape) -> None:
        super().__init__()
        weights = ({name: one.numpy() for name, one in layer.state_dict().items()} for layer in layers)
        self._layers = Int8Layers(weights, shape.heads)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        texts = np.split(states.numpy(), present.sum(1).cumsum(0)[:-1].tolist())
        return torch.from_numpy(np.concatenate(self._layers(texts)))


class Bert(nn.Module):
    """A network with heads of its own extends this, and calls `states` in its `forward`."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.words = embedding(shape.vocabulary, shape.width)
        self.positions = embedding(shape.positions, shape.width)
        self.parts = embedding(2, shape.width)
        self.norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))

    @classmethod
    def published(cls, checkpoint: Checkpoint) -> Self:
        with torch.device("meta"):
            network = cls(checkpoint.shape)
        weights = {name: torch.from_numpy(array) for name, array in checkpoint.weights().items()}
        network.load_state_dict(weights, assign=True)
        return network

    def states(self, tokens: Tensor, parts: Tensor, present: Tensor, marks: Tensor | float = 0.0) -> Tensor:
        """A row for each token. The tokens of all inputs come one after another, with no padding.

        `parts` is 1 for a token in the second text of a pair. `present` has a row for each input, true for as many
        places as it has tokens. `marks` is added to the embeddings.
        """
        states = self._embed(tokens, parts, present, marks)
        for layer in self.layers:
            states = layer(states, present)
        return states

    @torch.no_grad()
    def read(self, texts: Sequence[Sequence[int]], kept: Collection[int]) -> Sequence[Tensor]:
        """Gives what `Int8Bert.read` does."""
        lengths, tokens = list(map(len, texts)), torch.tensor(list(chain(*texts)), device=self.words.weight.device)
        present, wanted = presence(lengths, tokens.device), []
        states = self._embed(tokens, torch.zeros_like(tokens), present)
        for number, layer in enumerate(self.layers, 1):
            states = layer(states, present)
            if number in kept:
                wanted.append(states)
        return torch.split(torch.cat(wanted, 1), lengths)

    def hasten(self) -> None:
        """For serving on a CPU, in whole numbers. It can learn no more."""
        if self.words.weight.is_cpu:
            self.words.half()
            self.layers = nn.ModuleList([_ServedLayers(self.layers, self.shape)])
            return_freed_memory()

    def _embed(self, tokens: Tensor, parts: Tensor, present: Tensor, marks: Tensor | float = 0.0) -> Tensor:
        places = present.nonzero()[:, 1]
        states: Tensor = self.norm(self.words(tokens) + (self.positions(places) + self.parts(parts) + marks))
        return states


def embedding(rows: int, width: int) -> nn.Embedding:
    """Drawing random numbers on the meta device would load torch's compiler, which is slow and leaves a folder."""
    blank = torch.empty(rows, width)
    return nn.Embedding(rows, width, _weight=blank if blank.is_meta else None)


def presence(lengths: Sequence[int], device: torch.device) -> Tensor:
    """A row for each input, true for as many places as it has tokens."""
    return torch.arange(max(lengths), device=device) < torch.tensor(lengths, device=device)[:, None]


def padded(rows: Tensor, present: Tensor) -> Tensor:
    """The rows of each input side by side, filled up with zeros."""
    return rows.new_zeros(*present.shape, rows.shape[1]).index_put_((present,), rows)
