"""What a record means for the article that has its identity: a copy, a correction, a retraction or a clash."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum

from gistline.domain.article import Article, Reject, Retraction
from gistline.ingest.records import reject
from gistline.ingest.urls import page
from gistline.languages import LANGUAGES

_COMPARED_CHARACTERS = 5_000


class Outcome(StrEnum):
    NEW = "new"
    CORRECTED = "corrected"
    RETRACTED = "retracted"
    UNCHANGED = "unchanged"
    """A copy, an older version, or an article that has been retracted."""
    UNSUPPORTED = "unsupported"
    """Kept, but in a language that Gistline lacks."""
    REJECTED = "rejected"


def revise(held: dict[str, Article | Retraction], item: Article | Retraction) -> tuple[Outcome, str] | Reject:
    """Applies `item` to `held`, the latest state of each identity. Gives the outcome and the identity it befell."""
    identity = item.identity
    if isinstance(item, Retraction) and identity not in held and item.fallback in held:
        identity = item.fallback or identity
    old = held.get(identity)
    if isinstance(old, Retraction):
        return Outcome.UNCHANGED, identity
    if isinstance(item, Retraction):
        held[identity] = replace(item, identity=identity)
        return Outcome.RETRACTED, identity
    if old is None:
        held[identity] = item
        return Outcome.NEW, identity

    new = item if item.dated else replace(item, published_at=old.published_at, dated=old.dated)
    if same_report(old, new):
        if new.updated_at and not _is_older(new, old):
            held[identity] = replace(old, updated_at=new.updated_at)
        return Outcome.UNCHANGED, identity
    if _is_another(old, new):
        return _clash(old, item)
    if _is_older(new, old):
        return Outcome.UNCHANGED, identity
    held[identity] = replace(new, url=new.url or old.url)
    return Outcome.CORRECTED, identity


def same_report(one: Article, other: Article) -> bool:
    """True when nothing that stories are made from differs."""
    return (one.title, one.text, one.published_at) == (other.title, other.text, other.published_at)


def settle(items: Iterable[Article | Retraction | Reject]) -> tuple[list[Article], list[Reject]]:
    """The articles that stand once all of `items` are applied, and the rejects. Needs no database.

    Articles keep the order of their first arrival, and one that is sent under several groups stands in each.
    """
    held: dict[str, Article | Retraction] = {}
    groups: dict[str, dict[str, None]] = {}
    rejects = []
    for item in items:
        result = item if isinstance(item, Reject) else revise(held, item)
        if isinstance(result, Reject):
            rejects.append(result)
        elif isinstance(item, Article) and item.group:
            if result[0] is Outcome.CORRECTED and item.group not in groups.get(item.identity, ()):
                groups.pop(item.identity, None)  # the correction moves it
            groups.setdefault(item.identity, {})[item.group] = None
    standing = [article for article in held.values() if isinstance(article, Article)]
    return [replace(one, group=group) for one in standing for group in groups.get(one.identity) or [None]], rejects


def _is_older(new: Article, old: Article) -> bool:
    """A version with no `updated_at` counts as the original, which every update follows."""
    return old.updated_at is not None and (new.updated_at is None or new.updated_at < old.updated_at)


def _is_another(old: Article, new: Article) -> bool:
    """True when `new` is plainly another article, and no version of `old`."""
    moved = False
    if old.url and new.url:
        moved = page(old.url) != page(new.url)
        if not moved:
            return False
    redated = old.dated and old.published_at != new.published_at
    if (old.updated_at or new.updated_at) and not moved and not redated:
        return False
    old_title, new_title = _terms(old, old.title), _terms(new, new.title)
    old_all, new_all = old_title + _terms(old, old.text), new_title + _terms(new, new.text)
    if old_all == new_all or (old_title and old_title == new_title) or _share(_runs(old_all), _runs(new_all)) >= 0.3:
        return False
    # Rewritten from the ground up: only the subject is left to go by, and a new address or date outweighs that.
    subject = max(_dice(set(old_title), set(new_title)) - 0.1, _dice(set(old_all), set(new_all)))
    return subject < (0.5 if moved or redated else 0.3)


def _terms(article: Article, text: str) -> list[str]:
    start = text[:_COMPARED_CHARACTERS]
    language = LANGUAGES.get(article.language)
    return language.terms(start) if language else start.casefold().split()


def _runs(terms: list[str]) -> set[tuple[str, ...]]:
    return set(zip(terms, terms[1:], terms[2:], strict=False))


def _share(one: set[tuple[str, ...]], other: set[tuple[str, ...]]) -> float:
    return len(one & other) / (min(len(one), len(other)) or 1)


def _dice(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _clash(old: Article, new: Article) -> Reject:
    owner = f"{new.id!r} of {new.source!r}" if new.source else repr(new.id)
    cause = (
        f"clash of ids: {owner} is already another article ({(old.title or old.text)[:50]!r}); "
        "give this one its own `id` or `source`, or, to correct that one, the same `url`"
    )
    record = {name: getattr(new, name) for name in ("id", "source", "title", "text", "url", "updated_at")}
    return reject(new.place, cause, record | {"published_at": new.published_at if new.dated else None})
