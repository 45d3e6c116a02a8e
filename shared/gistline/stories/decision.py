"""The chances that two articles are of one story, and that two stories are of one saga. See MODEL_CARD.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from gistline.domain.arrays import Floats
from gistline.languages import LANGUAGES, is_trained
from gistline.languages.generic import MULTILINGUAL_ENCODER
from gistline.models.networks import Network
from gistline.stories.clusters import ClusterMember
from gistline.stories.compiled import compiled
from gistline.stories.features import DAYS, DIMENSIONS, NAMES, NUMBERS, PLACES, TRAIT_NUMBERS
from gistline.stories.similarity import FOUND, LEAST, LIKENESSES, compare

LOG_HOURS, _HOURS, _SAME_OUTLET, _MULTILINGUAL, _TRAINED, _KINDS = range(LIKENESSES, LIKENESSES + 6)
"""The signals that follow the likenesses. The last four are the lesser and the greater chance of each kind."""
SIGNALS = _KINDS + 4

_ROUTINE = 0
_HOUR, _HOURS_UNIT = 3600, 48
_DIFFERENT = 0.25
"""Two sides differ in a field if neither mentions this share of what the other has in it."""
_SAME_NAMES = 0.4
_MANY_NUMBERS = 3.5 / 8
_NEXT_DAY = 17  # hours
_LONGEST_GAP = 120
"""In hours. The labels hold few pairs that are further apart."""
_ROUTINE_IN_ONE_OUTLET, _ROUTINE_IN_SEVERAL = 0.7, 0.8
"""What several outlets report is seldom routine, and it is a worse fault to hide it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Matcher:
    language: str
    kinds: Network
    """From an article's meaning, the log-odds that it is routine, and that it is a round-up."""
    story: Network
    saga: Network

    def story_chances(self, ours: Sequence[ClusterMember], theirs: Sequence[ClusterMember]) -> Floats:
        signals = self.signals(ours, theirs)
        chances = _chances(self.story, signals)
        _rule_out(signals, chances)
        return chances

    def saga_chances(self, ours: Sequence[ClusterMember], theirs: Sequence[ClusterMember]) -> Floats:
        return _chances(self.saga, self.signals(ours, theirs))

    def are_routine(self, stories: Sequence[ClusterMember]) -> list[bool]:
        """For each story's sketch, whether it is that of a recurring column or a promotion."""
        meanings = np.array([one.features.meaning for one in stories], np.float32).reshape(-1, DIMENSIONS)
        bars = [_ROUTINE_IN_ONE_OUTLET if one.outlet else _ROUTINE_IN_SEVERAL for one in stories]
        routine: list[bool] = (expit(self.kinds.log_odds(meanings))[:, _ROUTINE] > bars).tolist()
        return routine

    def signals(self, ours: Sequence[ClusterMember], theirs: Sequence[ClusterMember]) -> Floats:
        """A row for each of ours with each of theirs: their likenesses, times, outlets, language and kinds."""
        members, signals = [*ours, *theirs], np.empty((len(ours), len(theirs), SIGNALS), np.float32)
        meanings = compare([one.features for one in members], signals)
        _add_circumstances(
            signals,
            np.array([one.published for one in members], np.float64),
            np.array([hash(one.outlet) if one.outlet else 0 for one in members], np.int64),
            self.kinds.log_odds(meanings),
            *_how_read(self.language),
        )
        return signals

    def contradicts(self, one: ClusterMember, other: ClusterMember) -> bool:
        chances = np.ones((1, 1), np.float32)
        _rule_out(self.signals([one], [other]), chances)
        return not chances[0, 0]


@cache
def _how_read(language: str) -> tuple[bool, bool]:
    return LANGUAGES[language].encoder == MULTILINGUAL_ENCODER, is_trained(language)


def _chances(network: Network, signals: Floats) -> Floats:
    chances: Floats = expit(network.log_odds(signals.reshape(-1, SIGNALS))).astype(np.float32, copy=False)
    return chances.reshape(signals.shape[:2])


@compiled("float32[][][], float64[], int64[], float32[][], boolean, boolean")
def _add_circumstances(
    signals: Floats,
    published: NDArray[np.float64],
    outlets: NDArray[np.int64],
    kinds: Floats,
    multilingual: bool,
    trained: bool,
) -> None:
    """The arrays hold ours and then theirs. `kinds` are log-odds, and become chances."""
    for member in range(len(kinds)):
        for kind in range(2):
            kinds[member, kind] = 1 / (1 + np.exp(-kinds[member, kind]))
    for one in range(len(signals)):
        for other in range(len(signals), len(published)):
            row = signals[one, other - len(signals)]
            hours = min(abs(published[one] - published[other]) / _HOUR, _LONGEST_GAP)
            row[LOG_HOURS], row[_HOURS] = np.log1p(np.float32(hours)) / 4, hours / _HOURS_UNIT
            row[_SAME_OUTLET] = outlets[one] != 0 and outlets[one] == outlets[other]
            row[_MULTILINGUAL], row[_TRAINED] = multilingual, trained
            for kind in range(2):
                row[_KINDS + kind] = min(kinds[one, kind], kinds[other, kind])
                row[_KINDS + 2 + kind] = max(kinds[one, kind], kinds[other, kind])


@compiled()
def _differ(row: Floats, field: int) -> bool:
    return bool(row[LEAST + field] > 0 and row[FOUND + field] < _DIFFERENT)


@compiled("float32[][][], float32[][]")
def _rule_out(signals: Floats, chances: Floats) -> None:
    """Reports written to a pattern, as of two earthquakes or two days' markets, are alike in all but the facts."""
    for one in range(chances.shape[0]):
        for other in range(chances.shape[1]):
            row = signals[one, other]
            elsewhere = _differ(row, PLACES) and (row[FOUND + NAMES] < _SAME_NAMES or _differ(row, NUMBERS))
            another_day = _differ(row, DAYS) or row[_HOURS] > np.float32(_NEXT_DAY / _HOURS_UNIT)
            if elsewhere or (another_day and _differ(row, NUMBERS) and row[LEAST + TRAIT_NUMBERS] > _MANY_NUMBERS):
                chances[one, other] = 0
