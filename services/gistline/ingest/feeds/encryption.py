"""Encrypts the passwords and keys in feeds' addresses, with a key that the database does not hold."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

import httpx2
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from gistline.domain.errors import GistlineError
from gistline.ingest.feeds.addresses import Address, FeedError, masked
from gistline.runtime.settings import Settings
from gistline.store.feeds import StoredAddress

_KEY_FILE = "feed.key"


def encrypt(address: Address, settings: Settings) -> StoredAddress:
    """One address always gives one result, so that a feed is known when it is added again."""
    url, shown = str(address.url), masked(address.url)

    def encrypted(secret: str) -> str:
        try:
            if not settings.feed_key:
                _make_key_file(settings.home)
            return _cipher(settings).encrypt(secret.encode(), None).hex()
        except OSError as error:
            cause = f"Cannot keep a key in {settings.home}: {error.strerror}"
            raise GistlineError(f"{cause}. Set GISTLINE_FEED_KEY.") from None

    return StoredAddress(
        url=shown,
        encrypted_url="" if shown == url else encrypted(url),
        encrypted_login=address.login and encrypted(address.login),
    )


def decrypt(stored: StoredAddress, settings: Settings) -> Address:
    def decrypted(secret: str | None) -> str | None:
        try:
            return _cipher(settings).decrypt(bytes.fromhex(secret), None).decode() if secret else None
        except (InvalidTag, OSError):
            advice = f"restore GISTLINE_FEED_KEY or the home's {_KEY_FILE}, or remove the feed and add it again"
            raise FeedError(f"its address was encrypted with another key; {advice}") from None

    return Address(httpx2.URL(decrypted(stored.encrypted_url) or stored.url), decrypted(stored.encrypted_login))


def _cipher(settings: Settings) -> AESSIV:
    key = settings.feed_key.encode() if settings.feed_key else (settings.home / _KEY_FILE).read_bytes()
    return AESSIV(hashlib.sha512(key.strip()).digest())


def _make_key_file(home: Path) -> None:
    """Only its user can read it. It appears whole, and never replaces one that another command has just made."""
    if (home / _KEY_FILE).exists():
        return
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=home, buffering=0) as draft, suppress(FileExistsError):
        draft.write(token_hex().encode())
        os.fsync(draft.fileno())
        os.link(draft.name, home / _KEY_FILE)
