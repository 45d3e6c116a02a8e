"""Finds the article, or the tombstone, that a record is about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from gistline.domain.article import Article, Lookup, Outline, Retraction, Tombstone
from gistline.ingest.identity import (
    given_identity,
    id_name,
    is_known_by_content,
    is_known_by_link,
    link_name,
    polled_name,
    post_name,
    scoped_name,
    shown_names,
    version_name,
)
from gistline.ingest.likeness import closeness, is_version_under_id, is_version_under_link, outline
from gistline.ingest.news import holds_news, reads_the_same
from gistline.ingest.urls import is_home_page, post_on_page, site_of_source, web_url

State: TypeAlias = Article | Tombstone

COMPARED_ARTICLES = 200
"""A changed text is compared with the first article under its link and this many of the latest."""
_DIGEST = re.compile(r"[0-9a-f]{32}")


def lookup_for(items: Iterable[Article | Retraction]) -> Lookup:
    """All that a catalogue must hold to answer for `items`."""
    lookup = Lookup()
    for item in items:
        lookup.names.add(item.identity)
        if isinstance(item, Retraction):
            lookup.names.update(names_in_retraction(item))
            lookup.ids.add(item.id)
            if url := url_in_retraction(item):
                lookup.names.update((link_name(url), post_name(url)))
                lookup.links.add(link_name(url))
                lookup.urls.add(url)
            continue
        lookup.names.update(item.aliases, shown_names(item), filter(None, [scoped_name(item), polled_name(item)]))
        if is_known_by_link(item):
            lookup.shared.add(item.identity)
            lookup.versions.add(version_name(item))
        elif is_known_by_content(item) and item.title:
            lookup.titles.add(item.title)
    return lookup


def url_in_retraction(item: Retraction) -> str | None:
    return item.url or web_url(item.id)


def names_in_retraction(item: Retraction) -> list[str]:
    """The name that the article's tombstone has, or will have."""
    if not item.has_id and item.url:
        return [post_name(item.url) if _is_numbered_post(item.url) else item.identity]
    names = [id_name(item.source and site_of_source(item.source), item.id)]
    if url := web_url(item.id):  # the id of an article that came with none
        return [*names, post_name(url) if _is_numbered_post(url) else link_name(url)]
    return [*names, item.id] if _DIGEST.fullmatch(item.id) else names


