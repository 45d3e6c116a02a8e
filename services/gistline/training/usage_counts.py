"""Counts how editors use words, and fits the model of which words a summary keeps."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from sklearn.linear_model import LogisticRegression

from gistline.domain.errors import GistlineError
from gistline.evaluation.examples import Example
from gistline.languages import LANGUAGES
from gistline.languages.grams import grams
from gistline.languages.punctuation import CLAUSE_END
from gistline.languages.scripts import plain
from gistline.lexicon.usage import UNSEEN, Habits, Usage
from gistline.summaries.agreement import gram_evidence, story_kind
from gistline.summaries.sentences import read

_RARE = 4


def _clauses(text: str, language: str) -> Iterator[list[str]]:
    return filter(None, map(LANGUAGES[language].words, CLAUSE_END.split(text)))


def count_usage(examples: Iterable[Example], language: str) -> Usage:
    """The habits of the words in `examples`. The models are left empty."""
    pack = LANGUAGES[language]
    counts: dict[str, Counter[str]] = {name: Counter() for name in "all last lead kept verb noun inner name".split()}
    pairs: Counter[tuple[str, str]] = Counter()
    for example in examples:
        headline = plain(example.summary)
        in_headline = set(grams(headline))
        bodies = [document.text[:600] for document in example.coverage.documents]
        for text in (example.summary, *bodies):
            is_body, seen = text is not example.summary, set()
            for spelled in _clauses(text, language):
                words = [word.lower().replace("’", "'") for word in spelled]
                seen.update(words)
                counts["all"].update(words)
                counts["last"][words[-1]] += 1
                pairs.update(pairwise(words))
                if is_body:
                    counts["inner"].update(words[1:])
                    counts["name"].update(word.lower() for word in spelled[1:] if word[0].isupper())
            if is_body:
                counts["lead"].update(seen)
                counts["kept"].update(w for w in seen if (w in in_headline if pack.spaced else w in headline))
    for (first, second), count in pairs.items():
        if first in pack.before_verbs or first in pack.before_nouns:
            counts["verb" if first in pack.before_verbs else "noun"][second] += count

    def share(word: str, part: str, whole: str, prior: int, strength: float) -> int:
        return round((100 * counts[part][word] + prior * strength) / (counts[whole][word] + strength))

    counts["signed"] = counts["verb"] + counts["noun"]
    habits = {
        word: Habits(
            kept=share(word, "kept", "lead", UNSEEN.kept, 6),
            last=share(word, "last", "all", UNSEEN.last, 2),
            verb=share(word, "verb", "signed", 50, 1) if counts["signed"][word] > 1 else -1,
            name=share(word, "name", "inner", 50, 0.2),
        )
        for word, count in counts["all"].items()
        if count >= _RARE and not word[0].isdigit()
    }
    return Usage(habits, {})


def fit_models(table: Usage, examples: Sequence[Example]) -> Usage:
    """`table` with a logistic regression for each kind of story: does the editor's summary have this gram?"""
    rows: dict[str, list[Sequence[float]]] = {"titled": [], "untitled": []}
    labels: dict[str, list[bool]] = {"titled": [], "untitled": []}
    for example in examples:
        language, wanted = example.coverage.language, set(grams(example.summary))
        readings = [read(document, language) for document in example.coverage.documents]
        said, evidence = gram_evidence(readings, language, table)
        rows[story_kind(readings)].extend(evidence)
        labels[story_kind(readings)].extend(gram in wanted for gram in said)
    models = {}
    for kind in rows:
        if len(set(labels[kind])) < 2:
            raise GistlineError(f"There are no {kind} stories to learn from. Add stories, or pairs with dates.")
        model = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(
            np.array(rows[kind]), labels[kind]
        )
        models[kind] = tuple(round(float(value), 4) for value in model.coef_[0])
    return replace(table, models=models)
