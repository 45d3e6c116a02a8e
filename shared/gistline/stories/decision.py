"""The chances that two articles are of one story, and that two stories are of one saga. See MODEL_CARD.md."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from gistline.domain.arrays import Floats
from gistline.languages import LANGUAGES, is_trained
from gistline.languages.generic import MULTILINGUAL_ENCODER
from gistline.models.networks import Network
from gistline.stories.clusters import ClusterMember
from gistline.stories.features import TRAIT_NUMBERS, Field
from gistline.stories.similarity import FOUND, LEAST, compare

SIGNALS = 71

_ROUTINE = 0
_HOUR = 3600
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
        chances: Floats = expit(self.story.log_odds(signals)[..., 0]) * ~_contradict(signals, _gaps(ours, theirs))
        return chances

    def saga_chances(self, ours: Sequence[ClusterMember], theirs: Sequence[ClusterMember]) -> Floats:
        chances: Floats = expit(self.saga.log_odds(self.signals(ours, theirs))[..., 0])
        return chances

    def is_routine(self, story: ClusterMember) -> bool:
        """Whether a story's sketch is that of a recurring column or a promotion."""
        return bool(
            self._kinds([story])[0, _ROUTINE] > (_ROUTINE_IN_ONE_OUTLET if story.outlet else _ROUTINE_IN_SEVERAL)
        )

    def signals(self, ours: Sequence[ClusterMember], theirs: Sequence[ClusterMember]) -> Floats:
        """A row for each of ours with each of theirs: their likenesses, times, outlets, language and kinds."""
        hours = np.minimum(_gaps(ours, theirs), _LONGEST_GAP)
        outlets = [[bool(one.outlet) and one.outlet == other.outlet for other in theirs] for one in ours]
        our_kinds, their_kinds = self._kinds(ours)[:, None], self._kinds(theirs)
        likenesses = compare([one.features for one in ours], [one.features for one in theirs])
        reading = LANGUAGES[self.language].encoder == MULTILINGUAL_ENCODER, is_trained(self.language)
        circumstances = np.stack(np.broadcast_arrays(np.log1p(hours) / 4, hours / 48, outlets, *reading), axis=2)
        kinds = np.minimum(our_kinds, their_kinds), np.maximum(our_kinds, their_kinds)
        return np.concatenate([likenesses, circumstances, *kinds], axis=2, dtype=np.float32)

    def _kinds(self, members: Sequence[ClusterMember]) -> Floats:
        chances: Floats = expit(self.kinds.log_odds(np.array([one.features.meaning for one in members], np.float32)))
        return chances


def contradicts(one: ClusterMember, other: ClusterMember) -> bool:
    return bool(_contradict(compare([one.features], [other.features]), _gaps([one], [other]))[0, 0])


def _gaps(ours: Sequence[ClusterMember], theirs: Sequence[ClusterMember]) -> NDArray[np.float64]:
    """In hours."""
    gaps: NDArray[np.float64] = np.subtract.outer([one.published for one in ours], [one.published for one in theirs])
    return abs(gaps) / _HOUR


def _contradict(likenesses: Floats, hours: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Reports written to a pattern, as of two earthquakes or two days' markets, are alike in all but the facts."""
    columns = likenesses.transpose(2, 0, 1)
    differ = (columns[LEAST : LEAST + len(Field)] > 0) & (columns[FOUND : FOUND + len(Field)] < _DIFFERENT)
    elsewhere = differ[Field.PLACES] & ((columns[FOUND + Field.NAMES] < _SAME_NAMES) | differ[Field.NUMBERS])
    another_day = differ[Field.DAYS] | (hours > _NEXT_DAY)
    contradict: NDArray[np.bool_] = elsewhere | (
        another_day & differ[Field.NUMBERS] & (columns[LEAST + TRAIT_NUMBERS] > _MANY_NUMBERS)
    )
    return contradict
