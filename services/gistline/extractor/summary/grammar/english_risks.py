"""How likely a cut or a phrase is to read badly: a logistic regression over its signs, such as "opens amid"."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import msgspec

Weigh = Callable[[Iterable[str]], float]

SHIPPED = Path(__file__).with_suffix(".json")
_COST = 0.5
"""The risk of a phrase is about this share of the chance that it is broken or misleading."""


@cache
def _weights() -> dict[str, float]:
    return msgspec.json.decode(SHIPPED.read_bytes(), type=dict[str, float])


def risk_of(signs: Iterable[str]) -> float:
    """The risks of a phrase's cuts add up, since each is the logarithm of a chance that all goes well."""
    weights = _weights()
    return _COST * math.log1p(math.exp(sum(weights.get(sign, 0.0) for sign in signs)))


def flagged(prefix: str, **facts: object) -> list[str]:
    """A sign for each fact that holds."""
    return [prefix + name for name, holds in facts.items() if holds]
