"""Terms and passages as numbers that are the same in every process, since they are stored."""

import hashlib
import zlib
from collections.abc import Iterable


def hashed(texts: Iterable[str]) -> list[int]:
    return list(map(zlib.crc32, map(str.encode, texts)))


def long_hash(text: str) -> int:
    """Of 48 bits, and signed. Among millions of passages, 32 bits would take one in a thousand for another."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=6).digest(), signed=True)
