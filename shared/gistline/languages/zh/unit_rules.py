"""Chinese sentences as the shortener reads them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import rjieba

from gistline.languages import pieces
from gistline.languages.length import HALF_CHARACTERS
from gistline.languages.scripts import HAN, simplified, traditional
from gistline.languages.syntax import Span
from gistline.languages.units import UnitRules, Units
from gistline.lexicon.usage import usage


class ChineseUnits(UnitRules):
    joiners = ("与", "谈", "的")
    endings = ("案", "事件", "意外", "争议")
    reads_labels = True

    def split(self, text: str) -> Iterator[tuple[Span, int]]:
        """Words, marks and spaces, measured in half characters."""
        end = 0
        for start, stop in pieces.spans("zh", text):
            if start > end:
                yield (end, start), 1
            yield (start, stop), HALF_CHARACTERS.width(text[start:stop])
            end = stop

    def gap(self, units: Units, spelled: str, before: int, after: int) -> str:
        """Nothing, unless two numbers or Latin words would run together."""
        ends = spelled[-1] + units.text[units.spans[after][0]]
        return " " if ends.isascii() and ends.isalnum() else ""

    def link(self, source: str, word: str, link: str) -> str:
        return word + (link if simplified(source) == source else traditional(link))

    def splits_a_word(self, units: Units, kept: Sequence[int]) -> bool:
        """jieba can cut wrongly. A name may go on, and a lone character may make a known word with its neighbour."""
        if _doubtful_name_ends(units.plain) & {edge for run in units.runs(kept) for edge in run}:
            return True
        lowered, spans = units.plain, {units.spans[index] for index in kept}
        pairs = (
            lowered[max(edge - 1, 0) : edge + 1]
            for start, stop in units.runs(kept)
            for edge, character in ((start, (start, start + 1)), (stop, (stop - 1, stop)))
            if character in spans
        )
        return any(len(HAN.findall(pair)) == 2 and pair in usage(units.language).words for pair in pairs)

    def atoms(self, word: str) -> Sequence[str]:
        """Characters, since jieba may cut the target and the source differently."""
        return super().atoms(word) if word[0] < "\u3000" and word[-1] < "\u3000" else list(word)


@lru_cache(maxsize=256)
def _doubtful_name_ends(text: str) -> frozenset[int]:
    """Most names have three characters, and jieba often takes the first two for the whole."""
    ends, end = set(), 0
    for (piece, tag), (following, _) in pairwise(rjieba.tag(text)):
        end += len(piece)
        is_word = len(following) > 1 and following in usage("zh").words
        if tag.startswith("nr") and len(piece) == 2 and HAN.match(following) and not is_word:
            ends.add(end)
    return frozenset(ends)
