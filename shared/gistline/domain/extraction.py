"""What the extractor hands to the miner."""

from dataclasses import dataclass, field

from gistline.domain.events import Mention
from gistline.domain.subject import Subject
from gistline.domain.summary import Proposal


@dataclass(frozen=True, slots=True, kw_only=True)
class Extraction:
    keywords: tuple[str, ...]
    proposal: Proposal
    mentions: tuple[Mention, ...]
    subject: Subject = field(default_factory=Subject)
