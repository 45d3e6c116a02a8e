"""Whether two sets of articles report one event: a small learned network for the text, and a set term for time."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file, save

from gistline.clusterer.similarity import compare
from gistline.clusterer.stories import Profile, Story
from gistline.meaning import Floats

SHIPPED = Path(__file__).parent / "decision.safetensors"

_DAY = 24 * 3600
_TOGETHER_DAYS = 0.1
_GAP_DAYS = 0.5
_LIFE_DAYS = 3.0
_LENIENCY = {"en": 0.6, "zh": 1.4}
"""Log-odds added for articles published together."""


@dataclass(frozen=True, slots=True, eq=False)
class Network:
    """One hidden layer of rectified units."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def log_odds(self, similarities: Floats) -> Floats:
        odds: Floats = np.maximum(similarities @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        return odds

    def save(self, path: Path) -> None:
        path.write_bytes(save({name: np.ascontiguousarray(array, np.float32) for name, array in asdict(self).items()}))

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**load_file(path))


@cache
def shipped_network() -> Network:
    return Network.load(SHIPPED)


class Judge:
    def __init__(self, language: str, network: Network) -> None:
        self._leniency = _LENIENCY[language]
        self._network = network

    def log_odds(self, story: Story, others: Sequence[Story]) -> list[float]:
        """For each of `others`; above zero, it and `story` are one."""
        one, profiles = story.profile(), [other.profile() for other in others]
        by_text: list[float] = self._network.log_odds(compare(one, profiles)).tolist()
        return [odds + self._leniency - _time_cost(one, other) for odds, other in zip(by_text, profiles, strict=True)]


def _time_cost(one: Profile, other: Profile) -> float:
    """A silence between the two costs a little. Past a story's usual life each day costs more, so that it ends."""
    gap = min(abs(ours - theirs) for ours in one.times for theirs in other.times) / _DAY
    distance = abs(sum(one.times) / len(one.times) - sum(other.times) / len(other.times)) / _DAY
    return math.log1p(max(gap - _TOGETHER_DAYS, 0) / _GAP_DAYS) + max(distance - _LIFE_DAYS, 0)
