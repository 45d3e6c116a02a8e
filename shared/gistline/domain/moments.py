"""Times that a reader types."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from gistline.domain.errors import GistlineError


def parse_moment(text: str, timezone: str) -> datetime:
    """An ISO 8601 date or time, taken to be in `timezone` unless it names its own."""
    try:
        moment = datetime.fromisoformat(text.strip())
        moment = (moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(timezone))).astimezone(UTC)
        if not 1000 <= moment.year <= 9000:
            raise ValueError
    except (ValueError, OverflowError):
        raise GistlineError(f"{text[:40]!r} is not a time. Write it as 2026-03-01 or 2026-03-01T12:00Z.") from None
    return moment
