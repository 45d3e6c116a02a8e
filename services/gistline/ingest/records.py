"""Records: what every way in hands to validation."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

from gistline.domain.article import Reject
from gistline.ingest.cleaning import one_line
from gistline.ingest.limits import RECORD_CHARACTERS

POLLED_FROM = "_polled_from"
"""The field that the poller adds to each item, as `SITE/FEED`. It stays with a reject, in case that is sent again."""
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_LONGEST_CAUSE = 500


@dataclass(frozen=True, slots=True)
class Record:
    place: str
    fields: Mapping[str, object]


def reject(place: str, cause: str, record: object = "") -> Reject:
    """A reject that is safe to store and print. `record` is the text as it came, or its decoded value."""
    text = record if isinstance(record, str) else json.dumps(record, ensure_ascii=False, default=str)
    kept = _UNSTORABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text) if len(text) <= RECORD_CHARACTERS else ""
    return Reject(place=one_line(place), cause=one_line(cause[:_LONGEST_CAUSE]), record=kept)
