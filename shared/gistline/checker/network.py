"""The checker's network: a BERT encoder, with heads for the verdicts, the stage and the event."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from gistline.models.bert import Bert, embedding, padded
from gistline.models.checkpoint import Shape

EVENT_CLASSES = ("broken", "false", "unclear", "comment", "good", "good in context")
SUMMARY_CLASSES = ("broken", "misleading", "topic", "news")
"""Of each set, a phrase belongs to the first that applies."""
LONGEST_INPUT = 112
"""In tokens."""


class Batch(NamedTuple):
    """The tokens of all inputs, one after another with no padding."""

    tokens: Tensor
    in_source: Tensor
    """1 for the tokens that follow the phrase."""
    capitals: Tensor
    """1 for a token that starts with a capital, which an uncased vocabulary would hide."""
    present: Tensor
    """A row for each input, true for as many places as it has tokens."""
    inputs: int
    """How many get outputs. Any after them is a filler."""


class Outputs(NamedTuple):
    as_event: Tensor
    as_summary: Tensor
    """The logits of the classes."""
    stages: Tensor
    """Higher for the kind of event that comes later in a story."""
    vectors: Tensor
    """Of unit length, and close for phrases that tell one event."""


class CheckerNetwork(Bert):
    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self.capitals = embedding(2, shape.width)
        self.head = _head(2 * shape.width, len(EVENT_CLASSES) + 1)
        self.summary_head = _head(3 * shape.width, len(SUMMARY_CLASSES))
        self.event = nn.Linear(shape.width, shape.width)

    def forward(self, batch: Batch) -> Outputs:
        states = self.states(batch.tokens, batch.in_source, batch.present, self.capitals(batch.capitals))
        in_phrase = padded(1.0 - batch.in_source[:, None], batch.present)[: batch.inputs]
        rows = padded(states, batch.present)[: batch.inputs]
        phrases = (rows * in_phrase).sum(1) / in_phrase.sum(1)
        scores = self.head(torch.cat([phrases, rows[:, 0]], 1)).float()
        # One bad join spoils a summary, and a mean would drown it.
        peaks = rows.masked_fill(~batch.present[: batch.inputs, :, None], -torch.inf).amax(1)
        summaries = self.summary_head(torch.cat([phrases, rows[:, 0], peaks / 2], 1)).float()
        return Outputs(scores[:, :-1], summaries, scores[:, -1], functional.normalize(self.event(phrases).float()))


def _head(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Dropout(0.1), nn.Linear(inputs, 128), nn.GELU(), nn.Linear(128, outputs))
