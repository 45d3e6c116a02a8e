"""An article as it reaches the clusterer."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Arrival:
    """A new article, or, if its key was seen before, a correction or a retraction."""

    position: int
    """Its place in the order of arrival."""
    key: int
    title: str
    text: str
    outlet: str
    published: float
    """Seconds since the epoch, as is `arrived`."""
    arrived: float
    withdrawn: bool = False
    """Retracted, corrected into another language, or from a blocked source."""
