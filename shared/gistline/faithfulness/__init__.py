"""Whether a summary says what its articles say. The extractor and the summarizer share this gate."""

from gistline.faithfulness.gate import Source, fallback, standing, supported
from gistline.faithfulness.tolls import Tolls

__all__ = ["Source", "Tolls", "fallback", "standing", "supported"]
