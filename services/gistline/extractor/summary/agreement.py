"""How much the articles agree on each gram, as the chance that an editor's summary would use it."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from gistline.background import background
from gistline.extractor.summary.reading import Reading
from gistline.extractor.summary.usage import Usage, usage
from gistline.languages import LANGUAGES
from gistline.languages.grams import GRAM, grams

_MOST_READINGS = 12


def story_kind(readings: Sequence[Reading]) -> str:
    return "titled" if any(reading.title for reading in readings) else "untitled"


def gram_weights(readings: Sequence[Reading], language: str) -> dict[str, float]:
    table = usage(language)
    said, evidence = gram_evidence(readings, language, table)
    if not said:
        return {}
    chances = 1 / (1 + np.exp(-np.array(evidence) @ table.models[story_kind(readings)]))
    return dict(zip(said, chances.round(3).tolist(), strict=True))


def gram_evidence(readings: Sequence[Reading], code: str, table: Usage) -> tuple[list[str], list[tuple[float, ...]]]:
    """The grams of the titles and key sentences, and a row of features for each, from it and its strongest word."""
    language, idf = LANGUAGES[code], background(code).idf
    readings = readings[:: math.ceil(len(readings) / _MOST_READINGS)]
    titles = [reading.title for reading in readings if reading.title]
    leads = [reading.sentences[0] for reading in readings if reading.sentences]
    cores = [reading.core for reading in readings if reading.core]
    places = [titles, leads, cores]
    gram_counts = [Counter(gram for text in texts for gram in set(grams(text))) for texts in places]
    term_counts = [
        Counter(term for text in texts for term in set(map(language.term, language.words(text)))) for texts in places
    ]
    sizes = [len(texts) or 1 for texts in places]
    everywhere = Counter(gram for r in readings for gram in set(GRAM.findall(" ".join(r.words))))
    holders = Counter(term for reading in readings for term in set(reading.words.values()))
    tfidf: Counter[str] = Counter()
    early: dict[str, float] = {}
    terms: dict[str, str] = {}
    for reading in readings:
        tfidf.update(reading.tfidf)
        terms |= reading.words
        for rank, word in enumerate(reading.words):
            early[word] = early.get(word, 0) + 12 / (12 + rank)
    top, count = max(tfidf.values(), default=1) or 1, len(readings)

    rows: dict[str, tuple[float, ...]] = {}
    for word in sorted(terms, key=lambda word: (-term_counts[0][terms[word]], -holders[terms[word]], -early[word])):
        term = terms[word]
        if holders[term] < 2 and early[word] < 0.15 and not term_counts[2][term]:
            continue
        in_titles, in_leads, in_cores = (counts[term] / size for counts, size in zip(term_counts, sizes, strict=True))
        kept, shared = (table.of(word).kept + 1) / 102, holders[term] / count
        of_word = (
            *(in_titles, in_titles**2, float(in_titles > 0), in_leads, in_cores, shared, shared * (1 - 1 / count)),
            *(tfidf[term] / top, early[word] / count, idf(term) / 10, float(term in language.stopwords)),
            *(math.log(kept / (1 - kept)), float(word[0].isdigit()), float(word not in table.words)),
        )
        for gram in GRAM.findall(word):
            if gram not in rows:
                own = [counts[gram] / size for counts, size in zip(gram_counts, sizes, strict=True)]
                rows[gram] = (1, 1 / count, *own, float(own[0] > 0), everywhere[gram] / count, *of_word)
    return list(rows), list(rows.values())
