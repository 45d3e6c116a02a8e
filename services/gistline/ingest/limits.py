"""Limits of size and nesting. What is past one is refused."""

RECORD_CHARACTERS = 8_000_000
"""One JSON record, CSV row or message."""
FEED_CHARACTERS = 16_000_000
FEED_TAGS = 100_000
UNPACKED_BYTES = 1_000_000_000
"""A workbook's parts, one row group of Parquet, or the copy that is made of either when it is gzipped or piped."""
WORKBOOK_RATIO = 100
"""How many times its own size a workbook may unpack to. Real ones reach about 20."""
WORKBOOK_CELLS = 20_000_000
PARQUET_ROWS = 50_000_000
NESTING = 32
HTML_TAGS = 20_000
FIELD_CHARACTERS = {
    "id": 4_000,
    "title": 4_000,
    "text": 2_000_000,
    "description": 2_000_000,
    "url": 8_000,
    "source": 8_000,
    "group": 4_000,
    "language": 100,
    "published_at": 100,
    "updated_at": 100,
    "retracted": 100,
}
PACKED_RECORDS = 10_000
"""Articles in one line of JSON Lines, or in one message."""
CALL_RECORDS = 1_000
"""Articles or retractions in one gRPC call."""

# Past these, only the tag, image, name or field is left out.
TAGS = 32
TAG_CHARACTERS = 100
IMAGE_CHARACTERS = 2_000
AUTHOR_CHARACTERS = 300
EXTRA_FIELDS = 32
EXTRA_NAME_CHARACTERS = 64
EXTRA_VALUE_CHARACTERS = 1_000
"""As JSON."""
EXTRA_CHARACTERS = 4_000


class Refused(Exception):
    """A record cannot be accepted. The message is the cause."""
