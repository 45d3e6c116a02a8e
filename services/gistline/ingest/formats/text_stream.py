"""A file's text, gzipped or not, read in bounded pieces."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gistline.domain.errors import GistlineError
from gistline.ingest.limits import RECORD_CHARACTERS

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

UNDECODED = "\udcff"
"""Stands in the text for bytes that its encoding does not allow, so that only their record is lost."""
codecs.register_error("gistline.mark", lambda error: (UNDECODED, error.end))

_HEAD_BYTES = 1 << 16
_LONGEST_GAP = 8 * RECORD_CHARACTERS
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,100}encoding=["']([\w-]{1,30})""")


class _Bytes(io.RawIOBase):
    """Ends at the first fault and remembers it, so that all that came before is read."""

    def __init__(self, file: io.BufferedReader) -> None:
        self.gzipped = file.peek(2).startswith(b"\x1f\x8b")
        self._file = gzip.GzipFile(fileobj=file) if self.gzipped else file
        self.fault: str | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view, size = memoryview(buffer), 0
        try:
            while not self.fault and size < len(view) and (piece := self._file.read1(len(view) - size)):
                view[size : size + len(piece)] = piece
                size += len(piece)
        except EOFError:
            self.fault = "the gzip file is truncated here"
        except (gzip.BadGzipFile, zlib.error) as error:
            self.fault = f"the gzip file is damaged ({error})"
        except OSError as error:
            self.fault = f"cannot read further ({error.strerror})"
        return size


class ByteStream:
    """A file's bytes, unpacked if it is gzipped."""

    def __init__(self, name: str, file: io.BufferedReader) -> None:
        self.name = name
        self._raw = _Bytes(file)
        self.plain_file = file if file.seekable() and not self._raw.gzipped else None
        self.bytes = io.BufferedReader(self._raw, _HEAD_BYTES)
        self.head = self.bytes.peek(_HEAD_BYTES)

    @property
    def fault(self) -> str | None:
        """Why the bytes ended before the file did."""
        return self._raw.fault

    def stop(self, fault: str) -> None:
        self._raw.fault = fault


class TextStream:
    def __init__(self, source: ByteStream, encoding: str) -> None:
        """Raises when `encoding` is plainly wrong for the file, rather than reject each of its records."""
        self.name = name = source.name
        self.line = 1
        """The number of the line being read."""
        self._source, head = source, source.head
        if encoding == "utf-8" and (declared := _DECLARED.match(head)):
            encoding = declared[1].decode()
        self.encoding_fault = f"not {encoding.upper()} text; name its encoding with --encoding, such as gb18030"
        try:
            self._text = io.TextIOWrapper(source.bytes, encoding, "gistline.mark")
            decoder = codecs.getincrementaldecoder(encoding)("gistline.mark")
            self.head: str = decoder.decode(head).lstrip("\ufeff")
        except LookupError:
            raise GistlineError(f"{name}: {encoding} is not a known encoding. Name one with --encoding.") from None
        except UnicodeError:
            raise GistlineError(f"{name} is {self.encoding_fault}.") from None
        lines = [line for line in self.head.split("\n") if line.strip()]
        if self.head.startswith(UNDECODED * 2) or sum(UNDECODED in line for line in lines) > len(lines) / 2:
            raise GistlineError(f"{name} is {self.encoding_fault}, utf-16 or cp1252. Unpack any archive but gzip.")

    @property
    def fault(self) -> str | None:
        """Why the text ended before the file did."""
        return self._source.fault

    def give_up(self) -> None:
        self._source.stop("too long a stretch holds no record, so the rest of the file was not read")

    def read(self, characters: int) -> str:
        return self._text.read(characters)

    def lines(self) -> Iterator[tuple[int, str | None]]:
        """Each line with its number; None for one past the limit of size."""
        gap = 0
        while line := self._text.readline(RECORD_CHARACTERS + 1):
            if len(line) > RECORD_CHARACTERS and not line.endswith("\n"):
                yield self.line, None
                while line and not line.endswith("\n") and gap <= _LONGEST_GAP:
                    gap += len(line)
                    line = self._text.readline(RECORD_CHARACTERS)
            elif self.fault and not line.endswith("\n"):
                return
            else:
                gap = gap + len(line) + 64 if line.isspace() else 0  # a line costs as much as 64 characters to skip
                yield self.line, line.lstrip("\ufeff")
            if gap > _LONGEST_GAP:
                self.give_up()
                return
            self.line += 1
