"""Teaches the network the verdicts on summaries, and how to find the good ones."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from gistline.shortener.network import ShortenerNetwork, log_total
from gistline.training.shortener.lessons import Examples, Lesson

States = Mapping[tuple[int, ...], Tensor]

_CLASSES_OF = {"b": "b", "m": "m", "v": "v", "s": "t", "t": "vt", "n": "n", "N": "tn", "T": "vt", "S": "t"}
"""The network's classes that each letter of the labels leaves open."""
_POSSIBLE = {letter: [name in own for name in "bmvtn"] for letter, own in _CLASSES_OF.items()}
_BATCH = 32
_RATE, _DECAY = 1.5e-3, 0.1
_WARM_UP = 0.04
_PROPOSING_WEIGHT = 0.2


def fit(network: ShortenerNetwork, lessons: Sequence[Lesson], states: States, passes: int) -> Iterator[float]:
    """Yields the mean loss of each pass."""
    chance = random.Random(0)
    steps = passes * len(_batches(lessons, chance))
    # The encoder's states are wide, so a step moves what is made from them much further.
    slow = list(network.tokens.parameters())
    rest = [one for one in network.parameters() if all(one is not other for other in slow)]
    groups = [{"params": slow, "lr": _RATE / 4}, {"params": rest, "lr": _RATE}]
    optimizer = torch.optim.AdamW(groups, weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    for _ in range(passes):
        network.train()
        losses = []
        for batch in _batches(lessons, chance):
            loss = _loss(network, batch, states)
            optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            losses.append(loss.item())
        network.eval()
        yield sum(losses) / len(losses)


def _batches(lessons: Sequence[Lesson], chance: random.Random) -> list[Sequence[Lesson]]:
    """Sources of like length share a batch, so that little of it is padding."""
    by_length = sorted(lessons, key=lambda lesson: len(lesson.sentence.places) * chance.uniform(0.85, 1.15))
    batches: list[Sequence[Lesson]] = [by_length[start : start + _BATCH] for start in range(0, len(lessons), _BATCH)]
    return chance.sample(batches, len(batches))


def _loss(network: ShortenerNetwork, lessons: Sequence[Lesson], states: States) -> Tensor:
    sentences = [lesson.sentence for lesson in lessons]
    units = network(sentences, [states[sentence.tokens] for sentence in sentences])
    counts = [len(sentence.units.spans) for sentence in sentences]
    judged = [((row, cut), _POSSIBLE[letter]) for row, one in enumerate(lessons) for cut, letter in one.verdicts]
    cuts, possible = zip(*judged, strict=True)
    chances = network.judge(units, counts, cuts).softmax(1)
    verdicts = -((chances * chances.new_tensor(possible)).sum(1) + 0.01).log().mean()
    scores = network.scores(units)
    news, topics = (
        _steps(own, counts, units) for own in ([one.news for one in lessons], [one.topics for one in lessons])
    )
    tenses = functional.log_softmax(scores.tenses[news.owners, news.after], 1)
    links = network.link_chances(units, topics.owners, topics.before, topics.after)
    proposing = (
        _path_loss(scores.news, news, lessons)
        + _path_loss(scores.topics, topics, lessons)
        + news.weights @ functional.nll_loss(tenses, news.tenses, reduction="none")
        + topics.weights @ functional.nll_loss(links, topics.links, reduction="none")
    )
    return verdicts + _PROPOSING_WEIGHT * proposing / len(lessons)


class _Steps(NamedTuple):
    """Every step of a batch's examples, in columns."""

    owners: Tensor
    before: Tensor
    after: Tensor
    tenses: Tensor
    links: Tensor
    weights: Tensor


def _steps(examples: Sequence[Examples], counts: Sequence[int], beside: Tensor) -> _Steps:
    """The examples of one sentence weigh 1 at most."""
    rows, weights = [], []
    for owner, own in enumerate(examples):
        total = max(sum(weight for _, weight in own), 1)
        for cut, weight in own:
            for before, after in pairwise([-1, *cut.kept, counts[owner]]):
                rows.append((owner, before + 1, after + 1, cut.kept.get(after, 0), cut.links.get(before, 0)))
                weights.append(weight / total)
    owners, starts, ends, tenses, links = beside.new_tensor(rows, dtype=torch.long).view(-1, 5).T
    return _Steps(owners, starts, ends, tenses, links, beside.new_tensor(weights))


def _path_loss(scores: Tensor, steps: _Steps, lessons: Sequence[Lesson]) -> Tensor:
    """The surprise of the examples."""
    totals = log_total(scores, [one.sentence.units.sizes for one in lessons], [one.limit for one in lessons])
    said = scores[steps.owners, steps.before, steps.after]
    return steps.weights @ (totals.to(scores.device)[steps.owners] * (steps.before == 0) - said)
