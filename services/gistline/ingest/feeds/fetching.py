"""Fetches a feed, within limits of time and size, from an address that has been checked."""

import asyncio
import re
import ssl
from base64 import b64encode
from collections.abc import Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from urllib.parse import unquote_to_bytes

import httpx2

from gistline.ingest.feeds import network
from gistline.ingest.feeds.addresses import Address, FeedError, parse_address
from gistline.rpc.retry_after import retry_seconds

FETCH_SECONDS = 30.0
"""For the whole of it: names, redirects, and a body however it trickles in."""
MOST_BYTES = 10_000_000
TOO_LARGE = f"it is past the limit of {MOST_BYTES:,} bytes, unpacked"
_CONNECT_SECONDS = 8
_MOST_REDIRECTS = 5
_LONGEST_RETRY_AFTER = 86_400
_HEADER_VALUE = re.compile("[ -~]{1,1000}")
_HEADERS = {
    "User-Agent": f"Gistline/{version('gistline')} (feed reader)",
    "Accept": "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.5",
    "Accept-Encoding": "gzip, deflate",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Download:
    url: httpx2.URL = field(repr=False)
    """After any redirects."""
    body: bytes = field(repr=False)
    charset: str | None
    etag: str | None
    last_modified: str | None
    private: bool
    """Every request went to a private address."""


async def fetch(
    address: Address, *, private: bool, etag: str | None = None, last_modified: str | None = None
) -> Download | None:
    """None if it has not changed. Only a `private` feed may lead to a private address, and never via a public one."""
    conditions = {"If-None-Match": etag, "If-Modified-Since": last_modified}
    try:
        async with asyncio.timeout(FETCH_SECONDS):
            return await _follow(address, private, {name: value for name, value in conditions.items() if value})
    except TimeoutError:
        raise FeedError(f"no whole answer came within {FETCH_SECONDS:g} seconds") from None
    except (httpx2.HTTPError, OSError) as error:  # its message may quote the server, which may echo a key
        raise FeedError(_cause(error)) from None


async def _follow(address: Address, private: bool, conditions: Mapping[str, str]) -> Download | None:
    url = address.url
    for hop in range(_MOST_REDIRECTS + 1):
        allowed = await _allowed_addresses(url, private=private, redirected=hop > 0)
        private = not network.is_public(allowed[0])
        headers = {**_HEADERS, "Host": url.netloc.decode(), **conditions, **_authorization(address, url)}
        # The bare transport keeps no cookie, uses no proxy, follows no redirect and logs no address.
        async with (
            httpx2.AsyncHTTPTransport(verify=_tls()) as transport,
            aclosing(await _send(transport, url, allowed, headers)) as response,
        ):
            if response.has_redirect_location:
                url = _redirected(url, response.headers["Location"])
                continue
            if response.status_code == HTTPStatus.NOT_MODIFIED and conditions:
                return None
            if response.status_code != HTTPStatus.OK:
                status = f"HTTP {response.status_code} {httpx2.codes.get_reason_phrase(response.status_code)}"
                wait = retry_seconds(response.headers.get("Retry-After", ""))
                raise FeedError(status.strip(), min(max(wait, 0), _LONGEST_RETRY_AFTER))
            return Download(
                url=url,
                body=await _body(response),
                charset=response.charset_encoding,
                etag=_validator(response, "ETag"),
                last_modified=_validator(response, "Last-Modified"),
                private=private,
            )
    raise FeedError(f"it redirects more than {_MOST_REDIRECTS} times")


async def _allowed_addresses(url: httpx2.URL, *, private: bool, redirected: bool) -> list[network.IP]:
    """Either all public or all private."""
    found = await network.resolve(url.raw_host.decode())
    if public := list(filter(network.is_public, found)):
        return public
    own = list(filter(network.is_private, found))
    if own and private:
        return own
    if redirected:
        raise FeedError("it redirects to a private address")
    advice = "; if the feed is your own, give its address to `gistline feeds add`" if own else ""
    raise FeedError(f"its host has no public address{advice}")


async def _send(
    transport: httpx2.AsyncHTTPTransport, url: httpx2.URL, allowed: list[network.IP], headers: Mapping[str, str]
) -> httpx2.Response:
    """Connects by number, so that no second look-up can lead elsewhere. The certificate must still name the host."""

    async def send(address: network.IP) -> httpx2.Response:
        extensions = {"sni_hostname": url.raw_host.decode(), "timeout": {"connect": _CONNECT_SECONDS}}
        request = httpx2.Request("GET", url.copy_with(host=str(address)), headers=headers, extensions=extensions)
        return await transport.handle_async_request(request)

    # One of the other family comes second, in case this machine's IPv6 or IPv4 leads nowhere.
    *earlier, last = [allowed[0], *sorted(allowed[1:], key=lambda one: one.version == allowed[0].version)][:3]
    for address in earlier:
        with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
            return await send(address)
    return await send(last)


def _redirected(url: httpx2.URL, location: str) -> httpx2.URL:
    try:
        return parse_address(location, url).url
    except FeedError as error:
        raise FeedError(f"it redirects, but {error}") from None


def _authorization(address: Address, url: httpx2.URL) -> dict[str, str]:
    """The login goes only to its own host and port, and never from https to http."""
    if not address.login or url.netloc != address.url.netloc or url.scheme not in (address.url.scheme, "https"):
        return {}
    user, _, password = address.login.partition(":")
    return {"Authorization": f"Basic {b64encode(unquote_to_bytes(f'{user}:{password}')).decode()}"}


async def _body(response: httpx2.Response) -> bytes:
    if response.headers.get("Content-Encoding", "").lower() not in ("", "identity", "utf-8", "gzip", "deflate"):
        raise FeedError("it is compressed in a way that was not asked for")
    body = bytearray()
    async for piece in response.aiter_bytes():  # unpacked a bounded piece at a time
        body += piece
        if max(len(body), response.num_bytes_downloaded) > MOST_BYTES:
            raise FeedError(TOO_LARGE)
    return bytes(body)


def _validator(response: httpx2.Response, name: str) -> str | None:
    """Only one that can be sent back."""
    value: str = response.headers.get(name, "")
    return value if _HEADER_VALUE.fullmatch(value) else None


def _cause(error: BaseException) -> str:
    inner: BaseException | None = error
    while inner:
        if isinstance(inner, ssl.SSLCertVerificationError):
            return f"its certificate was refused ({inner.verify_message})"
        inner = inner.__cause__ or inner.__context__
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout):
        return "no connection could be made"
    return f"its answer was broken ({type(error).__name__})"


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()
