"""Prepared examples, and the vocabulary and batches that are made from them."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import torch
from torch import Tensor

from gistline.domain.graph import EventGraph
from gistline.languages import LANGUAGES, pieces
from gistline.summaries.writers.event_pg.batch import BOUNDARY, GraphBatch, StorySlots, collate, padded
from gistline.summaries.writers.event_pg.vocabulary import RESERVED, UNKNOWN, Vocabulary

_SPOKEN = 3000
_KNOWN = 24_000
_RAREST = 3
_BATCH_SIZE = 96


class GraphExample(NamedTuple):
    graph: EventGraph
    target: tuple[str, ...]


class Dataset(msgspec.Struct):
    language: str
    training: list[GraphExample]
    validation: list[GraphExample]

    def vocabulary(self) -> Vocabulary:
        """Only the phrases' commonest words can be said without copying: that keeps the softmax cheap."""
        phrases = dict.fromkeys(example.target for example in self.training)
        said = Counter(form for phrase in phrases for form in phrase)
        read = Counter(
            name for graph, _ in self.training for word in graph.sentence for name in _names(word.text, word.term)
        )
        common = [form for form, count in said.most_common(_SPOKEN) if count >= _RAREST]
        spoken = dict.fromkeys([*RESERVED, *LANGUAGES[self.language].connectors, *common])
        known = spoken | {form: None for form, count in read.most_common(_KNOWN) if count >= _RAREST}
        return Vocabulary(self.language, list(known), len(spoken))


def _names(text: str, term: str) -> list[str]:
    return sorted({pieces.form(text), term})


class TrainingBatch(NamedTuple):
    """A batch with its answers, [story, step]."""

    inputs: GraphBatch
    previous: Tensor
    room: Tensor
    novel: Tensor
    expected: Tensor
    """Slots, or -1 past the end."""


def make_batches(
    examples: Sequence[GraphExample], vocabulary: Vocabulary, device: torch.device, seed: int
) -> list[TrainingBatch]:
    chance = random.Random(seed)
    ordered = sorted(examples, key=lambda example: len(example.graph.sentence) + chance.uniform(0, 12))
    return [
        _batch(ordered[start : start + _BATCH_SIZE], vocabulary, device, chance)
        for start in range(0, len(ordered), _BATCH_SIZE)
    ]


def _batch(
    examples: Sequence[GraphExample], vocabulary: Vocabulary, device: torch.device, chance: random.Random
) -> TrainingBatch:
    pack = LANGUAGES[vocabulary.language]
    sources, phrases, rooms, novel = [], [], [], []
    for graph, target in examples:
        source = StorySlots(graph, vocabulary)
        copyable = len(source.slots)
        phrases.append([source.slot(form, pieces.term(vocabulary.language, form)) for form in target])
        source.slots[copyable:] = [slot._replace(output=max(slot.output, UNKNOWN)) for slot in source.slots[copyable:]]
        sources.append(source)
        written = [source.slots[number] for number in phrases[-1]]
        lacking = [not slot.use and slot.form not in pack.connectors for slot in written]
        novel.append([sum(lacking[step:]) for step in range(len(target) + 1)])
        # A phrase over the limit is still worth learning from, if the model is told that it had more room.
        widths = [pack.piece_width(form) for form in target]
        room = (
            pack.length.limit
            if sum(widths) <= pack.length.limit
            else sum(widths) + chance.randint(0, pack.length.limit // 4)
        )
        rooms.append([room - sum(widths[:step]) for step in range(len(widths) + 1)])
    return TrainingBatch(
        collate(sources, device),
        padded([[BOUNDARY, *phrase] for phrase in phrases], device),
        padded(rooms, device),
        padded(novel, device),
        padded([[*phrase, BOUNDARY] for phrase in phrases], device, fill=-1),
    )
