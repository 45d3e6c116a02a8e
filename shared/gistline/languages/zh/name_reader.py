"""Names in Chinese. No capitals mark them and jieba often cuts them, so a story's articles are read together."""

import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

import rjieba

from gistline.domain.subject import Kind
from gistline.languages.memo import memo
from gistline.languages.name_table import Entry, read_names
from gistline.languages.naming import NameReader, Passage, Sighting, outermost
from gistline.languages.scripts import simplified, traditional
from gistline.languages.world_places import world_places
from gistline.languages.zh.body_names import bodies_and_places
from gistline.languages.zh.name_words import STREETS, Words, is_word
from gistline.languages.zh.person_names import NAME_DOT, foreign_names, native_names

_CREDITS_AND_WORKS = re.compile(r"(?:记者|编辑|摄影|撰文|责编)[：︰:／/ ]?\w{2,3}|\w{2,3}摄[)）]|《[^》\n]{1,20}》")


@memo
def _key(spelling: str) -> str:
    return simplified(spelling)


class ChineseNames(NameReader):
    opening = 250

    def key(self, spelling: str) -> str:
        return _key(spelling)

    def sightings(self, passages: Sequence[Passage]) -> list[list[Sighting]]:
        texts = ["\n".join(passage) for passage in passages]
        story = "\n".join(_CREDITS_AND_WORKS.sub(lambda match: " " * len(match[0]), simplified(one)) for one in texts)
        tagged = rjieba.tag(story)
        words = dict(zip(accumulate((len(word) for word, _ in tagged), initial=0), tagged, strict=False))
        spans = [(start, end) for start, end in self._known_spans(story) if _is_meant(story, words, start, end)]
        taken = {at for span in spans for at in range(*span)}
        kinds: dict[str, Kind] = dict(bodies_and_places(story, words, self.known))
        kinds |= dict.fromkeys([*foreign_names(story, taken), *native_names(story, words, taken)], "person")
        for name in kinds.keys() - self.known.keys():
            spans += (match.span() for match in re.finditer(re.escape(name), story))

        found: list[list[Sighting]] = [[] for _ in texts]
        written, ends = "\n".join(texts), list(accumulate(len(text) + 1 for text in texts))
        for start, end in outermost(spans):
            found[bisect(ends, start)].append(Sighting(written[start:end], kinds.get(story[start:end])))
        return found

    def short_forms(self, key: str, kind: Kind | None) -> list[str]:
        return NAME_DOT.split(key)[1:][-1:]

    def shown(self, name: str, written: Sequence[str], passages: Sequence[Passage]) -> str:
        """In the story's own script."""
        if written:
            return written[0]
        sample = "".join(passages[0])
        return name if simplified(sample) == sample else traditional(name)

    def _entries(self) -> Iterable[Entry]:
        places = ((kind, list(map(simplified, own))) for kind, own in world_places("zh", "zh_Hant", "zh_Hant_HK"))
        return [*read_names(Path(__file__).with_name("names.txt")), *places]

    def _stands_alone(self, text: str, start: int, end: int) -> bool:
        return not text[end - 1].isascii() or super()._stands_alone(text, start, end)


def _is_meant(story: str, words: Words, start: int, end: int) -> bool:
    """Two characters may meet by chance, as 中国 does in 其中国家."""
    if story[end : end + 1] in {*STREETS, "号"} and not is_word(story[end : end + 2]):
        return False  # A street or a ship has the name.
    starts_word, ends_word = start in words, end in words
    return end - start > 2 or (
        (starts_word or ends_word)
        and (starts_word or not is_word(story[start - 1 : start + 1]))
        and (ends_word or not is_word(story[end - 1 : end + 1]))
    )
