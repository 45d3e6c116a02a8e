"""A story's section, from its meaning, its words and its tags. Each adds to the log-odds of each section.

Words count only in a language with a pack. A tag only settles a close call, so an earthquake tagged "World" is still a
disaster.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from gistline.domain.arrays import Floats
from gistline.domain.subject import SECTIONS, Section
from gistline.languages import LANGUAGES
from gistline.models.networks import Network
from gistline.sections.tags import tag_shares

_TRUST_IN_WORDS = 3
_TRUST_IN_TAGS = 3
_DOUBT = np.eye(len(SECTIONS))[SECTIONS.index("other")] * 1e-6
"""It decides where nothing else speaks."""


@dataclass(frozen=True, slots=True, eq=False)
class WordModel:
    """A linear model over TF-IDF."""

    rows: Mapping[str, int]
    rarity: Floats
    weights: Floats
    bias: Floats

    def scores(self, articles: Sequence[Sequence[str]]) -> Floats:
        """Of each article's terms."""
        counts = Counter(self.rows[term] for terms in articles for term in dict.fromkeys(terms) if term in self.rows)
        values = self.rarity[list(counts)] * list(counts.values())
        scores: Floats = values @ self.weights[list(counts)] / (np.linalg.norm(values) or 1) + self.bias * bool(counts)
        return scores


@dataclass(frozen=True, slots=True, eq=False)
class SectionClassifier:
    networks: Mapping[str, Network]
    """By the encoder whose vectors each reads."""
    words: Mapping[str, WordModel]
    """By language."""

    def section(self, language: str, meaning: Floats | None, texts: Sequence[str], tags: Sequence[str]) -> Section:
        """`meaning` is the mean of the articles' vectors, at any scale. The commonest tag comes first."""
        pack = LANGUAGES[language]
        odds = _DOUBT + _TRUST_IN_TAGS * tag_shares(tags, language)
        if meaning is not None and (network := self.networks.get(pack.encoder)):
            odds += network.log_odds(meaning / np.float32(np.linalg.norm(meaning) or 1))
        if words := self.words.get(language):
            odds += _TRUST_IN_WORDS * words.scores(list(map(pack.terms, texts)))
        return SECTIONS[int(odds.argmax())]
