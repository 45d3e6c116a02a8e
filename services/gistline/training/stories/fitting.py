"""Fits the networks of kinds, stories and sagas, on streams that today's decision has grouped."""

import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from gistline.domain.arrays import Floats
from gistline.languages import LANGUAGES
from gistline.models.encoder import load_encoder
from gistline.models.networks import Network
from gistline.stories.clusters import Cluster, ClusterMember
from gistline.stories.decision import Matcher
from gistline.stories.decision_file import SAGA, STORY, kinds_name, load_matcher
from gistline.stories.grouping import Grouper
from gistline.stories.sagas import sketch_of
from gistline.training.stories.labels import KIND_LETTERS, ONE_SAGA, ONE_STORY, UNRELATED, LabelledStream

_UNITS, _NETWORKS = 16, 3
_STEPS = 3000
_BATCH = 256
_RANDOM_SHARE = 0.1
_AT_ONCE = 256

Pair: TypeAlias = tuple[ClusterMember, ClusterMember, bool]


class Grouped(NamedTuple):
    stream: LabelledStream
    homes: dict[int, tuple[ClusterMember, Cluster]]


def train_decision(streams: Sequence[LabelledStream], report: Callable[[str], None]) -> dict[str, Network]:
    """By name, the networks that the streams have labels for. Stories and sagas have one each for all languages."""
    grouped = []
    for stream in streams:
        report(f"Grouping {len(stream.arrivals):,} articles")
        grouped.append(group(stream))
    return fit_networks(grouped)


def group(stream: LabelledStream) -> Grouped:
    encode = load_encoder(LANGUAGES[stream.language].encoder).encode
    grouper = Grouper(stream.language, load_matcher(stream.language), encode)
    for start in range(0, len(stream.arrivals), _AT_ONCE):
        grouper.handle_all(stream.arrivals[start : start + _AT_ONCE])
    return Grouped(stream, {one.key: (one, story) for story in grouper.stories.values() for one in story.members})


def fit_networks(grouped: Sequence[Grouped]) -> dict[str, Network]:
    networks = {}
    for name in sorted({kinds_name(one.stream.language) for one in grouped if one.stream.kinds}):
        own = [one for one in grouped if kinds_name(one.stream.language) == name]
        meanings = [one.homes[key][0].features.meaning for one in own for key in one.stream.kinds]
        kinds = [[kind == letter for letter in KIND_LETTERS] for one in own for kind in one.stream.kinds.values()]
        networks[name] = fit(np.array(meanings, np.float32), np.array(kinds), count=1, penalty=2)

    def matcher(language: str) -> Matcher:
        loaded = load_matcher(language)
        return replace(loaded, kinds=networks.get(kinds_name(language), loaded.kinds))

    for name, pairs_of in ((STORY, _article_pairs), (SAGA, _story_pairs)):
        signals, answers = [], []
        for one in grouped:
            own_matcher = matcher(one.stream.language)
            for ours, theirs, answer in pairs_of(one):
                signals.append(own_matcher.signals([ours], [theirs])[0, 0])
                answers.append(answer)
        if answers:
            networks[name] = fit(np.array(signals), np.array(answers))
    return networks


def _labelled_and_random(stream: LabelledStream) -> list[tuple[int, int, int]]:
    """Labelled pairs are all alike in something. Two articles that are drawn at random are next to never related."""
    chance, keys = random.Random(0), [arrival.key for arrival in stream.arrivals]
    drawn = [chance.sample(keys, 2) for _ in range(int(_RANDOM_SHARE * len(stream.pairs)) * stream.tells_sagas)]
    return [*stream.pairs, *((one, other, UNRELATED) for one, other in drawn)]


def _article_pairs(grouped: Grouped) -> Iterator[Pair]:
    for one, other, level in _labelled_and_random(grouped.stream):
        yield grouped.homes[one][0], grouped.homes[other][0], level == ONE_STORY


def _story_pairs(grouped: Grouped) -> Iterator[Pair]:
    """Two stories are as related as their labelled articles. Two of one story each stand for a story of one."""
    sketches: dict[Cluster, ClusterMember] = {}
    for one, other, level in _labelled_and_random(grouped.stream) if grouped.stream.tells_sagas else ():
        stories = [grouped.homes[key][1] for key in (one, other)]
        if stories[0] is stories[1]:
            stories = [Cluster(key, [grouped.homes[key][0]]) for key in (one, other)]
        sketches |= {story: sketch_of(story) for story in stories if story not in sketches}
        yield sketches[stories[0]], sketches[stories[1]], level >= ONE_SAGA


def fit(signals: Floats, answers: np.typing.ArrayLike, count: int = _NETWORKS, penalty: float = 0.5) -> Network:
    """The mean of a few small networks, laid side by side as one."""
    mean, spread = signals.mean(axis=0), signals.std(axis=0) + 0.03
    batch = min(_BATCH, len(signals))
    passes = 1 + _STEPS * batch // len(signals)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = [
            MLPClassifier(
                (_UNITS,), alpha=penalty, batch_size=batch, learning_rate_init=0.002, max_iter=passes, random_state=seed
            ).fit((signals - mean) / spread, answers)
            for seed in range(count)
        ]
    hidden = np.hstack([one.coefs_[0] for one in fitted]) / spread[:, None]
    return Network(
        hidden=hidden,
        hidden_bias=np.concatenate([one.intercepts_[0] for one in fitted]) - mean @ hidden,
        output=np.vstack([one.coefs_[1] for one in fitted]) / count,
        output_bias=np.mean([one.intercepts_[1] for one in fitted], axis=0),
    )
