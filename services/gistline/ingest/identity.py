"""The names by which articles are found. Each is a digest, so a tombstone can keep it, and none may ever change."""

import hashlib

from gistline.domain.article import Article
from gistline.ingest.urls import page, post_on_page, web_url


def digest(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=16).hexdigest()


def id_name(source: str | None, id: str) -> str:
    return digest("id", (source or "").casefold(), id)


def link_name(url: str) -> str:
    return digest("url", page(url))


def post_name(url: str) -> str:
    return digest("post", page(url), post_on_page(url))


def given_identity(article: Article) -> str:
    return article.shares or article.identity


def version_name(article: Article) -> str:
    return digest("version", given_identity(article), article.title, article.text)


def is_known_by_link(article: Article) -> bool:
    """Whether it came with no id, or with its link for one, as many feeds' items do."""
    if not article.url:
        return False
    if given_identity(article) == article.link:
        return True
    address = web_url(article.id) if "/" in article.id else None
    return address is not None and page(address) == page(article.url)


def is_known_by_content(article: Article) -> bool:
    return article.id == article.identity


def scoped_name(article: Article) -> str | None:
    """Its id within its feed or site, if it has no source to make the id unique."""
    scope = article.feed or (article.outlet if article.url and not article.source else None)
    return digest("scope", given_identity(article), scope) if scope else None


def polled_name(article: Article) -> str | None:
    """Its id within the feed that brought it, for when another sender's article holds that id."""
    return article.polled_from and digest("polled", given_identity(article), article.polled_from)


def shown_names(article: Article) -> list[str]:
    """What a retraction would call it that copies the views: its id with its derived source, and its URL."""
    return [
        id_name(article.outlet, article.id),
        *([link_name(article.url), post_name(article.url)] if article.url else []),
    ]
