"""What a reader narrows a list or the change feed by."""

from dataclasses import dataclass
from datetime import datetime

from gistline.domain.errors import GistlineError


@dataclass(frozen=True, slots=True, kw_only=True)
class Filters:
    """A story must pass all that are given."""

    language: str | None = None
    section: str | None = None
    tag: str | None = None
    entity: str | None = None
    source: str | None = None
    since: datetime | None = None
    """It was still being reported at or after this."""
    until: datetime | None = None
    """It began before this."""

    def __post_init__(self) -> None:
        if self.since and self.until and self.since >= self.until:
            raise GistlineError("`since` must be earlier than `until`.")


NO_FILTERS = Filters()
