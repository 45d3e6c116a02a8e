"""The organisations and places that a Chinese story names: a proper noun with a word such as 大学 or 县 at its end."""

import re
from collections.abc import Container, Iterator

import rjieba

from gistline.domain.subject import Kind
from gistline.languages.zh.name_words import FOREIGN_SOUND, NAME_CHARACTER, Words
from gistline.lexicon.usage import usage

_ENDINGS: dict[Kind, re.Pattern[str]] = {
    "organisation": re.compile(
        "(?:公司|集团|银行|大学|学院|中学|小学|医院|法院|航空|协会|公会|基金会|委员会|证券|电讯|汽车)$"
    ),
    "place": re.compile("(?:[省市县州镇村岛邨苑]|海峡|大桥|公路|隧道|机场|口岸|公园)$"),
}
_NAMED_AFTER_PLACES = ("大学", "医院", "法院", "大桥", "公路", "隧道")
"""After a well-known name, the other endings describe, as in 德国公司."""
_ESTATE = re.compile(f"(?:(?![屋公该本条个同各全])(?:{NAME_CHARACTER})){{2}}[邨苑]")
_INSIDE_FOREIGN_NAME = re.compile(f"(?<={FOREIGN_SOUND}){FOREIGN_SOUND}{{2}}")
_PROPER = ("nr", "ns", "nt", "nz")


def bodies_and_places(story: str, words: Words, known: Container[str]) -> Iterator[tuple[str, Kind]]:
    yield from ((name, "place") for name in _estates(story, known))
    for start, (word, tag) in words.items():
        if tag.startswith(_PROPER) and re.match(NAME_CHARACTER, word) and not _INSIDE_FOREIGN_NAME.match(story, start):
            for name in (word, word + words.get(start + len(word), ("", ""))[0]):
                yield from ((name, kind) for kind in _ENDINGS if _is_of_kind(name, word, kind, known))


def _is_of_kind(name: str, first_word: str, kind: Kind, known: Container[str]) -> bool:
    ending = _ENDINGS[kind].search(name)
    if not ending or len(stem := name[: ending.start()]) < 2 or first_word not in (name, stem):
        return False
    if stem in known:
        return ending[0] in _NAMED_AFTER_PLACES
    tags = [tag for _, tag in rjieba.tag(stem)]
    return stem not in usage("zh").words or (len(tags) == 1 and tags[0].startswith(_PROPER) and tags != ["ns"])


def _estates(story: str, known: Container[str]) -> Iterator[str]:
    """Hong Kong's, of three characters. A fourth that always stands before them belongs, unless it ends a district."""
    for name in set(_ESTATE.findall(story)):
        if len(before := re.findall(f"(?s)(.?){name}", story)) > 1:
            start = story.find(name)
            follows_district = any(story[max(start - size, 0) : start] in known for size in (2, 3))
            is_longer = len(set(before)) == 1 and re.match(NAME_CHARACTER, before[0]) and not follows_district
            yield before[0] + name if is_longer else name
