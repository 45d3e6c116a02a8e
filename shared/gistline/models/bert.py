"""The body of a BERT encoder, which works on real tokens alone, and its weights from a published checkpoint."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from gistline.models.int8 import Int8Linear

_LAYER_PARTS = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "norm": "output.LayerNorm",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Shape:
    vocabulary: int
    positions: int
    """The most tokens in one input."""
    layers: int = 6
    width: int = 384
    heads: int = 12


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


class Bert(nn.Module):
    """A network with heads of its own extends this, and calls `states` in its `forward`."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.words = _embedding(shape.vocabulary, shape.width)
        self.positions = _embedding(shape.positions, shape.width)
        self.parts = _embedding(2, shape.width)
        self.norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))

    def states(self, tokens: Tensor, parts: Tensor, present: Tensor, marks: Tensor | float = 0.0) -> Tensor:
        """A row for each token. The tokens of all inputs come one after another, with no padding.

        `parts` is 1 for a token in the second text of a pair. `present` has a row for each input, true for as many
        places as it has tokens. `marks` is added to the embeddings.
        """
        states = self.embed(tokens, parts, present, marks)
        for layer in self.layers:
            states = layer(states, present)
        return states

    def hasten(self) -> None:
        """For serving on a CPU, in whole numbers. It can learn no more."""
        # oneDNN keeps a kernel for every size of batch, which makes the process grow by gigabytes.
        torch.backends.mkldnn.enabled = False  # type: ignore[assignment]
        for layer in self.layers if self.words.weight.is_cpu else ():
            for name, part in layer.named_children():
                if isinstance(part, nn.Linear):
                    layer.add_module(name, Int8Linear(part))

    def embed(self, tokens: Tensor, parts: Tensor, present: Tensor, marks: Tensor | float = 0.0) -> Tensor:
        places = present.nonzero()[:, 1]
        states: Tensor = self.norm(self.words(tokens) + (self.positions(places) + self.parts(parts) + marks))
        return states


def _embedding(rows: int, width: int) -> nn.Embedding:
    """Drawing random numbers on the meta device would load torch's compiler, which is slow and leaves a folder."""
    blank = torch.empty(rows, width)
    return nn.Embedding(rows, width, _weight=blank if blank.is_meta else None)


def presence(lengths: Sequence[int], device: torch.device) -> Tensor:
    """A row for each input, true for as many places as it has tokens."""
    return torch.arange(max(lengths), device=device) < torch.tensor(lengths, device=device)[:, None]


def padded(rows: Tensor, present: Tensor) -> Tensor:
    """The rows of each input side by side, filled up with zeros."""
    return rows.new_zeros(*present.shape, rows.shape[1]).index_put_((present,), rows)


def published_weights(checkpoint: Mapping[str, Tensor], shape: Shape) -> dict[str, Tensor]:
    """A Hugging Face checkpoint's first layers and its whole vocabulary, under the names of `Bert`.

    Only the attention's weights are copied, so the rest of a mapped file stays mapped.
    """
    weights = {
        "words.weight": checkpoint["embeddings.word_embeddings.weight"],
        "positions.weight": checkpoint["embeddings.position_embeddings.weight"][: shape.positions],
        "parts.weight": checkpoint["embeddings.token_type_embeddings.weight"],
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = checkpoint[f"embeddings.LayerNorm.{kind}"]
        for number in range(shape.layers):
            ours, theirs = f"layers.{number}", f"encoder.layer.{number}"
            parts = [checkpoint[f"{theirs}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")]
            weights[f"{ours}.attention.{kind}"] = torch.cat(parts)
            for own, part in _LAYER_PARTS.items():
                weights[f"{ours}.{own}.{kind}"] = checkpoint[f"{theirs}.{part}.{kind}"]
    return weights
