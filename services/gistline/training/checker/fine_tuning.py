"""Fine-tunes the network on all its tasks at once."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import torch
from torch import Tensor

from gistline.checker.model import CheckerModel
from gistline.models.tensors import has_bfloat16
from gistline.training.checker.labels import EventExample, LabelledSource, LabelledStory
from gistline.training.checker.losses import event_loss, summary_loss

_Item = TypeVar("_Item")
_BATCH_PHRASES, _BATCH_SOURCES = 20, 7
_RATE, _HEAD_RATE = 1.2e-4, 1e-3
_WARM_UP = 0.06
_CUT_SHARE = 0.05


def fine_tune(
    model: CheckerModel, stories: Sequence[LabelledStory], sources: Sequence[LabelledSource], seed: int
) -> Iterator[tuple[float, float]]:
    """One pass. Yields the share that is done, and the loss."""
    chance, network = random.Random(seed), model.network
    torch.manual_seed(seed)
    # Sources of like length share a batch, so that little of it is padding.
    by_length = sorted(sources, key=lambda source: len(source.text) * chance.uniform(0.8, 1.2))
    examples = [_with_cuts(story.examples, chance) for story in chance.sample(stories, len(stories))]
    steps: list[Callable[[], Tensor]] = [
        *(partial(event_loss, model, batch) for batch in _batches(examples, len, _BATCH_PHRASES)),
        *(partial(summary_loss, model, batch) for batch in _batches(by_length, lambda _: 1, _BATCH_SOURCES)),
    ]
    chance.shuffle(steps)
    network.words.requires_grad_(False)
    published = (network.positions, network.parts, network.norm, network.layers, network.event)
    body = [weights for part in published for weights in part.parameters()]
    heads = [one for one in network.parameters() if one.requires_grad and all(one is not other for other in body)]
    optimizer = torch.optim.AdamW([{"params": body, "lr": _RATE}, {"params": heads, "lr": _HEAD_RATE}], fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP * len(steps)), 1 - step / len(steps))
    )
    network.train()
    for number, step in enumerate(steps, 1):
        with torch.autocast(model.device.type, torch.bfloat16, enabled=has_bfloat16(model.device)):
            loss = step()
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        yield number / len(steps), loss.item()
    network.eval()


def _batches(items: Sequence[_Item], size: Callable[[_Item], int], least: int) -> Iterator[list[_Item]]:
    batch: list[_Item] = []
    for item in items:
        batch.append(item)
        if sum(map(size, batch)) >= least:
            yield batch
            batch = []
    if batch:
        yield batch


def _with_cuts(examples: Sequence[EventExample], chance: random.Random) -> list[EventExample]:
    """The labels hold few teasers that their feed has cut short, so some are added."""
    cuts = []
    for example in examples:
        if example.event and chance.random() < _CUT_SHARE:
            start = example.phrase[: int(len(example.phrase) * chance.uniform(0.4, 0.8))]
            start += chance.choice(("…", "...", ""))
            cuts.append(replace(example, phrase=start, source=start, letter="b", event=0))
    return [*examples, *cuts]
