"""What the network learns from a batch of stories, and from a batch of sources with their summaries."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from gistline.checker.inputs import training_batch_of
from gistline.checker.model import CheckerModel
from gistline.training.checker.labels import EVENT_LETTERS, SUMMARY_LETTERS, EventExample, LabelledSource

_SMOOTHING = 0.02
_SHARPNESS, _SAME_COSINE = 8.0, 0.65
_ORDER_WEIGHT, _AS_EVENT_WEIGHT = 0.4, 0.3
_AS_EVENT = {"b": "bu", "m": EVENT_LETTERS, "t": "bc", "n": "cg"}
"""What a summary's verdict leaves open of its verdict as an event."""


def event_loss(model: CheckerModel, stories: Sequence[Sequence[EventExample]]) -> Tensor:
    """The verdict, whether two phrases tell one event, and their order."""
    batch = [(number, example) for number, story in enumerate(stories) for example in story]
    inputs = [model.encoder.phrase(one.phrase, one.source) for _, one in batch]
    outputs = model.network(training_batch_of(inputs, model.device))
    rows = [(number, one.event, EVENT_LETTERS.index(one.letter)) for number, one in batch]
    owners, events, classes = torch.tensor(rows, device=model.device).T
    pairs = (owners[:, None] == owners) & (events[:, None] > 0) & (events != 0)
    pairs.fill_diagonal_(False)
    same, ordered = events[:, None] == events, pairs & (events[:, None] < events)
    closeness = _SHARPNESS * ((outputs.vectors[:, None] * outputs.vectors).sum(2) - _SAME_COSINE)
    merging = functional.binary_cross_entropy_with_logits(closeness[pairs], same[pairs].float(), reduction="sum")
    ordering = functional.softplus((outputs.stages[:, None] - outputs.stages)[ordered]).sum()
    verdicts = functional.cross_entropy(outputs.as_event, classes, label_smoothing=_SMOOTHING)
    loss: Tensor = verdicts + merging / (pairs.sum() + 10) + _ORDER_WEIGHT * ordering / (ordered.sum() + 10)
    return loss


def summary_loss(model: CheckerModel, sources: Sequence[LabelledSource]) -> Tensor:
    """The verdict on each source and summary."""
    judged = [(text, source.text, letter) for source in sources for text, letter in source.letters.items()]
    # Few titles are short, so the shortest summary that gives the news also stands for one.
    for source in sources:
        if news := [text for text, letter in source.letters.items() if letter == "n" and text != source.text]:
            judged.append((title := min(news, key=len), title, "n"))
    inputs = [model.encoder.phrase(text, source) for text, source, _ in judged]
    outputs = model.network(training_batch_of(inputs, model.device))
    classes = torch.tensor([SUMMARY_LETTERS.index(letter) for *_, letter in judged], device=model.device)
    possible = classes.new_tensor([[one in _AS_EVENT[own] for one in EVENT_LETTERS] for own in SUMMARY_LETTERS])
    as_event = -(outputs.as_event.softmax(1) * possible[classes]).sum(1).clamp(min=_SMOOTHING**2).log().mean()
    verdicts = functional.cross_entropy(outputs.as_summary, classes, label_smoothing=_SMOOTHING)
    loss: Tensor = verdicts + _AS_EVENT_WEIGHT * as_event
    return loss
