"""The one validation: a record from any way in becomes an article, a retraction or a reject."""

import re
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

from gistline.boilerplate import news_text
from gistline.boilerplate.site_names import without_site_name
from gistline.domain.article import Article, Item, Reject, Retraction
from gistline.domain.language_codes import NO_LANGUAGE
from gistline.ingest.cleaning import one_line, plain_text
from gistline.ingest.details import read_details
from gistline.ingest.envelopes import FEED
from gistline.ingest.fields import read_fields
from gistline.ingest.identity import digest, id_name, link_name
from gistline.ingest.limits import Refused
from gistline.ingest.news import language_of_news
from gistline.ingest.records import POLLED_FROM, Record, reject
from gistline.ingest.timestamps import read_date, read_instant
from gistline.ingest.urls import canonical_url, site_of_source, site_of_url, web_url
from gistline.runtime.settings import Settings

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_CUT_SHORT = re.compile(r"\[\+\d+ chars\]$")  # NewsAPI
_CUT_WORD = re.compile(r"[A-Za-z'’-]{0,40}(?:…|\.\.\.)$")


def validate(record: Record | Reject, settings: Settings) -> Item:
    if isinstance(record, Reject):
        return record
    try:
        fields = read_fields(record.fields)
        retracted = _TRUTH.get(fields.get("retracted", "false").lower())
        if retracted is None:
            raise Refused("`retracted` must be true or false")
        return _retraction(fields, record.place) if retracted else _article(fields, record, settings)
    except Refused as refusal:
        return reject(record.place, str(refusal), record.fields)


def _article(fields: dict[str, str], record: Record, settings: Settings) -> Article:
    given_id, source, url = _names(fields)
    title, text = one_line(plain_text(fields.get("title", ""))), _body(fields)
    if title == "[Removed]":
        raise Refused("NewsAPI has removed this article")
    if not title and not text:
        raise Refused("it has no title and no text")
    site = site_of_source(source) if source else url and site_of_url(url)
    title = without_site_name(title, site) if site else title
    language = language_of_news(title, text, site, fields.get("language")) or NO_LANGUAGE
    named = _identify(given_id, source, url)
    identity, id_ = named or (content := digest("content", title, news_text(title, text, language)), content)
    zone = ZoneInfo(settings.timezone)
    published_at = read_date(one_line(fields.get("published_at", "")), zone)
    updated_at = read_instant(one_line(fields.get("updated_at", "")), zone)
    details = read_details(record.fields, url, settings.extra_fields)
    return Article(
        identity=identity,
        id=id_,
        title=title,
        text=text,
        language=language,
        published_at=published_at or datetime.now(UTC),
        dated=published_at is not None,
        day_only=published_at is not None and published_at.astimezone(zone).time() == time(),
        outlet=site.casefold() if site else identity,
        source=source,
        url=url,
        updated_at=updated_at and min(updated_at, datetime.now(UTC)),
        tags=details.tags,
        image=details.image,
        author=details.author,
        extra=details.extra,
        link=url and link_name(url),
        feed=digest("feed", one_line(str(feed))) if (feed := record.fields.get(FEED)) else None,
        polled_from=_polled_from(record, url),
        aliases=_aliases(record, given_id),
        group=one_line(fields.get("group", "")) or None,
        place=one_line(record.place),
    )


def _retraction(fields: dict[str, str], place: str) -> Retraction:
    given_id, source, url = _names(fields)
    named = _identify(given_id, source, url)
    if not named:
        raise Refused("a retraction needs the article's `id` and `source`, or its `url`")
    identity, id_ = named
    return Retraction(identity=identity, id=id_, has_id=bool(given_id), source=source, url=url, place=one_line(place))


def _names(fields: dict[str, str]) -> tuple[str | None, str | None, str | None]:
    source = one_line(plain_text(fields.get("source", "")))
    return one_line(fields.get("id", "")) or None, source or None, web_url(one_line(fields.get("url", "")))


def _identify(given_id: str | None, source: str | None, url: str | None) -> tuple[str, str] | None:
    """The identity and the id."""
    if given_id:
        return id_name(source, given_id), given_id
    return (link_name(url), canonical_url(url)) if url else None


def _polled_from(record: Record, url: str | None) -> str | None:
    """All of a site's feeds speak for the articles on that site."""
    feed = one_line(str(record.fields.get(POLLED_FROM) or ""))
    site = feed.partition("/")[0]
    return site if site and url and site == site_of_url(url) else feed or None


def _aliases(record: Record, given_id: str | None) -> tuple[str, ...]:
    """The first release took a `source` that is a URL for the article's own address."""
    given = record.fields.get("source")
    if not (isinstance(given, str) and given.startswith(("http://", "https://"))):
        return ()
    _, other_source, _ = _names(read_fields({**record.fields, "source": None}))
    named = _identify(given_id, other_source, web_url(one_line(given)))
    return named[:1] if named else ()


def _body(fields: dict[str, str]) -> str:
    """The text; with the description when the text is missing or cut short."""
    text = fields.get("text", "")
    mark = _CUT_SHORT.search(text, max(0, len(text) - 30))
    text = plain_text(text[: mark.start()] if mark else text)
    if text and not mark:
        return text
    if cut_word := _CUT_WORD.search(text, max(0, len(text) - 50)):
        text = text[: cut_word.start()].rstrip()
    description = plain_text(fields.get("description", ""))
    if description[:40] in text or text[:40] in description:
        return max(description, text, key=len)
    return f"{description}\n{text}"
