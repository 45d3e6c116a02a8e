"""What the extractor hands to the miner."""

from dataclasses import dataclass

from gistline.domain.events import Mention
from gistline.domain.summary import Proposal


@dataclass(frozen=True, slots=True, kw_only=True)
class Extraction:
    keywords: tuple[str, ...]
    proposal: Proposal
    mentions: tuple[Mention, ...]
