"""Whether two texts are versions of one report. In doubt they are not, since keeping both loses nothing.

A new headline or a longer text is a version, but the next day's edition of a template is not.
"""

import calendar
import zlib
from collections.abc import Iterable, Set
from datetime import timedelta
from functools import lru_cache

from gistline.boilerplate import news_text
from gistline.domain.article import Article, Outline
from gistline.ingest.identity import digest
from gistline.ingest.urls import is_home_page, page, post_on_page
from gistline.languages import LANGUAGES

_COMPARED_CHARACTERS = 5_000
_OPENING_TERMS = 8
_NEXT_EDITION = timedelta(hours=12)
_DAYS_AND_MONTHS = frozenset(name.lower() for name in (*calendar.day_name, *calendar.month_name))


def outline(article: Article) -> Outline:
    title, text, opening, figures = _hashed_terms(article.language, article.title, _news(article))
    post = article.url and post_on_page(article.url)
    return Outline(
        title=title,
        text=text,
        opening=opening,
        figures=figures,
        published_at=article.published_at if article.dated else None,
        updated_at=article.updated_at,
        post=digest(post) if post else None,
        day_only=article.day_only,
    )


def closeness(old: Outline, new: Outline) -> tuple[bool, bool, float]:
    """Sorts the articles under one link by how likely `new` is to be a version of each."""
    return old.post == new.post, old.published_at == new.published_at, _dice(old.title | old.text, new.title | new.text)


def is_version_under_link(old: Outline, new: Outline, *, home_page: bool) -> bool:
    """For two texts that have only a link in common. The less the link says, the more their words must."""
    gap = abs(old.published_at - new.published_at) if old.published_at and new.published_at else None
    other_post = bool(old.post and new.post and old.post != new.post)
    weak_link = other_post or (home_page and not (old.post and new.post))
    declared = gap == timedelta(0) and old.updated_at != new.updated_at and not other_post
    if declared and not weak_link and not new.day_only:
        return True

    has_texts = bool(old.text and new.text)
    if has_texts:
        kept = _share(old.text, new.text)
    else:
        kept = (
            _share(old.title, new.title)
            if old.title and new.title
            else _share(old.title | old.text, new.title | new.text)
        )
    titles = _dice(old.title, new.title)

    # A template with other figures in it: the next day's forecast, or the next ward's result.
    later = gap is not None and gap >= _NEXT_EDITION
    if not declared and (weak_link or later) and _figures_differ(old.title, new.title, old.figures | new.figures):
        return False
    if later and (weak_link or kept < 0.9) and _figures_differ(old.text, new.text, old.figures | new.figures):
        return False

    if kept >= 0.95:  # the same text, or one that grew; unless it is only what the site says under every headline
        headed = min(_share(old.title, old.text), _share(new.title, new.text)) >= 0.3
        return titles >= 0.3 or headed or not (old.title and new.title) or not (weak_link or gap)
    if has_texts and titles < 0.3 and max(_share(old.opening, new.text), _share(new.opening, old.text)) < 0.5:
        return False  # they share only a footer
    if other_post:
        return not gap and old.title == new.title and kept >= 0.7
    if weak_link or gap:
        return kept >= (0.85 if weak_link and gap else 0.7 if has_texts else 0.8) or (declared and kept >= 0.4)
    same_minute = gap is not None and not new.day_only
    return kept >= 0.6 or (same_minute and titles >= 0.5 and kept >= 0.3)


def is_version_under_id(old: Article, new: Article) -> bool:
    """For two texts with one id, which is strong evidence: false only if `new` is plainly another article."""
    moved = False
    if old.url and new.url:
        moved = page(old.url) != page(new.url)
        if not moved and not is_home_page(new.url):
            return True
    redated = old.dated and new.dated and old.published_at != new.published_at
    if (old.updated_at or new.updated_at) and not moved and not redated:
        return True
    old_title, new_title = _terms(old.language, old.title), _terms(new.language, new.title)
    old_all, new_all = old_title + _terms(old.language, _news(old)), new_title + _terms(new.language, _news(new))
    if old_all == new_all or _share(_runs(old_all), _runs(new_all)) >= 0.3:
        return True
    # Rewritten from the ground up: only the subject is left to go by, and a new address or date outweighs that.
    subject = _dice(set(old_all), set(new_all))
    if not (moved and redated):  # with both, a like title is most often a template
        subject = max(subject, _dice(set(old_title), set(new_title)) - 0.1)
    return subject >= (0.5 if moved or redated else 0.3)


def _news(article: Article) -> str:
    """Notices that two pages share make no likeness."""
    return news_text(article.title, article.text[:_COMPARED_CHARACTERS], article.language)


@lru_cache(maxsize=1024)
def _hashed_terms(language: str, title: str, text: str) -> tuple[frozenset[int], ...]:
    in_title, in_text = _terms(language, title), _terms(language, text)
    figures = (term for term in {*in_title, *in_text} if term in _DAYS_AND_MONTHS or any(map(str.isnumeric, term)))
    return _hashed(in_title), _hashed(in_text), _hashed(in_text[:_OPENING_TERMS]), _hashed(figures)


def _hashed(terms: Iterable[str]) -> frozenset[int]:
    return frozenset(zlib.crc32(term.encode()) & 0xFFFF for term in terms)


def _terms(code: str, text: str) -> list[str]:
    start = text[:_COMPARED_CHARACTERS]
    language = LANGUAGES.get(code)
    return language.terms(start) if language else start.casefold().split()


def _figures_differ(one: Set[int], other: Set[int], figures: Set[int]) -> bool:
    return bool((one - other) & figures and (other - one) & figures)


def _runs(terms: list[str]) -> set[tuple[str, ...]]:
    return set(zip(terms, terms[1:], terms[2:], strict=False))


def _share(one: Set[object], other: Set[object]) -> float:
    return len(one & other) / (min(len(one), len(other)) or 1)


def _dice(one: Set[object], other: Set[object]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)