class Catalogue:
    """The latest state of some articles, by identity, in order of first arrival."""

    def __init__(self, states: Iterable[State] = ()) -> None:
        self.states: dict[str, State] = {}
        self._index: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        self._outlines: dict[str, Outline] = {}
        for state in states:
            if isinstance(state, Article) and state.url and not state.link:  # from the first release
                self.put(replace(state, link=link_name(state.url)))
            else:
                self.put(state)

    def put(self, state: State) -> None:
        self.states[state.identity] = state
        self._outlines.pop(state.identity, None)
        entries = [("name", name) for name in (state.identity, *state.names)]
        if state.shares:
            entries.append(("shares", state.shares))
        if isinstance(state, Article):
            entries += [("id", state.id), ("link", state.link or "")]
            if is_known_by_content(state) and state.title:
                entries.append(("title", state.title))
        for entry in entries:
            self._index[entry][state.identity] = None

    def find(self, item: Article) -> State | None:
        """What `item` is a version of. Under an id that is the holder of the id, however unlike the two are."""
        if is_known_by_link(item):
            found = self._under_link(item)
        elif is_known_by_content(item):
            found = self._named(item.identity) or self._under_title(item)
        else:
            found = self._under_id(item)
        return found or self._under_alias(item) or self._barring(item)

    def find_retracted(self, item: Retraction) -> Sequence[State]:
        """All that the retraction may mean, tombstones included."""
        if item.has_id and (found := self._retracted_by_id(item)):
            return found
        if not (url := url_in_retraction(item)):
            return []
        linked = [one for one in self._articles("link", link_name(url)) if one.link == link_name(url)]
        if item.has_id and item.url:  # an id that is not the article's own names some other article
            linked = [one for one in linked if one.id == item.id or is_known_by_link(one)]
        exact = [one for one in linked if one.url == url] or [one for one in linked if _is_at(one, url)]
        if exact or _is_numbered_post(url):
            return [*exact, *self._tombstones(post_name(url))]
        if post_on_page(url):  # such as `#comments`, which is not the fragment of some other post
            linked = [one for one in linked if _is_at(one, url.partition("#")[0])]
        return [*linked, *self._tombstones(link_name(url))]

    def _retracted_by_id(self, item: Retraction) -> Sequence[State]:
        found = [one for one in self._articles("id", item.id) if _is_of_source(one, item)]
        found = [one for one in found if one.url == item.url and item.url] or found
        erased = self._tombstones(item.identity, id_name(item.source and site_of_source(item.source), item.id))
        if _DIGEST.fullmatch(item.id):
            erased += self._tombstones(item.id)
        # Without a source or a URL, the id may as well be that of another site's article, which is already gone.
        return found if found and (item.source or item.url or web_url(item.id)) else [*found, *erased]

    def _under_link(self, item: Article) -> State | None:
        first = self.states.get(item.identity)
        if isinstance(first, Article) and (first.title, first.text) == (item.title, item.text):
            return first
        if known := self._named(version_name(item)):
            return known
        latest = self._listed("shares", item.identity)[-COMPARED_ARTICLES:]
        if not (others := [first, *latest] if first else latest):
            return None
        new = outline(item)
        alike = [(closeness(old, new), one) for one in others if (old := self._outline_if_alike(one, item, new))]
        if alike:
            return max(alike, key=lambda pair: pair[0])[1]
        if isinstance(first, Article) and not (holds_news(first) and holds_news(item)):
            return first
        return first if isinstance(first, Tombstone) and first.outline is None else None

    def _under_id(self, item: Article) -> State | None:
        if own := self.states.get(polled_name(item) or ""):
            return own
        scoped = scoped_name(item)
        if scoped and (known := self._named(scoped)):
            return known
        first = self._named(item.identity)
        if not scoped or first is None:
            return first
        if isinstance(first, Tombstone):
            return first if first.outline is None or self._is_barred(item, first) else None
        if (first.title, first.text) == (item.title, item.text):
            return (
                first if not (first.feed and item.feed) or first.feed == item.feed or first.link == item.link else None
            )
        if first.feed and item.feed:
            return first if first.feed == item.feed else None
        if first.url and item.url and first.outlet != item.outlet:
            return None
        return first if not item.feed or is_version_under_id(first, item) else None

    def _under_title(self, item: Article) -> Article | None:
        """The same text, but for its notices."""
        for one in self._articles("title", item.title)[-COMPARED_ARTICLES:]:
            if reads_the_same(one, item) or (one.abridged and one.text and _is_abridgement(one.text, item.text)):
                return one
        return None

    def _under_alias(self, item: Article) -> State | None:
        if not item.aliases:
            return None
        if adopted := [one for one in self._articles("name", item.identity) if one.identity != item.identity]:
            return adopted[0]
        for one in filter(None, map(self.states.get, item.aliases)):
            if isinstance(one, Tombstone):
                if self._is_barred(item, one) if one.outline else not is_known_by_link(item):
                    return one
            elif one.abridged and self._outline_if_alike(one, item, outline(item)):
                return one
        return None

    def _barring(self, item: Article) -> Tombstone | None:
        """A tombstone that was made under another of the article's names."""
        found = self._tombstones(*shown_names(item))
        return next((one for one in found if one.outline is None or self._is_barred(item, one)), None)

    def _is_barred(self, item: Article, tombstone: Tombstone) -> bool:
        return version_name(item) in tombstone.names or bool(self._outline_if_alike(tombstone, item, outline(item)))

    def _outline_if_alike(self, state: State, item: Article, new: Outline) -> Outline | None:
        if isinstance(state, Tombstone):
            old = state.outline
        elif not (old := self._outlines.get(state.identity)):
            old = self._outlines[state.identity] = outline(state)
        home_page = not item.url or is_home_page(item.url)
        return old if old and is_version_under_link(old, new, home_page=home_page) else None

    def _named(self, name: str) -> State | None:
        return self.states.get(name) or next((one for one in self._listed("name", name) if name in one.names), None)

    def _listed(self, kind: str, value: str) -> list[State]:
        return [self.states[identity] for identity in self._index.get((kind, value), ())]

    def _articles(self, kind: str, value: str) -> list[Article]:
        return [one for one in self._listed(kind, value) if isinstance(one, Article)]

    def _tombstones(self, *names: str) -> list[Tombstone]:
        found = {one.identity: one for name in names for one in self._listed("name", name)}
        return [one for one in found.values() if isinstance(one, Tombstone)]


def _is_abridgement(part: str, whole: str) -> bool:
    words = iter(whole.split())
    return all(word in words for word in part.split())


def _is_of_source(article: Article, item: Retraction) -> bool:
    """An id that Gistline derived is unique, and so needs no source."""
    if is_known_by_content(article) or article.link == given_identity(article) or article.identity == item.identity:
        return True
    return site_of_source(item.source).casefold() == article.outlet if item.source else article.source is None


def _is_at(article: Article, url: str) -> bool:
    return article.url is not None and post_on_page(article.url) == post_on_page(url)


def _is_numbered_post(url: str) -> bool:
    """Unlike `#comments`, `#post-2` does not stand for its whole page."""
    return any(map(str.isdigit, post_on_page(url)))
