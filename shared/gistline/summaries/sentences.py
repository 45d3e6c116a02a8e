"""What the summary needs of one article: its title, opening sentences, keywords and core sentence.

Unlike in Event-Pg, an article's first sentence counts as a key sentence too, and a clickbait title does not.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from gistline.domain.coverage import Document
from gistline.languages import LANGUAGES
from gistline.languages.grams import grams
from gistline.languages.titles import LONGEST
from gistline.lexicon.background import background

_ARTICLE_KEYWORDS = 10
_NAME_BONUS = 1.3
_SAME_TITLE = 0.8
"""Two titles that share this much of their grams are one."""


@dataclass(frozen=True, slots=True)
class Reading:
    title: str
    """Cleaned; empty if it is missing, or is clickbait over a body."""
    label: str
    """What stood before a bar in the title, in a language whose shortener reads that."""
    sentences: tuple[str, ...]
    """The opening of the body, without datelines, and without sentences that hold a link."""
    core: str
    """The sentence that is most like the article's keywords, or empty."""
    opening: str
    words: dict[str, str]
    """Each word of the title and the sentences, in `plain` form and in order, with its term."""
    counts: Counter[str]
    tfidf: dict[str, float]
    spellings: dict[str, str]
    """For each term, the way the article most often writes it."""


def read(document: Document, language: str) -> Reading:
    opening = document.text[:20_000].lstrip()[: 3 * LANGUAGES[language].tuning.opening + 1]
    return _read(document.title[: LONGEST + 1], opening, language)


def retitled(reprints: Sequence[Document], originals: Sequence[Reading], language: str) -> dict[int, Reading]:
    """By article, the titles alone of the reprints that have one of their own. Too few to outvote the originals."""
    titles = LANGUAGES[language].titles
    counted = [set(grams(reading.title)) for reading in originals]
    found: dict[int, Reading] = {}
    for reprint in reprints:
        title = titles.clean(reprint.title)
        said = set(grams(title))
        is_new = all(len(said & other) < _SAME_TITLE * max(len(said), len(other)) for other in counted)
        if is_new and not titles.is_bait(title) and len(found) < max(1, len(originals) // 2):
            counted.append(said)
            found[reprint.key] = _read(reprint.title[: LONGEST + 1], "", language)
    return found


@lru_cache(maxsize=1024)
def _read(given_title: str, text: str, code: str) -> Reading:
    language = LANGUAGES[code]
    title = language.titles.clean(given_title)
    is_bait = language.titles.is_bait(title)
    opening = text[: language.tuning.opening * (3 if is_bait else 1)]
    whole = list(language.sentences(opening))
    if len(text) > len(opening):
        whole = whole[:-1]
    bare = (language.dateline.sub("", sentence) for sentence in whole if len(sentence) <= LONGEST * 1.3)
    sentences = tuple(dict.fromkeys(text for text in bare if len(text) > 5 and "://" not in text))
    if sentences and is_bait:
        title = ""

    spelled = [language.words(line) for line in (title, *(sentences or (opening,)))]
    words = {word: language.term(word) for word in dict.fromkeys(chain(*spelled))}
    terms = [[words[word] for word in line] for line in spelled]
    counts = Counter(chain(terms[0], *terms))
    # Neither a title nor the start of a sentence shows a word's case, so these count last.
    inner = Counter(chain.from_iterable(line[1:] for line in spelled[1:]))
    spellings = {words[word]: word for word in chain(words, sorted(inner, key=inner.__getitem__))}
    idf = background(code).idf
    tfidf = {
        term: (1 + math.log(count)) * idf(term) * (_NAME_BONUS if spellings[term][0].isupper() else 1)
        for term, count in counts.items()
        if term not in language.stopwords and 1 < len(term) <= 30 and not term[0].isdigit()
    }
    keywords = {term: tfidf[term] for term in sorted(tfidf, key=lambda term: -tfidf[term])[:_ARTICLE_KEYWORDS]}

    def likeness(index: int) -> float:
        own = dict.fromkeys(terms[index + 1])
        return sum(keywords.get(term, 0) for term in own) / math.sqrt(len(own) + 8) / (1 + 0.35 * index)

    core = sentences[max(range(len(sentences)), key=likeness)] if sentences else ""
    label = language.titles.label(given_title) if language.unit_rules and language.unit_rules.reads_labels else ""
    forms_of = {language.form(word): term for word, term in words.items()}
    return Reading(title, label, sentences, core, opening, forms_of, counts, tfidf, spellings)
