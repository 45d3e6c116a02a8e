"""CSV, as programs write it and as spreadsheets save it."""

import csv
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from gistline.domain.article import Reject
from gistline.ingest.envelopes import TOO_LARGE
from gistline.ingest.fields import fields_named
from gistline.ingest.formats.text_stream import UNDECODED, TextStream
from gistline.ingest.limits import RECORD_CHARACTERS
from gistline.ingest.records import Record, reject

_DELIMITERS = ",;\t|"
LINES_TO_HEADER = 50
_MOST_LINES_AGAIN = 500_000
csv.field_size_limit(max(RECORD_CHARACTERS, csv.field_size_limit()))


def find_header(head: str) -> tuple[int, str] | None:
    """The line number and delimiter of the first row that names our fields."""
    lines = head.split("\n")[:LINES_TO_HEADER]
    marks = [_delimiter(line) for line in lines]
    at = header_among(list(map(_cells, lines, marks)))
    return None if at is None else (at + 1, marks[at])


def header_among(rows: Sequence[list[str]]) -> int | None:
    """The index of the first row that names our fields."""
    lone = None
    for at, row in enumerate(rows):
        named = fields_named(row, loosely=True)
        if len(named) > 1 and named & {"title", "text", "description", "retracted"}:
            return at
        if lone is None and named & {"title", "text"}:  # a header only if there is no better: it may be a sheet's title
            lone = at
    return lone


def _delimiter(line: str) -> str:
    rows = {mark: _cells(line, mark) for mark in _DELIMITERS}
    return max(rows, key=lambda mark: (len(fields_named(rows[mark])), len(rows[mark])))


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.replace("\r", "")], delimiter=delimiter, skipinitialspace=True), [])


def read_csv(stream: TextStream) -> Iterator[Record | Reject]:
    found = find_header(stream.head)
    if not found:
        cause = f"not JSON or a feed, and no CSV header in its first {LINES_TO_HEADER} lines names `title` or `text`"
        yield reject(f"{stream.name}:1", cause)
        return
    header_line, delimiter = found
    rows = _rows(stream, islice(stream.lines(), header_line - 1, None), delimiter)
    header: list[str] = []
    for row in rows:
        if isinstance(row, Reject):
            yield row
            continue
        place, cells, text = row
        if not header:
            header = cells
        elif cells == header or not any(cell.strip() for cell in cells):
            continue
        elif UNDECODED in text:
            yield reject(place, stream.encoding_fault)
        elif any(cell.strip() for cell in cells[len(header) :]) or len(cells) == 1 < len(header) - 1:
            yield reject(place, f"the header has {len(header)} cells, but the row has {len(cells)}", text)
        else:
            yield Record(place, {name: cell for name, cell in zip(header, cells, strict=False) if cell})


def _rows(
    stream: TextStream, lines: Iterator[tuple[int, str | None]], delimiter: str
) -> Iterator[tuple[str, list[str], str] | Reject]:
    """Each row's place, cells and text. A quote left open costs one line: those that it swallowed are read again."""
    again: deque[tuple[int, str | None]] = deque()
    taken: list[tuple[int, str | None]] = []

    def feed() -> Iterator[str]:
        size = 0
        while numbered := again.popleft() if again else next(lines, None):
            taken.append(numbered)
            if numbered[1] is None or (size := size + len(numbered[1])) > RECORD_CHARACTERS:
                raise OverflowError
            yield numbered[1]

    lines_again = 0
    while lines_again < _MOST_LINES_AGAIN:
        taken.clear()
        try:
            cells = next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True), None)
        except (csv.Error, OverflowError) as error:
            lines_again += sum(1 + len(line or "") // 100 for _, line in taken[1:])  # a long line counts as many
            again.extendleft(reversed(taken[1:]))
            cause = f"a quote is left open, or stands undoubled inside a quoted cell ({error})"
            number, line = taken[0]
            yield reject(f"{stream.name}:{number}", cause if isinstance(error, csv.Error) else TOO_LARGE, line or "")
            continue
        if cells is None:
            return
        yield f"{stream.name}:{taken[0][0]}", cells, "".join(line or "" for _, line in taken)
    yield reject(f"{stream.name}:{stream.line}", "too many quotes are left open, so the rest of the file was not read")
