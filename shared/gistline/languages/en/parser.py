"""spaCy's small English model."""

import re
from collections.abc import Sequence
from functools import lru_cache

from spacy.tokens import Doc

from gistline.domain.parse import Token
from gistline.languages.en.parse_labels import from_spacy
from gistline.languages.memo import memo
from gistline.languages.punctuation import STRAIGHT_QUOTES
from gistline.parsing.spacy_parser import SpacyParser

MODEL = "en_core_web_sm-3.8.0"
_CHUNK = re.compile(r"\S+")
_INFLECTED = {"VBD": "VERB", "VBG": "VERB", "VBN": "VERB", "VBZ": "VERB", "NNS": "NOUN"}
_FORMS_OF_BE = frozenset({"am", "are", "is", "'s", "'re", "'m"})


class EnglishParser(SpacyParser):
    def __init__(self) -> None:
        super().__init__(MODEL)  # Its saved tokenizer is spaCy's default one.
        _, self._lemmatizer = self._nlp.remove_pipe("lemmatizer")
        index = self._lemmatizer.lookups.get_table("lemma_index")  # type: ignore[attr-defined]
        for pos in ("noun", "verb"):
            index[pos] = frozenset(index[pos])  # spaCy searches these lists from end to end
        self._base_form = lru_cache(maxsize=1 << 15)(self._look_up)
        self._special_cases = frozenset(self._nlp.tokenizer.rules)  # type: ignore[union-attr]
        self._pieces = memo(self._tokenize)  # spaCy's own cache is off in a memory zone.

    def _cut(self, text: str) -> list[tuple[str, int]]:
        chunks = _CHUNK.finditer(text.translate(STRAIGHT_QUOTES))
        return [(word, chunk.start() + at) for chunk in chunks for word, at in self._pieces(chunk[0])]

    def _tokenize(self, chunk: str) -> list[tuple[str, int]]:
        if chunk.isascii() and chunk.isalpha() and chunk not in self._special_cases:
            return [(chunk, 0)]
        return [(token.text, token.idx) for token in self._nlp.tokenizer(chunk)]

    def _lemma(self, word: str, tag: str) -> str:
        word = word.lower()
        if word in _FORMS_OF_BE and tag.startswith("VB"):
            return "be"
        if word == "n't":
            return "not"
        return self._base_form(word, _INFLECTED[tag]) if tag in _INFLECTED else word

    def _look_up(self, word: str, pos: str) -> str:
        return str(self._lemmatizer(Doc(self._nlp.vocab, [word], pos=[pos]))[0].lemma_)

    def _relabel(self, tokens: Sequence[Token]) -> tuple[Token, ...]:
        return from_spacy(tokens)
