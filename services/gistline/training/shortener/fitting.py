"""Teaches the network the verdicts on summaries, and how to find the good ones."""

import random
from collections.abc import Iterator, Mapping, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from gistline.shortener.network import Scores, ShortenerNetwork, log_total
from gistline.training.shortener.lessons import Lesson

States = Mapping[tuple[int, ...], Tensor]

_CLASSES_OF = {"b": "b", "m": "m", "v": "v", "s": "t", "t": "vt", "n": "n", "N": "tn", "T": "vt"}
"""The network's classes that each letter of the labels leaves open."""
_POSSIBLE = {letter: [name in own for name in "bmvtn"] for letter, own in _CLASSES_OF.items()}
_BATCH = 32
_RATE, _DECAY = 1.5e-3, 0.1
_WARM_UP = 0.04
_PATH_WEIGHT, _TOPIC_WEIGHT = 0.2, 0.2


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
    judged = [((row, kept), _POSSIBLE[letter]) for row, one in enumerate(lessons) for kept, letter in one.verdicts]
    cuts, possible = zip(*judged, strict=True)
    chances = network.judge(units, counts, cuts).softmax(1)
    verdicts = -((chances * chances.new_tensor(possible)).sum(1) + 0.01).log().mean()
    scores = network.scores(units, counts)
    return verdicts + (_PATH_WEIGHT * _path_loss(scores, lessons) + _TOPIC_WEIGHT * _topic_loss(scores, lessons)) / len(
        lessons
    )


def _path_loss(scores: Scores, lessons: Sequence[Lesson]) -> Tensor:
    """The surprise of the good shortenings. Those of one sentence weigh 1 at most."""
    steps, tenses = torch.zeros(scores.steps.shape), torch.zeros(scores.tenses.shape)
    for row, lesson in enumerate(lessons):
        total = max(sum(weight for _, weight in lesson.paths), 1)
        for kept, weight in lesson.paths:
            path = [0, *(unit + 1 for unit in kept), len(lesson.sentence.units.spans) + 1]
            steps[row].numpy()[path[:-1], path[1:]] += weight / total
            tenses[row].numpy()[path[1:-1], list(kept.values())] += weight / total
    totals = log_total(scores.steps, [one.sentence.units.sizes for one in lessons], [one.limit for one in lessons])
    said = (steps * scores.steps.cpu()).sum() + (tenses * functional.log_softmax(scores.tenses.cpu(), 2)).sum()
    return steps[:, 0].sum(1) @ totals - said


def _topic_loss(scores: Scores, lessons: Sequence[Lesson]) -> Tensor:
    weights = torch.zeros(scores.topics.shape)
    for row, lesson in enumerate(lessons):
        total = max(sum(weight for *_, weight in lesson.topics), 1)
        for first, last, weight in lesson.topics:
            weights[row, first + 1, last + 1] += weight / total
    return -(weights * scores.topics.cpu()).sum()
