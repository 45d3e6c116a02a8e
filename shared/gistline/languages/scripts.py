"""Writing systems. Any article may quote another script, so these hold for text in every language."""

import re
from functools import cache

import opencc

DENSE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
"""Scripts that write a whole syllable or word as one character."""
HAN = re.compile(r"[\u3400-\u9fff]")
COMMAS = ",，、\u060c"
SEMICOLONS = ";；\u061b"
_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_WIDE_MARKS = re.compile(rb"\xe2\x80.|\xe3\x80.|\xef\xbc[\x80-\x8f\x9a-\x9f]|\xc2\xa0")


@cache
def _converter(direction: str = "t2s") -> opencc.OpenCC:
    return opencc.OpenCC(direction)


def simplified(text: str) -> str:
    """`text` in Simplified characters, one for one, so that offsets hold in both."""
    converted: str = _converter().convert(text)
    return converted if len(converted) == len(text) else text


def traditional(text: str) -> str:
    converted: str = _converter("s2hk").convert(text)
    return converted


def plain(text: str) -> str:
    """`text` in lower case and Simplified script, with straight apostrophes. Offsets hold in both."""
    lowered = (simplified(text) if HAN.search(text) else text).replace("’", "'").lower()
    return lowered if len(lowered) == len(text) else text


def letter_bytes(text: str) -> bytes:
    """The UTF-8 of `text` in Simplified script, with ASCII in lower case, and without spaces and common marks."""
    text = simplified(text) if HAN.search(text) else text
    return _WIDE_MARKS.sub(b"", text.encode().lower().translate(None, _ASCII_MARKS))


def opening(text: str, size: int) -> str:
    """The first `size` bytes of UTF-8, which say about as much in any language."""
    return text[:size].encode()[:size].decode(errors="ignore")
