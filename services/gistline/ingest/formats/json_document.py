"""JSON: one article, a list or an envelope. Lists are read an item at a time, so their length is not limited."""

import re
from collections.abc import Generator, Iterator

from gistline.domain.article import Reject
from gistline.ingest.envelopes import DECODER, ENVELOPES, TOO_LARGE, json_fault, unpack
from gistline.ingest.fields import fields_named
from gistline.ingest.formats.text_stream import UNDECODED, TextStream
from gistline.ingest.limits import RECORD_CHARACTERS
from gistline.ingest.records import Record, reject

_GAP = re.compile(r"[\s,\ufeff\0\x1a]*")
_MEMBER = re.compile(r'"([^"\\\n]{0,200})"\s{0,200}:\s{0,200}')
_LIST_OF_OBJECTS = re.compile(r"\[\s{0,200}\{")
_MOST_FAULTS = 100


class _Stuck(Exception):
    """No way to the next record was found."""


def read_json_document(stream: TextStream) -> Iterator[Record | Reject]:
    return _DocumentScanner(stream).records()


class _DocumentScanner:
    def __init__(self, stream: TextStream) -> None:
        self._stream = stream
        self._text = ""
        self._at = 0
        self._ended = False
        self._faults = 0

    def records(self) -> Iterator[Record | Reject]:
        try:
            while first := self._next():
                if first == "[":
                    yield from self._list(None)
                elif first == "{" and self._opens_envelope():
                    yield from self._envelope()
                else:
                    yield from self._value(self._place(), None)
        except _Stuck:
            return

    def _place(self) -> str:
        return f"{self._stream.name}:{self._stream.line}"

    def _move(self, to: int) -> None:
        self._stream.line += self._text.count("\n", self._at, to)
        self._at = to

    def _next(self) -> str:
        """The next character that counts, with at least a record's worth of text in hand after it."""
        for _ in range(8):
            while not self._ended and len(self._text) - self._at <= RECORD_CHARACTERS:
                more = self._stream.read(RECORD_CHARACTERS // 2)
                start = max(0, self._at - 200)  # keeps the line's indentation
                self._text, self._at, self._ended = self._text[start:] + more, self._at - start, not more
            gap = _GAP.match(self._text, self._at)
            self._move(gap.end() if gap else self._at)
            if self._ended or len(self._text) - self._at > RECORD_CHARACTERS:
                break
        else:
            self._stream.give_up()
            raise _Stuck
        return self._text[self._at : self._at + 1]

    def _opens_envelope(self) -> bool:
        """Whether the object here leads to a list of articles before it has any field of one."""
        at = self._at + 1
        for _ in range(50):
            gap = _GAP.match(self._text, at)
            member = _MEMBER.match(self._text, gap.end() if gap else at)
            if not member or member[1] == "specversion" or fields_named([member[1]]):
                return False
            try:
                if opening := _LIST_OF_OBJECTS.match(self._text, member.end()):
                    if member[1] in ENVELOPES:
                        return True
                    item, _ = DECODER.raw_decode(self._text, opening.end() - 1)
                    return {"title", "text"} <= fields_named(item)
                _, at = DECODER.raw_decode(self._text, member.end())
            except (ValueError, RecursionError):
                return False
        return False

    def _envelope(self) -> Iterator[Record | Reject]:
        self._move(self._at + 1)
        while self._next() != "}":
            member = _MEMBER.match(self._text, self._at)
            if not member:
                yield self._stop("not valid JSON: expecting a name in quotes, or }")
                raise _Stuck
            self._move(member.end())
            if _LIST_OF_OBJECTS.match(self._text, self._at):
                yield from self._list(None if member[1] in ENVELOPES else member[1])
            else:
                yield from self._decode(self._place())
        self._move(self._at + 1)

    def _list(self, publisher: str | None) -> Iterator[Record | Reject]:
        self._move(self._at + 1)
        number = 0
        while (first := self._next()) != "]":
            if not first:
                yield self._stop("not valid JSON: the file ends inside a list")
                raise _Stuck
            number += 1
            yield from self._value(f"{self._place()} item {number}", publisher)
        self._move(self._at + 1)

    def _value(self, place: str, publisher: str | None) -> Iterator[Record | Reject]:
        decoded = yield from self._decode(place)
        if decoded and UNDECODED in decoded[1]:
            yield reject(place, self._stream.encoding_fault)
        elif decoded:
            yield from unpack(decoded[0], place, decoded[1], publisher)

    def _decode(self, place: str) -> Generator[Reject, None, tuple[object, str] | None]:
        """The value here and its text. A broken one is skipped, as far as the file's indentation shows its end."""
        start = self._at
        try:
            value, end = DECODER.raw_decode(self._text, start)
        except (ValueError, RecursionError) as error:
            cause = json_fault(error, start=start)
        else:
            self._move(end)
            if end - start <= RECORD_CHARACTERS:
                return value, self._text[start:end]
            yield reject(place, TOO_LARGE)
            return None
        self._faults += 1
        before = self._text[max(0, start - 200) : start].rpartition("\n")[2]
        following = self._way_on(before, start)
        if following < 0 or self._faults >= _MOST_FAULTS:
            yield self._stop(cause if self._ended or following >= 0 else f"{cause}, or {TOO_LARGE}", place)
            raise _Stuck
        self._move(following)
        yield reject(place, cause, self._text[start:following].rstrip(", \n"))
        return None

    def _way_on(self, indentation: str, start: int) -> int:
        """Where the next line opens a value at this indentation, or closes the list; -1 if there is none."""
        if indentation.strip():
            return -1
        pattern = rf"\n(?:{indentation}[{{\[]|[ \t]{{0,{max(0, len(indentation) - 1)}}}\])"
        found = re.compile(pattern).search(self._text, start)
        return found.start() if found else -1

    def _stop(self, cause: str, place: str | None = None) -> Reject:
        rest = self._text[self._at :] if self._ended else ""
        return reject(place or self._place(), f"{cause}; nothing after it was read", rest)
