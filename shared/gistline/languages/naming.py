"""How names are found in text. A pack overrides what it can do better.

As it stands, it reads a language with no pack: it finds well-known names, and people with a common given name.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gistline.domain.subject import Kind, SpeltEntity
from gistline.languages.memo import memo
from gistline.languages.name_table import GIVEN_NAMES, LATIN_NAMES, Entry, name_table, read_names
from gistline.languages.scripts import DENSE
from gistline.languages.world_places import world_places

_UNSAID = re.compile(r"[.\u0300-\u036f]")
_PART = re.compile(r"[ -](\w)")
_CAPITALISED = r"[A-ZÀ-ÖØ-ÞĀ-Ž][^\W\dA-Z]+(?:-[A-ZÀ-ÖØ-Þ][^\W\dA-Z]+)?"
_TWO_CAPITALISED = re.compile(rf"(?<![\w-])(?=({_CAPITALISED}) ({_CAPITALISED})(?![\w-]))")
_WORD_START = re.compile(rf"\b\w|{DENSE.pattern}")
_INSIDE_WORD = re.compile(r"(?![\u3040-\u9fff])\w(?![\u3040-\ud7af])\w|[\u30a1-\u30ff]{2}")


class Passage(NamedTuple):
    title: str
    opening: str


class Sighting(NamedTuple):
    spelling: str
    kind: Kind | None = None
    """What its own words or its neighbours show it to be."""
    context: str = ""
    """The words around it, if a model could tell its kind from them."""


@memo
def _plain(spelling: str) -> str:
    plain = unicodedata.normalize("NFC", _UNSAID.sub("", unicodedata.normalize("NFD", spelling))).replace("’", "'")
    return _PART.sub(lambda match: f" {match[1].upper()}", plain)


def outermost(spans: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """In order. Of those that overlap, the first is kept, and then the longest."""
    reached = 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= reached:
            yield start, (reached := end)


def _full_names(text: str) -> Iterator[tuple[int, int]]:
    for pair in _TWO_CAPITALISED.finditer(text):
        if pair[1].partition("-")[0] in GIVEN_NAMES and pair[2] not in GIVEN_NAMES:
            yield pair.start(), pair.end(2)


class NameReader:
    opening = 500
    """Characters of an article's text that are read."""

    def __init__(self, code: str) -> None:
        self.code = code

    def key(self, spelling: str) -> str:
        """The same for spellings that differ only in accents, full stops, hyphens or script. "WHO" is not "Who"."""
        return _plain(spelling)

    @cached_property
    def known(self) -> dict[str, SpeltEntity | None]:
        """By key. None for what looks like a name, and is no entity."""
        return name_table(self._entries(), self.key)

    def sightings(self, passages: Sequence[Passage]) -> list[list[Sighting]]:
        """What may be names in each of a story's articles, in order."""
        found = []
        for text in map("\n".join, passages):
            kinds: dict[tuple[int, int], Kind | None] = dict.fromkeys(self._known_spans(text))
            kinds.update(dict.fromkeys(_full_names(text), "person"))
            found.append([Sighting(text[start:end], kinds[start, end]) for start, end in outermost(kinds)])
        return found

    def guess(self, sightings: Sequence[Sighting]) -> list[Kind | None]:
        """A model's view of each. It is slow, and faster for many at once."""
        return [None] * len(sightings)

    def short_forms(self, key: str, kind: Kind | None) -> list[str]:
        """What an article may call it after the first time."""
        return key.split()[1:][-1:] if kind == "person" else []

    def shown(self, name: str, written: Sequence[str], passages: Sequence[Passage]) -> str:
        """A well-known name as a story shows it. `written` are its articles' spellings with the same key."""
        return name

    def _entries(self) -> Iterable[Entry]:
        return [*world_places(self.code), *read_names(LATIN_NAMES)]

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        """By their first two characters, the longest first."""
        found = defaultdict(list)
        for spelling in sorted({one for _, own in self._entries() for one in own}, key=len, reverse=True):
            found[spelling[:2]].append(spelling)
        return dict(found)

    def _known_spans(self, text: str) -> Iterator[tuple[int, int]]:
        end = 0
        for start in map(re.Match.start, _WORD_START.finditer(text)):
            for spelling in self._spellings.get(text[start : start + 2], ()) if start >= end else ():
                if text.startswith(spelling, start) and self._stands_alone(text, start, start + len(spelling)):
                    yield start, (end := start + len(spelling))
                    break

    def _stands_alone(self, text: str, start: int, end: int) -> bool:
        return not (_INSIDE_WORD.match(text, end - 1) or (start and _INSIDE_WORD.match(text, start - 1)))
