"""What a record does: it is a new article, a copy, a correction, a retraction or a clash."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum

from gistline.domain.article import Article, Item, Reject, Retraction, Tombstone
from gistline.ingest.catalogue import Catalogue, names_in_retraction
from gistline.ingest.identity import (
    digest,
    given_identity,
    id_name,
    is_known_by_link,
    polled_name,
    scoped_name,
    shown_names,
    version_name,
)
from gistline.ingest.likeness import is_version_under_id, is_version_under_link, outline
from gistline.ingest.news import holds_news, news_of, reads_the_same
from gistline.ingest.records import POLLED_FROM, reject
from gistline.ingest.urls import canonical_url, is_home_page, post_on_page, site_of_url

_REMEMBERED_VERSIONS = 100
_DETAILS = ("tags", "image", "author", "extra")
_NO_SUCH_ARTICLE = "no stored article has this id and source or URL, so the retraction only bars a later one"
_ALREADY_APPLIED = "this retraction was applied before; to retract another article that it fits, give its id and source"


class Outcome(StrEnum):
    NEW = "new"
    CORRECTED = "corrected"
    RETRACTED = "retracted"
    UNCHANGED = "unchanged"
    """A copy, an older version, or an article that has been retracted."""
    UNSUPPORTED = "unsupported"
    """Kept, but it holds no news text."""
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True)
class Revision:
    outcome: Outcome
    identity: str
    """Of the article that it befell."""
    warning: str = ""


def revise(catalogue: Catalogue, item: Article | Retraction) -> Revision | Reject:
    """Applies `item` to the catalogue."""
    if isinstance(item, Retraction):
        return _retract(catalogue, item)
    old = catalogue.find(item)
    if old is None:
        return _add(catalogue, item)
    if isinstance(old, Article):
        if item.polled_from == old.polled_from:
            return _correct(catalogue, old, item)
        if _outranks(item, old):  # so that a feed's `updated_at` cannot shut the article's own outlet out
            return _correct(catalogue, replace(old, updated_at=None), item)
        return _add_beside(catalogue, old, item)
    if old.outline is None and item.url and is_home_page(item.url):  # or it would bar the whole site for good
        catalogue.put(replace(old, outline=outline(item), names=(*old.names, *shown_names(item), version_name(item))))
    return Revision(Outcome.UNCHANGED, old.identity)


def same_report(one: Article, other: Article) -> bool:
    """True when nothing that stories are made from differs."""
    return (one.title, one.published_at, one.language) == (
        other.title,
        other.published_at,
        other.language,
    ) and reads_the_same(one, other)


def revise_all(items: Iterable[Item]) -> tuple[list[Article], list[Reject]]:
    """The articles that stand once all of `items` are applied, and the rejects. Needs no database.

    Articles keep the order of their first arrival, and one that is sent under several groups stands in each.
    """
    catalogue = Catalogue()
    groups: dict[str, dict[str, None]] = {}
    rejects = []
    for item in items:
        result = item if isinstance(item, Reject) else revise(catalogue, item)
        if isinstance(result, Reject):
            rejects.append(result)
        elif isinstance(item, Article) and item.group:
            if result.outcome is Outcome.CORRECTED and item.group not in groups.get(result.identity, ()):
                groups.pop(result.identity, None)  # the correction moves it
            groups.setdefault(result.identity, {})[item.group] = None
    standing = [article for article in catalogue.states.values() if isinstance(article, Article)]
    return [replace(one, group=group) for one in standing for group in groups.get(one.identity) or [None]], rejects


def is_clash(old: Article, new: Article) -> bool:
    """Whether `new`, for which the catalogue found `old`, is another article that has its id."""
    if is_known_by_link(new) or old.id == old.identity or not holds_news(old):
        return False
    return version_name(replace(new, shares=given_identity(old))) not in old.names and not is_version_under_id(old, new)


def _add(catalogue: Catalogue, item: Article) -> Revision:
    if item.identity in catalogue.states:
        if is_known_by_link(item):
            own = version_name(item)
            item = replace(item, identity=own, shares=item.identity, id=f"{item.id}#{own[:12]}")
        else:
            item = replace(item, identity=scoped_name(item) or version_name(item), shares=item.identity)
    catalogue.put(item)
    return Revision(Outcome.NEW, item.identity)


def _outranks(item: Article, old: Article) -> bool:
    """A crawler may correct any feed's article, and a feed on the article's own site may correct another feed's."""
    if item.polled_from is None or old.polled_from is None:
        return item.polled_from is None
    return old.url is not None and item.polled_from == site_of_url(old.url)


def _add_beside(catalogue: Catalogue, old: Article, item: Article) -> Revision:
    """For a feed's item that names another sender's article. A version of it is passed over, and other news is kept."""
    if (
        version_name(item) in (old.identity, *old.names)
        or (old.title == item.title and reads_the_same(old, item))
        or is_version_under_link(outline(old), outline(item), home_page=False)
    ):
        return Revision(Outcome.UNCHANGED, old.identity)
    if not is_known_by_link(item) and (own := polled_name(item)):
        item = replace(item, identity=own, shares=item.identity, id=f"{item.id}#{own[:12]}")
    return _add(catalogue, item)


