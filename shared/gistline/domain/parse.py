"""Dependency parses, in Universal Dependencies labels whichever parser made them."""

from dataclasses import dataclass
from typing import NamedTuple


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
