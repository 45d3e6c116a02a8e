"""Beam search over a batch of stories. A story's result does not depend on the others in its batch."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch

from gistline.languages import LANGUAGES, pieces
from gistline.languages.length import fits
from gistline.languages.punctuation import JOINING_MARKS, TITLE_MARKS
from gistline.models.tensors import serving
from gistline.summaries.writers.event_pg.batch import BOUNDARY, StorySlots, WordSlot, collate, padded
from gistline.summaries.writers.event_pg.pointer_generator import EventPg

BEAMS = 8
STEPS = 15
_SHORTEST = 2
_HOPELESS = 12.0
"""A phrase this far below a finished one in log-probability is given up."""


class Beam(NamedTuple):
    text: str
    log_probability: float


@serving()
def search(network: EventPg, sources: Sequence[StorySlots]) -> list[list[Beam]]:
    """Each story's best phrases, best first. Each fits, and holds no term twice."""
    language, device = network.vocabulary.language, network.device
    pack = LANGUAGES[language]
    encoded = network.encode(batch := collate(sources, device))
    slots = [source.slots for source in sources]
    widths = padded([[pack.piece_width(slot.form) for slot in row] for row in slots], device)
    marks = padded([[slot.form in JOINING_MARKS for slot in row] for row in slots], device, fill=False)
    loose = padded([[slot.form in pack.connectors for slot in row] for row in slots], device, fill=False) | marks
    banned = padded([[not _sayable(slot) for slot in row] for row in slots], device, fill=True)

    stories = torch.arange(len(sources), device=device)[:, None]
    scores = torch.zeros(len(sources), 1, device=device)
    phrases = torch.full((len(sources), 1, 1), BOUNDARY, device=device)
    room = torch.full((len(sources), 1), pack.length.limit, device=device)
    banned, state = banned[:, None], encoded.start
    best = torch.full_like(scores, -math.inf)
    endings = []
    for step in range(STEPS):
        previous = phrases[..., -1]
        prediction, state = network.step(encoded, previous, room, state)
        totals = scores[..., None] + prediction.of_slots(batch).log()
        if step >= _SHORTEST:
            ended = totals[..., BOUNDARY].masked_fill(loose.gather(1, previous), -math.inf)
            best = best.maximum(ended.amax(1, keepdim=True))
            endings.append((ended, phrases[..., 1:]))

        after_mark = marks.gather(1, previous) | (previous == BOUNDARY)
        barred = banned | (widths[:, None] > room[..., None]) | (marks[:, None] & after_mark[..., None])
        totals = totals.masked_fill(barred | (totals < best[..., None] - _HOPELESS), -math.inf).flatten(1)
        scores, chosen = totals.topk(min(BEAMS, totals.shape[1]))
        if not scores.isfinite().any():
            break
        parents, words = chosen // barred.shape[2], chosen % barred.shape[2]
        rows = (stories * previous.shape[1] + parents).flatten()
        state = state[0].index_select(0, rows), state[1].index_select(0, rows)
        phrases = torch.cat([phrases[stories, parents], words[..., None]], 2)
        room = room[stories, parents] - widths.gather(1, words)
        banned = banned[stories, parents] | (batch.nodes[:, None] == batch.nodes.gather(1, words)[..., None])

    listed = [(ended.tolist(), written.tolist()) for ended, written in endings]
    return [
        _best(language, row, [pair for ended, said in listed for pair in zip(ended[story], said[story], strict=True)])
        for story, row in enumerate(slots)
    ]


def _sayable(slot: WordSlot) -> bool:
    return pieces.is_word(slot.form) or slot.form in JOINING_MARKS or slot.form in TITLE_MARKS


def _best(language: str, slots: Sequence[WordSlot], endings: Sequence[tuple[float, list[int]]]) -> list[Beam]:
    """Ranked by log-probability over length, or the shortest would always win."""
    beams: dict[str, Beam] = {}
    for score, phrase in sorted(endings, key=lambda ending: -ending[0] / (len(ending[1]) + 1)):
        if len(beams) == BEAMS or not math.isfinite(score):
            break
        words = [slots[number] for number in phrase]
        title_case = any(word.use and word.use.title_case for word in words)
        text = pieces.spell(language, [word.text for word in words], title_case=title_case)
        if fits(text) and tuple(word.form for word in words if word.form in TITLE_MARKS) in {(), TITLE_MARKS}:
            beams.setdefault(text, Beam(text, score))
    return list(beams.values())
