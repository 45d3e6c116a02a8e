"""Titles in the case of running text."""

import re
from functools import lru_cache

from gistline.languages.punctuation import STRAIGHT_QUOTES
from gistline.languages.scripts import HAN
from gistline.lexicon.usage import usage

_CAPITALISED = re.compile(r"(?<![\w.'’])[A-Z](?:[a-z]*|[A-Z]+)(?![\w.])|(?<![\w.'’])[A-Z][a-z]{4,}(?=\.)")
_INNER_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")


def is_title_case(sentence: str) -> bool:
    long_words = [word for word in sentence.split() if len(word) > 3 and word[0].isalpha()]
    return sum(word[0].islower() for word in long_words) <= len(long_words) / 8


@lru_cache(maxsize=1024)
def sentence_case(sentence: str, body: str, language: str) -> str:
    """A title in Title Case or capitals as running text would have it, since the parser takes capitals for names."""
    if HAN.search(sentence):
        return sentence
    sentence = sentence.translate(STRAIGHT_QUOTES)
    if not is_title_case(sentence):
        return sentence
    table, shouts, names = usage(language), sentence.isupper(), _INNER_NAME.findall(body)

    def respell(match: re.Match[str]) -> str:
        word = match[0]
        if word.isupper() and not shouts and word != "A":
            return word
        as_name, as_word = names.count(word.title()), body.count(f" {word.lower()} ")
        share = table.of(word.lower()).name
        if word.lower() not in table.words:
            share = min(table.of(word.lower().removesuffix(ending)).name for ending in ("s", "es", "d", "ed", "ing"))
        is_name = as_name > as_word if as_name != as_word and share > 3 else share > 60
        return word.title() if is_name or match.start() == 0 else word.lower()

    return _CAPITALISED.sub(respell, sentence)
