"""The one reader of numbers and tolls, for summaries and chains. The words of each language are in its pack."""

from gistline.figures.counts import Figure, figures, toll_counts, tolls
from gistline.figures.latest import current
from gistline.languages.numbers import TollKind

__all__ = ["Figure", "TollKind", "current", "figures", "toll_counts", "tolls"]
