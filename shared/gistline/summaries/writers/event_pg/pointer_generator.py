"""The event-aware pointer generator: Equations 3 to 7 of the paper.

A BiLSTM reads the representative sentence. At each step an LSTM copies a word from it, follows a link of the graph, or
generates a word. It departs from the paper in these ways:

- A learned gate mixes the two copy distributions, because Equation 7 adds them and so they do not sum to one.
- Equation 5's score is bilinear, because the context cancels out of a linear score.
- It generates only connectors and inflections, because any other word would have no source.
- The decoder is told how much room is left, because a phrase must end within the length limit.
- A word's embedding includes its ends, grammar and frequency in the story, because most names were never seen.
- It has few output words, with dropout and weight averaging, because the data is small and decoding must be cheap.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from gistline.summaries.writers.event_pg.batch import BOUNDARY, GraphBatch
from gistline.summaries.writers.event_pg.vocabulary import UNKNOWN, Vocabulary

CONTEXT_WEIGHT = 0.2
"""γ in Equation 6."""
EMBEDDING = 128
HIDDEN = 256
_MOST_ROOM = 63
_MOST_NOVEL = 3
_DROPOUT = 0.4
_WORD_DROPOUT = 0.15
_NEVER = -1e9

State = tuple[Tensor, Tensor]


class EncoderOutput(NamedTuple):
    """What the encoder made of a batch."""

    batch: GraphBatch
    states: Tensor
    words: tuple[Tensor, ...]
    """The story and the position of each word. Most of a batch is padding, and attention is the costliest step."""
    keys: Tensor
    """One for each of `words`."""
    slots: Tensor
    """Each slot's embedding, then the encoder's state where the sentence has its term."""
    start: State


class Prediction(NamedTuple):
    """The next word's probability, [story, phrase or step, ...]. The two parts together sum to one."""

    generated: Tensor
    """Over the output vocabulary."""
    copied: Tensor
    """Over the story's slots."""

    def of_slots(self, batch: GraphBatch) -> Tensor:
        outputs = batch.outputs[:, None].expand_as(self.copied)
        return self.copied + self.generated.gather(2, outputs.clamp(min=0)) * (outputs >= 0)


