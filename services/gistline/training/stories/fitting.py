"""Fits the networks of kinds, stories and sagas.

Today's decision first groups each stream, which gives every article its features and its story. The networks of kinds
are fitted next, because their answers are among the signals of the other two.
"""

import random
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from gistline.domain.arrays import Floats
from gistline.languages import LANGUAGES
from gistline.models.encoder import load_encoder
from gistline.models.networks import Network
from gistline.stories.clusters import Cluster, ClusterMember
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
"""Two articles, or the sketches of two stories, and whether they belong together."""


class Grouped(NamedTuple):
    stream: LabelledStream
    articles: dict[int, ClusterMember]
    """By the article's key, as are the stories."""
    stories: dict[int, Cluster]


def train_decision(streams: Sequence[LabelledStream], report: Callable[[str], None]) -> dict[str, Network]:
    """By name, the networks that the streams have labels for. Stories and sagas have one each for all languages."""
    grouped = []
    for stream in streams:
        report(f"Grouping {len(stream.arrivals):,} articles")
        grouped.append(_group(stream))
    kinds = _fit_kinds(grouped)
    networks = {STORY: _fit_pairs(grouped, _article_pairs, kinds), SAGA: _fit_pairs(grouped, _story_pairs, kinds)}
    return kinds | {name: network for name, network in networks.items() if network}


def _group(stream: LabelledStream) -> Grouped:
    encode = load_encoder(LANGUAGES[stream.language].encoder).encode
    grouper = Grouper(stream.language, load_matcher(stream.language), encode)
    for start in range(0, len(stream.arrivals), _AT_ONCE):
        grouper.handle_all(stream.arrivals[start : start + _AT_ONCE])
    stories = grouper.stories.values()
    return Grouped(
        stream,
        articles={article.key: article for story in stories for article in story.members},
        stories={article.key: story for story in stories for article in story.members},
    )


def _fit_kinds(grouped: Sequence[Grouped]) -> dict[str, Network]:
    """One for each encoder."""
    meanings, answers = defaultdict(list), defaultdict(list)
    for stream, articles, _ in grouped:
        for key, kind in stream.kinds.items():
            meanings[kinds_name(stream.language)].append(articles[key].features.meaning)
            answers[kinds_name(stream.language)].append([kind == letter for letter in KIND_LETTERS])
    return {name: _fit(np.array(meanings[name], np.float32), answers[name], count=1, penalty=2) for name in meanings}


def _fit_pairs(
    grouped: Sequence[Grouped], pairs_of: Callable[[Grouped], Iterator[Pair]], kinds: Mapping[str, Network]
) -> Network | None:
    signals, answers = [], []
    for one in grouped:
        matcher = load_matcher(one.stream.language)
        matcher = replace(matcher, kinds=kinds.get(kinds_name(one.stream.language), matcher.kinds))
        for ours, theirs, answer in pairs_of(one):
            signals.append(matcher.signals([ours], [theirs])[0, 0])
            answers.append(answer)
    return _fit(np.array(signals), answers) if answers else None


def _labelled_and_random(stream: LabelledStream) -> list[tuple[int, int, int]]:
    """Labelled pairs are all alike in something. Two real articles drawn at random are next to never related."""
    if not stream.is_real:
        return stream.pairs
    chance, keys = random.Random(0), [arrival.key for arrival in stream.arrivals]
    drawn = [chance.sample(keys, 2) for _ in range(int(_RANDOM_SHARE * len(stream.pairs)))]
    return [*stream.pairs, *((one, other, UNRELATED) for one, other in drawn)]


def _article_pairs(grouped: Grouped) -> Iterator[Pair]:
    for one, other, relation in _labelled_and_random(grouped.stream):
        yield grouped.articles[one], grouped.articles[other], relation == ONE_STORY


def _story_pairs(grouped: Grouped) -> Iterator[Pair]:
    """Two stories are as related as their labelled articles. Two articles of one story each stand for a story."""
    if not grouped.stream.is_real:
        return
    sketch = cache(sketch_of)
    for one, other, relation in _labelled_and_random(grouped.stream):
        ours, theirs = grouped.stories[one], grouped.stories[other]
        if ours is theirs:
            ours, theirs = Cluster(one, [grouped.articles[one]]), Cluster(other, [grouped.articles[other]])
        yield sketch(ours), sketch(theirs), relation >= ONE_SAGA


def _fit(signals: Floats, answers: np.typing.ArrayLike, count: int = _NETWORKS, penalty: float = 0.5) -> Network:
    """The mean of a few small networks, laid side by side as one. The scaling of the signals is folded into it."""
    mean, spread = signals.mean(axis=0), signals.std(axis=0) + 0.03
    batch = min(_BATCH, len(signals))
    passes = 1 + _STEPS * batch // len(signals)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = [
            MLPClassifier(
                (_UNITS,), alpha=penalty, batch_size=batch, learning_rate_init=0.002, max_iter=passes, random_state=seed
            ).fit((signals - mean) / spread, np.array(answers))
            for seed in range(count)
        ]
    hidden = np.hstack([one.coefs_[0] for one in fitted]) / spread[:, None]
    return Network(
        hidden=hidden,
        hidden_bias=np.concatenate([one.intercepts_[0] for one in fitted]) - mean @ hidden,
        output=np.vstack([one.coefs_[1] for one in fitted]) / count,
        output_bias=np.mean([one.intercepts_[1] for one in fitted], axis=0),
    )
