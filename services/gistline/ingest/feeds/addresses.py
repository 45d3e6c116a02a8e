"""Feeds' addresses, and how to show one without its credentials."""

import re
from dataclasses import dataclass, field

import httpx2

from gistline.ingest.urls import MASK

_LONGEST = 2_000
_SHORTEST_KEY = 12
_SECRET_NAME = re.compile(r"key|token|secret|auth|pass|pwd|sig|code|session|credential|jwt|access|user|login", re.I)
_SECRET_VALUE = re.compile(r"\b(?=\w*\d)\w{20,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)


class FeedError(Exception):
    """A feed cannot be read. The message is the cause, and quotes no credential."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


@dataclass(frozen=True, slots=True)
class Address:
    url: httpx2.URL = field(repr=False)
    """Without the login."""
    login: str | None = field(default=None, repr=False)

    @property
    def host(self) -> str:
        """With its port, unless that is the scheme's own."""
        return self.url.netloc.decode()


def parse_address(text: str, base: httpx2.URL | None = None) -> Address:
    if not base and _has_broken_password(text):
        raise FeedError("a /, ? or # in a password must be percent-encoded")
    try:
        url = base.join(text.strip()) if base else httpx2.URL(text.strip())
        if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 80) < 65536:
            raise ValueError
        bare = url.copy_with(userinfo=b"", fragment=None)
    except (httpx2.InvalidURL, ValueError):
        raise FeedError("it is not an http or https address") from None
    if len(str(url)) > _LONGEST:
        raise FeedError(f"the address is past the limit of {_LONGEST:,} characters")
    return Address(bare, url.userinfo.decode() or None)


def _has_broken_password(text: str) -> bool:
    """Its end would pass for a path, and be shown. Paths such as `/@name` are no sign of one."""
    login, at, _ = text.partition("://")[2].partition("@")
    host, *rest = re.split("[/?#]", login, maxsplit=1)
    return bool(at and rest) and ":" in host.rpartition("]")[2] and not login.endswith(("/", "="))


def masked(url: httpx2.URL | str) -> str:
    """An address that has no login, without what looks like a key in its path or query."""
    page, mark, query = str(url).partition("?")
    parts = page.split("/")
    shown = "/".join([*parts[:3], *map(_mask_keys, parts[3:])])
    return shown + mark + "&".join(map(_masked_parameter, query.split("&")))


def without_key(body: bytes, url: httpx2.URL) -> bytes:
    """A subscriber's feed may repeat its key in each item's link, which readers would see."""
    for pair in url.query.decode().split("&"):
        name, _, value = pair.partition("=")
        if _SECRET_NAME.search(name) and len(value) >= _SHORTEST_KEY:
            body = body.replace(pair.encode(), _masked_parameter(pair).encode())
    return body


def _mask_keys(text: str) -> str:
    return _SECRET_VALUE.sub(MASK, text)


def _masked_parameter(pair: str) -> str:
    name, equals, _ = pair.partition("=")
    return f"{_mask_keys(name)}={MASK}" if equals and _SECRET_NAME.search(name) else _mask_keys(pair)
