"""How common each term is in general news, for TF-IDF and salience."""

import gzip
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

SHIPPED = Path(__file__).parent


@dataclass(frozen=True, slots=True)
class Background:
    documents: int
    frequencies: dict[str, int]
    """The number of documents that hold each term. Terms seen once are left out."""

    def idf(self, term: str) -> float:
        return math.log((self.documents + 1) / self.frequencies.get(term, 1))

    def save(self, path: Path) -> None:
        path.write_bytes(gzip.compress(msgspec.json.encode(self, order="sorted"), mtime=0))


@cache
def background(language: str) -> Background:
    return msgspec.json.decode(gzip.decompress((SHIPPED / f"{language}.json.gz").read_bytes()), type=Background)
