"""Whether a summary says what its articles say. The extractor and the summarizer share this gate."""

from gistline.faithfulness.gate import Source, fallback, present_tenses, standing, supported
from gistline.faithfulness.tolls import Tolls

__all__ = ["Source", "Tolls", "fallback", "present_tenses", "standing", "supported"]