class EventPg(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.embedding = nn.Embedding(vocabulary.rows, EMBEDDING, padding_idx=UNKNOWN)
        self.room = nn.Embedding(_MOST_ROOM + 1, EMBEDDING)
        self.novelty = nn.Embedding(_MOST_NOVEL + 1, EMBEDDING)
        self.encoder = nn.LSTM(EMBEDDING, HIDDEN // 2, num_layers=2, bidirectional=True, batch_first=True)
        self.bridge = nn.Linear(HIDDEN, 2 * HIDDEN)
        self.decoder = nn.LSTM(EMBEDDING + HIDDEN, HIDDEN, batch_first=True)
        self.key = nn.Linear(HIDDEN, EMBEDDING)
        self.query = nn.Linear(HIDDEN, EMBEDDING, bias=False)
        self.attention = nn.Linear(EMBEDDING, 1, bias=False)
        self.event_query = nn.Linear(2 * HIDDEN, EMBEDDING)
        self.hidden = nn.Linear(2 * HIDDEN, EMBEDDING)
        self.output = nn.Linear(EMBEDDING, vocabulary.spoken)
        self.gates = nn.Linear(3 * HIDDEN + EMBEDDING + 2, 2)
        self.dropout = nn.Dropout(_DROPOUT)
        with torch.no_grad():
            for table in (self.embedding, self.room, self.novelty):
                table.weight.mul_(0.1)

    @property
    def device(self) -> torch.device:
        return self.output.weight.device

    def encode(self, batch: GraphBatch) -> EncoderOutput:
        words = self._embed(batch.sentence_features)
        packed, (last, _) = self.encoder(pack_padded_sequence(words, batch.lengths, True, enforce_sorted=False))
        states = self.dropout(pad_packed_sequence(packed, batch_first=True)[0])
        places = batch.nodes[:, :, None] == batch.nodes.gather(1, batch.sentence)[:, None]
        places &= (batch.sentence != BOUNDARY)[:, None]
        read = (places / places.sum(2, keepdim=True).clamp(min=1)) @ states
        hidden, cell = self.bridge(torch.cat([last[-2], last[-1]], 1)).chunk(2, 1)
        slots = torch.cat([self._embed(batch.slot_features), read], 2)
        real = (batch.sentence != BOUNDARY).nonzero(as_tuple=True)
        return EncoderOutput(batch, states, real, self.key(states[real]), slots, (hidden.tanh(), cell.contiguous()))

    def teach(self, batch: GraphBatch, previous: Tensor, room: Tensor, novel: Tensor) -> Prediction:
        """Every step of known phrases at once.

        After each `previous` slot, `room` is what the length limit leaves, and `novel` counts the words still to
        come that the story lacks. Editors use such words; told when they do, the network learns to write without.
        """
        encoded = self.encode(batch)
        inputs = self._inputs(encoded, previous, room, novel)
        decoded, _ = self.decoder(inputs, tuple(part[None] for part in encoded.start))
        return self._predict(encoded, previous, inputs, self.dropout(decoded))

    def step(self, encoded: EncoderOutput, previous: Tensor, room: Tensor, state: State) -> tuple[Prediction, State]:
        """One step of several phrases a story."""
        inputs = self._inputs(encoded, previous, room, torch.zeros_like(room))
        # Calling the module for one step costs more in laying out its weights than in using them.
        hidden, cell = torch.lstm_cell(inputs.flatten(0, 1), state, *self.decoder.parameters())
        return self._predict(encoded, previous, inputs, hidden.view(*previous.shape, HIDDEN)), (hidden, cell)

    def _embed(self, features: Tensor) -> Tensor:
        if self.training:  # Forget some words, to learn to copy those that were never seen.
            known = torch.rand(*features.shape[:2], 1, device=features.device) > _WORD_DROPOUT
            features = torch.cat([features[..., :2] * known, features[..., 2:]], 2)
        embedded: Tensor = self.dropout(self.embedding(features).sum(2))
        return embedded

    def _inputs(self, encoded: EncoderOutput, previous: Tensor, room: Tensor, novel: Tensor) -> Tensor:
        slots = encoded.slots.gather(1, previous[..., None].expand(-1, -1, EMBEDDING + HIDDEN))
        outlook = self.room(room.clamp(0, _MOST_ROOM)) + self.novelty(novel.clamp(max=_MOST_NOVEL))
        return slots + nn.functional.pad(outlook, (0, HIDDEN))

    def _predict(self, encoded: EncoderOutput, previous: Tensor, inputs: Tensor, decoded: Tensor) -> Prediction:
        batch = encoded.batch
        energy = self.attention(
            self.query(decoded).index_select(0, encoded.words[0]).add_(encoded.keys[:, None]).tanh_()
        )
        padding = energy.new_full((*batch.sentence.shape, previous.shape[1]), _NEVER)
        attention = padding.index_put(encoded.words, energy[..., 0]).mT.softmax(2)
        context = torch.cat([decoded, attention @ encoded.states], 2)
        nothing = attention.new_zeros(*previous.shape, batch.nodes.shape[1])
        from_sentence = nothing.scatter_add(2, batch.sentence[:, None].expand_as(attention), attention)

        leaving = batch.link_weight[:, None] * (batch.link_from[:, None] == batch.nodes.gather(1, previous)[..., None])
        prior = nothing.scatter_add(2, batch.link_to[:, None].expand_as(leaving), leaving)
        linked = prior > 0
        fit = self.event_query(context) @ encoded.slots[..., :EMBEDDING].mT
        events = prior + CONTEXT_WEIGHT * fit.masked_fill(~linked, _NEVER).softmax(2) * linked
        from_graph = events / events.sum(2, keepdim=True).clamp(min=1e-9)

        # Equation 7 adds the two copy distributions, and so sums to more than one. A second gate weighs them.
        strength = [prior.amax(2, keepdim=True).clamp(max=2), from_graph.amax(2, keepdim=True)]
        generate, graph = self.gates(torch.cat([context, inputs, *strength], 2)).sigmoid().chunk(2, 2)
        graph = graph * linked.any(2, keepdim=True)
        generated = self.output(self.dropout(self.hidden(context))).softmax(2)
        return Prediction(generate * generated, (1 - generate) * torch.lerp(from_sentence, from_graph, graph))
