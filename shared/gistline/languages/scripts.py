"""Writing systems. Any article may quote another script, so these hold for text in every language."""

import re
from functools import cache

import opencc

DENSE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
"""Scripts that write a whole syllable or word as one character."""
HAN = re.compile(r"[\u3400-\u9fff]")
COMMAS = ",，、\u060c"
SEMICOLONS = ";；\u061b"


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


def opening(text: str, size: int) -> str:
    """The first `size` bytes of UTF-8, which say about as much in any language."""
    return text[:size].encode()[:size].decode(errors="ignore")
