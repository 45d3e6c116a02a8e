"""Counts background frequencies in a corpus."""

from collections import Counter
from collections.abc import Iterable

from gistline.background import Background
from gistline.languages import Language


def count_background(texts: Iterable[str], language: Language) -> Background:
    documents, frequencies = 0, Counter[str]()
    for text in texts:
        documents += 1
        frequencies.update(set(language.terms(text)))
    return Background(documents, {term: count for term, count in frequencies.items() if count > 1})
