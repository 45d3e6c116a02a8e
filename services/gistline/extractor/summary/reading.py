"""What the summary needs of one article: its title, opening sentences, keywords and core sentence."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from gistline.background import background
from gistline.domain.coverage import Document
from gistline.extractor.summary.titles import LONGEST, clean_title, is_bait
from gistline.languages import LANGUAGES
from gistline.languages.grams import plain

_OPENING = 1200
"""Characters of a body that are read. News puts its point first."""
_ARTICLE_KEYWORDS = 10
_NAME_BONUS = 1.3
_DATELINE = re.compile(
    r"^(?:[A-Z][A-Z .'-]{2,30}(?:, [A-Z][\w. ]{1,20})?|[A-Z][\w ,.]{2,30}(?=\s?\())?\s?(?:\([A-Z][\w. ]{1,20}\))?\s?(?:—|–|--|-\s)\s*"
    r"|^(?:[A-Z][\w ,.]{2,30} )?\((?:CNN|AP|Reuters|AFP)\w{0,9}\)\s*"
    r"|^(?:【[^】]{0,20}】|原标题[：:]|[^，。]{0,20}?(?:日[电電]|[报網网][讯訊])(?![影视力话商])[，。：]?|[(（][^)）]{0,30}[)）]|\s)+"
)
_BOILERPLATE = re.compile(
    r"^file (?:-|photo)|getty images|ap photo|opinions expressed|click here|sign up|subscribe|newsletter|all rights reserved"
    r"|^advertisement|javascript|cookies|https?://|资料图|供图|摄$|图片来源|责任编辑|点击|扫码|关注我们|版权"
)


@dataclass(frozen=True, slots=True)
class Reading:
    title: str
    """Cleaned; empty if it is missing, or is clickbait over a body."""
    sentences: tuple[str, ...]
    """The opening of the body, without datelines, captions and notices."""
    core: str
    """The sentence that is most like the article's keywords, or empty."""
    opening: str
    words: dict[str, str]
    """Each word of the title and the sentences, in `plain` form and in order, with its term."""
    tfidf: dict[str, float]
    spellings: dict[str, str]
    """For each term, the way the article most often writes it."""


def read(document: Document, language: str) -> Reading:
    return _read(document.title[: LONGEST + 1], document.text[:20_000].lstrip()[: _OPENING + 1], language)


@lru_cache(maxsize=1024)
def _read(given_title: str, opening: str, code: str) -> Reading:
    language = LANGUAGES[code]
    whole = list(language.sentences(opening))
    if len(opening) > _OPENING:
        whole = whole[:-1]
    bare = (_DATELINE.sub("", sentence) for sentence in whole if len(sentence) <= LONGEST * 1.3)
    sentences = tuple(dict.fromkeys(text for text in bare if len(text) > 5 and not _BOILERPLATE.search(plain(text))))
    title = clean_title(given_title)
    if sentences and is_bait(title):
        title = ""

    spelled = [language.words(text) for text in (title, *(sentences or (opening,)))]
    terms = [[language.term(word) for word in words] for words in spelled]
    counts = Counter(term for line in (terms[0], *terms) for term in line)
    forms = Counter(word for words in (*spelled[1:], spelled[0]) for word in words[1:])
    forms.update(dict.fromkeys((words[0] for words in spelled if words), 0))
    spellings = {language.term(word): word for word, _ in reversed(forms.most_common())}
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
    words = {word: language.term(word) for line in spelled for word in line}
    forms_of = {(word.lower().replace("’", "'") if word[0].isascii() else term): term for word, term in words.items()}
    return Reading(title, sentences, core, opening, forms_of, tfidf, spellings)
