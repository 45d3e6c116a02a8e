"""JSON Lines."""

from collections.abc import Iterator

from gistline.domain.article import Reject
from gistline.ingest.envelopes import TOO_LARGE, decode
from gistline.ingest.formats.text_stream import UNDECODED, TextStream
from gistline.ingest.records import Record, reject


def read_json_lines(stream: TextStream) -> Iterator[Record | Reject]:
    for number, line in stream.lines():
        place = f"{stream.name}:{number}"
        if line is None:
            yield reject(place, TOO_LARGE)
        elif UNDECODED in line:
            yield reject(place, stream.encoding_fault)
        elif text := line.strip(" \t\n\0\x1a\x1e\xa0"):  # padding, DOS's end mark, JSON-seq's separator
            yield from decode(text, place)
