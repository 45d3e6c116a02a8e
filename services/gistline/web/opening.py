"""The sentence that stands for an article on a page."""

from gistline.boilerplate import news_text
from gistline.languages import LANGUAGES
from gistline.languages.grams import says_more
from gistline.store.reading import Row

_OPENING = 500
"""Characters, as in the view `articles`."""


def first_sentence(article: Row, code: str, beyond: str = "") -> str:
    """The first one that is no notice, and says more than `beyond`. Empty if there is none."""
    language, text = LANGUAGES[code], news_text(article.title, article.opening, code)
    sentences = [language.dateline.sub("", sentence) for sentence in language.sentences(text)]
    if sentences and len(article.opening) == _OPENING:
        sentences[-1] += "…"
    return next((sentence for sentence in sentences if says_more(sentence, beyond)), "")
