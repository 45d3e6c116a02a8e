"""Dependency parses, in Universal Dependencies labels whichever parser made them.

Content words are heads: a preposition is the `case` of its noun, and a copula is the `cop` of its predicate. The
subtypes are `nsubj:pass`, `aux:pass`, `obl:agent`, `obl:tmod` (a bare noun phrase of time or extent), `obl:patient`
(the object of 把), `nmod:poss`, `acl:relcl` and `compound:prt`. Negation is an `advmod`.

spaCy's parses depart from UD in three ways: conjuncts may be chained, each to the one before; the last word of a name
is its head, with the others as `compound`; and English "be" stays the head when its predicate is a prepositional
phrase or a clause. A parse may have several roots.
"""

from dataclasses import dataclass
from typing import NamedTuple

LONGEST_PARSE = 400
"""Only this many characters of a sentence are parsed."""


class Token(NamedTuple):
    text: str
    start: int
    """Offset in the sentence: `sentence[start : start + len(text)] == text`."""
    lemma: str
    """Lower case; for Chinese, the Simplified form."""
    pos: str
    """The universal part of speech."""
    tag: str
    """The treebank's finer tag, such as VBN or VV."""
    head: int
    """Index of the governing token; a root's is its own."""
    relation: str


@dataclass(frozen=True, slots=True)
class Parse:
    text: str
    tokens: tuple[Token, ...]
    """Words and punctuation, never white space."""
