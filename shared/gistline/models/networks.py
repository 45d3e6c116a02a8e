"""The small networks that run on NumPy alone."""

from dataclasses import dataclass

import numpy as np

from gistline.domain.arrays import Floats


@dataclass(frozen=True, slots=True, eq=False)
class Network:
    """One hidden layer of rectified units."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def log_odds(self, signals: Floats) -> Floats:
        odds: Floats = np.maximum(signals @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        return odds