def _correct(catalogue: Catalogue, old: Article, item: Article) -> Revision | Reject:
    unchanged = Revision(Outcome.UNCHANGED, old.identity)
    new = _merged(old, item)
    if not same_report(old, new):
        if holds_news(old) and not holds_news(item):
            return unchanged  # the crawler met an error page this time
        if is_clash(old, item):
            return _clash(item)
    elif not _has_moved(old, item) and not _corrects_details(old, new):
        if not _is_older(item, old):
            copy = replace(old, text=new.text, abridged=False, updated_at=new.updated_at, feed=new.feed)
            kept = {name: getattr(new, name) for name in ("names", "polled_from", *_DETAILS)}
            catalogue.put(replace(copy, **kept))
        return unchanged
    if _is_older(item, old):
        return unchanged
    versions = dict.fromkeys([*new.names, version_name(old), version_name(new)])
    catalogue.put(replace(new, names=tuple(versions)[-_REMEMBERED_VERSIONS:]))
    return Revision(Outcome.CORRECTED, old.identity)


def _merged(old: Article, item: Article) -> Article:
    """`item` under the names of `old`, with what only `old` knows."""
    adopted = () if item.identity in (given_identity(old), *old.names) else (item.identity,)
    new = replace(item, identity=old.identity, id=old.id, shares=old.shares, names=old.names + adopted)
    if not item.url:
        new = replace(new, url=old.url, link=old.link, outlet=item.outlet if item.source else old.outlet)
    if item.text not in ("", old.text) and not news_of(item) and news_of(old):
        new = replace(new, text=old.text)  # the real headline, over a paywall
    is_day_of_arrival = item.day_only and not old.dated and old.published_at - item.published_at < timedelta(days=1)
    if not item.dated or ((item.published_at > old.published_at or is_day_of_arrival) and reads_the_same(old, new)):
        new = replace(new, published_at=old.published_at, dated=old.dated)
    is_later = item.updated_at is not None and item.updated_at != old.updated_at
    if not is_later and same_report(old, new):  # a copy, perhaps from a crawler that reads less of the page
        new = replace(new, **{name: getattr(item, name) or getattr(old, name) for name in _DETAILS})
    return replace(new, feed=item.feed or old.feed)


def _corrects_details(old: Article, new: Article) -> bool:
    """Filling in what was missing is no correction. Nor is a change in `extra`, which may hold a count of views."""
    return any(getattr(old, name) and getattr(old, name) != getattr(new, name) for name in ("tags", "image", "author"))


def _has_moved(old: Article, new: Article) -> bool:
    if not new.url or not old.url:
        return bool(new.url)
    if is_known_by_link(new):  # then it is the same page, however it is spelled
        return new.link != old.link
    return (canonical_url(old.url), post_on_page(old.url)) != (canonical_url(new.url), post_on_page(new.url))


def _is_older(new: Article, old: Article) -> bool:
    """A version with no `updated_at` counts as the original, which every update follows."""
    return old.updated_at is not None and (new.updated_at is None or new.updated_at < old.updated_at)


def _retract(catalogue: Catalogue, item: Retraction) -> Revision | Reject:
    found = catalogue.find_retracted(item)
    request = digest("retraction", item.identity, item.url or "")
    if not found:
        name, *others = names_in_retraction(item)
        identity = item.identity if item.has_id else name
        identity = request if identity in catalogue.states else identity
        catalogue.put(Tombstone(identity=identity, names=(name, *others, request)))
        return Revision(Outcome.RETRACTED, identity, _NO_SUCH_ARTICLE)
    standing = [one for one in found if isinstance(one, Article)]
    if done := [one for one in found if isinstance(one, Tombstone) and (request in one.names or not standing)]:
        return Revision(Outcome.UNCHANGED, done[0].identity, _ALREADY_APPLIED if standing else "")
    if len(standing) < len(found) or len({(one.title, one.text) for one in standing}) > 1:
        return _ambiguity(item, standing)
    for article in standing:
        catalogue.put(_tombstone(article, request))
    return Revision(Outcome.RETRACTED, standing[0].identity)


def _tombstone(article: Article, request: str) -> Tombstone:
    names = [*article.names, version_name(article), *shown_names(article), scoped_name(article), request]
    if not article.source or is_known_by_link(article):
        names.append(id_name(None, article.id))
    kept = tuple(dict.fromkeys(filter(None, names)))
    return Tombstone(identity=article.identity, shares=article.shares, names=kept, outline=outline(article))


def _ambiguity(item: Retraction, standing: list[Article]) -> Reject:
    examples = ", ".join(f"{one.id[:100]!r} of {one.outlet[:40]!r}" for one in standing[:2])
    cause = f"the retraction fits several articles, so none was erased; give an `id` and `source`, as in {examples}"
    record = {"id": item.id if item.has_id else None, "source": item.source, "url": item.url, "retracted": True}
    return reject(item.place, cause, record)


def _clash(new: Article) -> Reject:
    """The cause quotes nothing of the stored article, which may be retracted one day."""
    owner = f"{new.id!r} of {new.source!r}" if new.source else repr(new.id)
    cause = (
        f"clash of ids: {owner} is already another article; "
        "give this one its own `id` or `source`, or, to correct that one, the same `url`"
    )
    record = {name: getattr(new, name) for name in ("id", "source", "title", "text", "url", "updated_at")}
    record |= {name: value for name in _DETAILS if (value := getattr(new, name))}
    record |= {POLLED_FROM: new.polled_from} if new.polled_from else {}
    return reject(new.place, cause, record | {"published_at": new.published_at if new.dated else None})
