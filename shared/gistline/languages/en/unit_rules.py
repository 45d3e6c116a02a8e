"""English sentences as the shortener reads them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from gistline.languages import LANGUAGES, pieces
from gistline.languages.syntax import Span
from gistline.languages.units import UnitRules, Units

_MARK = r"""[,;:?!"“”‘’'()\[\]]"""
_UNIT = re.compile(rf"—|--+|\.$|{_MARK}|[^\s—]+?(?=(?:{_MARK}|\.(?={_MARK}*$))*(?:\s|—|--|$))")
_CLOSES_UP = ",;:?!.”)]"
_NAME = re.compile(r"(?:\b[A-Z][a-z]+ )+([A-Z][a-z]+)\b")


class EnglishUnits(UnitRules):
    joiners = ("and", "on", "'s", "in", "of", "for", "with", "over", "at")

    def split(self, text: str) -> Iterator[tuple[Span, int]]:
        """Words, each of size 1, and the marks around them, which count only if they stand between spaces."""
        for unit in _UNIT.finditer(text):
            alone = text[unit.start() - 1 : unit.end() + 1] == f" {unit[0]} "
            yield unit.span(), int(alone or pieces.is_word(unit[0]))

    def gap(self, units: Units, spelled: str, before: int, after: int) -> str:
        (start, stop), (next_start, _) = units.spans[before], units.spans[after]
        opens = not units.sizes[before] and not units.text[start - 1 : start].strip() and units.text[stop] != " "
        closes = not units.sizes[after] and units.text[next_start - 1] != " "
        return "" if opens or closes or units.text[next_start] in _CLOSES_UP else " "

    def link(self, source: str, word: str, link: str) -> str:
        if link != "'s":
            return super().link(source, word, link)
        return word + ("’" if "’" in source else "'") + ("" if word.endswith("s") else "s")

    def atoms(self, word: str) -> Sequence[str]:
        """A possessive is a part of its own, since a topic may add one."""
        return [word[:-2], "'s"] if len(word) > 2 and word.endswith("'s") else super().atoms(word)

    def splits_a_word(self, units: Units, kept: Sequence[int]) -> bool:
        """Whether a name loses its last word. "Ivor Dunn" may become "Dunn", but "Ash Wednesday" not "Ash"."""
        starts = {units.spans[index][0] for index in kept}
        return any(
            name.start(1) not in starts and any(name.start() <= start < name.start(1) for start in starts)
            for name in _names(units.text)
        )


@lru_cache(maxsize=256)
def _names(text: str) -> tuple[re.Match[str], ...]:
    """The first word has a capital whatever it is."""
    return tuple(_NAME.finditer(LANGUAGES["en"].sentence_case(text, ""), 1))
