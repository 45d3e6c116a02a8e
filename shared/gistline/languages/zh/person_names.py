"""The people that a Chinese story names. `story` is the openings of all its articles, in Simplified characters."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from gistline.languages.zh.name_words import (
    FOREIGN_SOUND,
    NAME_CHARACTER,
    ROLE,
    STREETS,
    SURNAME,
    Words,
    is_rare_word,
    is_word,
)
from gistline.lexicon.usage import usage

NAME_DOT = re.compile("[·•‧．]")
_AFTER_ROLE = re.compile(f"{ROLE}$")
_SPEAKING = re.compile(
    "表示|[说称指：]|认为|强调|透露|回应|坦言|形容|解释|出席|[今昨]日|日前|早前| ?[（(](?:[A-Z]|\\d+岁)"
)
_NATIVE_NAME = re.compile(f"(?=({SURNAME}{NAME_CHARACTER})({NAME_CHARACTER})?)")
_FOREIGN_NAME = re.compile(f"{ROLE}(?=({FOREIGN_SOUND}{{2,}}(?:{NAME_DOT.pattern}{FOREIGN_SOUND}+)*))")


def native_names(story: str, words: Words, taken: set[int]) -> set[str]:
    """A surname and a given name. `taken` are the offsets that well-known names cover."""
    signs = defaultdict[str, set[str]](set)
    for match in _NATIVE_NAME.finditer(story):
        start = match.start()
        if start in taken or (start not in words and not _follows_role(story, start)):
            continue
        for name in {match[1], match[1] + (match[2] or "")}:
            if start + len(name) - 1 not in taken:
                signs[name].update(_signs(name, start, story, words))
    sure = {name for name, own in signs.items() if own and _is_native_name(name, own, story)}
    return sure - {name[:2] for name in sure if len(name) > 2}


def foreign_names(story: str, taken: set[int]) -> Iterator[str]:
    """The characters that spell foreign sounds, after a role. Of those, the name is as many as the story repeats."""
    for role in _FOREIGN_NAME.finditer(story):
        name = whole = role[1]
        if not NAME_DOT.search(whole):
            name = next((whole[:end] for end in range(len(whole), 1, -1) if story.count(whole[:end]) > 1), whole)
        speaks = _SPEAKING.match(story, role.end() + len(name))
        is_varied = len(_following(name, story)) > 1 + (len(name) == 2)
        if role.end() not in taken and not (is_word(name) or is_rare_word(name)) and (speaks or is_varied):
            yield from (name, NAME_DOT.split(name)[-1])


def _signs(name: str, start: int, story: str, words: Words) -> Iterator[str]:
    """What shows that a name stands here: jieba's tag, a role before it, or speech after it."""
    word, tag = words.get(start, ("", ""))
    if tag.startswith("nr"):
        is_cut_short = name[:-1] == word and 1 < story.count(word) == story.count(name)
        if word == name or is_cut_short:
            yield "tag"
    elif len(word) > len(name):
        return
    if _follows_role(story, start):
        yield "role"
    if _SPEAKING.match(story, start + len(name)):
        yield "speech"


def _is_native_name(name: str, signs: set[str], story: str) -> bool:
    """Unlike part of a longer word, a name is followed by all sorts of characters."""
    following = _following(name, story)
    if is_word(name) or not STREETS.isdisjoint([name[-1], *following]):
        return False
    if all(after and is_word(name[-1] + after) for after in following):
        return False
    if len(name) == 2:
        is_unseen = name not in usage("zh").words
        is_marked = "role" in signs or (is_unseen and ({"tag", "speech"} <= signs or len(following) > 2))
        return is_marked and len(signs) + len(following) > 2 and not is_rare_word(name)
    support = len(signs) + (len(following) > 1) + (following.total() > 1 and "tag" in signs)
    doubt = (is_word(name[:2]) or is_rare_word(name[:2])) + is_word(name[1:])
    return support - doubt > 1 and story.count(name[:2]) < 1.5 * following.total()


def _following(name: str, story: str) -> Counter[str]:
    return Counter(re.findall(f"{re.escape(name)}(.?)", story))


def _follows_role(story: str, start: int) -> bool:
    return bool(_AFTER_ROLE.search(story[max(start - 4, 0) : start]))
