"""Words in any script, by ICU's rules, and by its dictionaries where no spaces part them."""

import re
from functools import lru_cache
from typing import NamedTuple

from icu4py.breakers import WordBreaker

from gistline.languages.scripts import DENSE

_JOINERS = frozenset("-‐‑&")
_ELISION = re.compile(r"[A-Za-z][a-z]{0,5}['’](?=(?i:[aeiouhàâéèêîïôœ])\w)")
_SUFFIX = re.compile(r"['’].*")
_GRAM, _DENSE_GRAM = 4, 2
_LONGEST_WORD = 40


class WordSpan(NamedTuple):
    text: str
    start: int
    end: int


def find_words(text: str) -> list[WordSpan]:
    """A compound with hyphens is one word. An elided word, as in "l'eau", is one by itself."""
    found: list[WordSpan] = []
    end = 0
    for piece in WordBreaker(text, "und"):
        start, end = end, end + len(piece)
        if not any(map(str.isalnum, piece)):
            continue
        if found and text[found[-1].end : start] in _JOINERS:
            start = found.pop().start
        elif elided := _ELISION.match(piece):
            found.append(WordSpan(elided[0][:-1], start, start + elided.end() - 1))
            start += elided.end()
        found.append(WordSpan(text[start:end], start, end))
    return found


@lru_cache(1 << 14)
def word_pieces(term: str) -> tuple[str, ...]:
    """The term and its runs of a few letters, which its inflections and compounds share. A number is only itself."""
    pieces = [term]
    if not term[0].isdigit():
        size = _DENSE_GRAM if DENSE.search(term) else _GRAM
        for part in _SUFFIX.sub("", term[:_LONGEST_WORD]).split("-"):
            marked = f"<{part}>"
            pieces += [marked[start : start + size] for start in range(len(marked) - size + 1)]
    return tuple(pieces)
