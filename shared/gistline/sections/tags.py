"""The categories that a story's articles came with, and the sections that they name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from gistline.domain.arrays import Floats
from gistline.domain.subject import SECTIONS
from gistline.languages import LANGUAGES
from gistline.languages.section_words import TAG_PARTING

MOST_TAGS = 20


def story_tags(articles: Iterable[Sequence[str]], language: str) -> tuple[str, ...]:
    """The commonest first, each in its commonest spelling. Case and script make no difference."""
    spellings = defaultdict[str, Counter[str]](Counter)
    for tags in articles:
        for form, tag in {LANGUAGES[language].form(tag): tag for tag in tags}.items():
            spellings[form][tag] += 1
    ranked = sorted(spellings.values(), key=Counter.total, reverse=True)
    return tuple(own.most_common(1)[0][0] for own in ranked[:MOST_TAGS])


def tag_shares(tags: Sequence[str], language: str) -> Floats:
    """Each section's share of the tags that name one. An earlier tag counts for more."""
    pack, shares = LANGUAGES[language], np.zeros(len(SECTIONS), np.float32)
    for rank, tag in enumerate(tags, 1):
        for part in TAG_PARTING.split(pack.form(tag)):
            if section := pack.section_named(part.strip()):
                shares[SECTIONS.index(section)] += 1 / rank
    return shares / np.float32(shares.sum() or 1)
