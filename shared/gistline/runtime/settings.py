"""Settings, all from `GISTLINE_*` environment variables."""

import hashlib
import os
import re
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
import platformdirs

from gistline.domain.errors import GistlineError

_PREFIX = "GISTLINE_"
# A unix socket's whole path must fit in 104 bytes, and pass through libpq's host lists and gRPC's addresses.
_SOCKET_FOLDER = re.compile(r"[\w./-]{1,80}", re.ASCII)
_POSTGRES = ("postgres(?:ql)?", "postgresql")
_URLS = {"database_url": _POSTGRES, "editor_database_url": _POSTGRES, "broker_url": ("amqps?", "amqp")}
_HOST = r"(?:[\w.%-]*|\[[^\]@]*\])(?::\d+)?"
_AFTER_SCHEME = rf"(?:[^/?#@]*@)?{_HOST}(?:,{_HOST})*(?:[/?][^@]*)?"

_LLM_URL = r"https?://(?:[\w.-]+|\[[0-9a-fA-F:.]+\])(?::\d{1,5})?(?:/[^\s?#]*)?"


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    home: Path = field(default_factory=lambda: platformdirs.user_data_path("gistline"))
    model_dir: Path | None = None
    database_url: str | None = field(default=None, repr=False)
    broker_url: str | None = field(default=None, repr=False)
    ingest_address: str | None = None
    summarizer_address: str | None = None
    web_host: str = "127.0.0.1"
    web_port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 8740
    web_token: str | None = field(default=None, repr=False)
    web_public: bool = False
    """Anyone may read without a token, at any address and under any name."""
    web_proxies: str = "127.0.0.1,::1"
    """The addresses and networks whose X-Forwarded-Proto is believed, or `*`."""
    editor_token: str | None = field(default=None, repr=False)
    """Turns on editing over HTTP."""
    editor_database_url: str | None = field(default=None, repr=False)
    grpc_token: str | None = field(default=None, repr=False)
    tls_cert: Path | None = None
    tls_key: Path | None = None
    tls_ca: Path | None = None
    mesh: bool = False
    """A service mesh encrypts and authenticates gRPC, so Gistline need not."""
    metrics_host: str = "127.0.0.1"
    metrics_port: Annotated[int, msgspec.Meta(ge=1, le=65535)] | None = None
    timezone: str = "UTC"
    """For dates that name no zone."""
    extra_fields: str = ""
    """A record's own fields that are kept in `extra`, which readers see. Commas divide the names."""
    parser: Literal["spacy", "stanza"] = "spacy"
    backlog_limit: Annotated[int, msgspec.Meta(ge=1)] = 100_000
    """Articles waiting for the clusterer, past which publishers are told to slow down."""
    feed_seconds: Annotated[int, msgspec.Meta(ge=1, le=604_800)] = 300
    """Between two polls of a feed."""
    feed_key: Annotated[str, msgspec.Meta(min_length=16)] | None = field(default=None, repr=False)
    """Encrypts feeds' passwords. Without it, a key is made and kept in the home."""
    require_gpu: bool = False
    """The summarizer refuses to start without one."""
    llm_url: str | None = field(default=None, repr=False)
    llm_model: str | None = None
    llm_key: str | None = field(default=None, repr=False)
    llm_calls_per_minute: Annotated[int, msgspec.Meta(ge=1, le=1_000_000)] = 60
    llm_wait_seconds: Annotated[float, msgspec.Meta(ge=0, le=86_400)] = 10
    """How long `run` and `summarize` wait for answers when their own work is done."""
    supervised: bool = False
    """Set by `up` for its services. They make no home and no database, since a missing one has been moved."""

    @classmethod
    def from_environment(cls) -> "Settings":
        given = {
            name.removeprefix(_PREFIX).lower(): value
            for name, value in os.environ.items()
            if name.startswith(_PREFIX) and value
        }
        try:
            settings = msgspec.convert(given, cls, strict=False, dec_hook=lambda _, text: Path(text).expanduser())
        except msgspec.ValidationError as error:
            cause, _, name = str(error).partition(" - at `$.")
            raise GistlineError(f"{_PREFIX}{name.rstrip('`').upper()} is wrong: {cause}.") from error
        try:
            ZoneInfo(settings.timezone)
        except (ZoneInfoNotFoundError, ValueError, OSError) as error:
            raise GistlineError(f"{_PREFIX}TIMEZONE is not a known zone. Use a name such as Asia/Shanghai.") from error
        for name, (scheme, example) in _URLS.items():
            if name in given and not re.fullmatch(f"{scheme}://{_AFTER_SCHEME}", given[name]):
                # Left to a driver, the message would quote a part of the password.
                raise GistlineError(
                    f"{_PREFIX}{name.upper()} is not of the form {example}://USER:PASSWORD@HOST:PORT/NAME. "
                    "Percent-encode any /, ?, # or @ in the password."
                )
        if settings.llm_url and not re.fullmatch(_LLM_URL, settings.llm_url):
            raise GistlineError(f"{_PREFIX}LLM_URL is not of the form http://HOST/v1. A key goes in {_PREFIX}LLM_KEY.")
        if settings.llm_key and not re.fullmatch("[!-~]+", settings.llm_key.strip()):
            raise GistlineError(f"{_PREFIX}LLM_KEY may hold only ASCII letters, digits and marks.")
        if settings.editor_token and settings.editor_token == settings.web_token:
            raise GistlineError(f"{_PREFIX}EDITOR_TOKEN is the readers' token, so all of them could edit. Set another.")
        settings.trusted_proxies()
        return settings

    def trusted_proxies(self) -> list[str]:
        """As networks. Each IPv4 one comes twice, since a socket for both families shows it inside IPv6."""
        if self.web_proxies == "*":
            return ["*"]
        try:
            networks = [ip_network(part.strip(), strict=False) for part in self.web_proxies.split(",")]
        except ValueError:
            raise GistlineError(f"{_PREFIX}WEB_PROXIES is not `*` or a list such as 10.0.0.0/8,::1.") from None
        mapped = [f"::ffff:{one.network_address}/{96 + one.prefixlen}" for one in networks if one.version == 4]
        return [*map(str, networks), *mapped]

    def socket_folder(self) -> Path:
        """The folder of this home's unix sockets, made if need be. Only its user can open it."""
        folder = self.home.resolve() / "run"
        if not _SOCKET_FOLDER.fullmatch(str(folder)):
            folder = Path("/tmp") / f"gistline-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]}"
        try:
            if not self.supervised:
                self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise GistlineError(f"Cannot use {self.home}: {error.strerror}. Set {_PREFIX}HOME to a folder.") from error
        status = folder.lstat()
        if status.st_uid != os.geteuid() or status.st_mode & 0o077:
            raise GistlineError(f"{folder} is not private to this user. Remove it, or set another {_PREFIX}HOME.")
        return folder

    def ingest_target(self) -> str:
        """Where ingest's gRPC service listens."""
        return self.ingest_address or f"unix:{self.socket_folder()}/ingest.sock"

    def summarizer_target(self) -> str:
        """Where the summarizer listens."""
        return self.summarizer_address or f"unix:{self.socket_folder()}/summarizer.sock"


def misspelt_settings() -> dict[str, str]:
    """Each variable that is nearly a setting, with the one meant. Unnoticed, it would leave a token or a URL unset."""
    known = [one.name.upper() for one in fields(Settings)]
    given = {name.removeprefix(_PREFIX) for name in os.environ if name.startswith(_PREFIX)} - set(known)
    return {_PREFIX + name: _PREFIX + near for name in sorted(given) for near in get_close_matches(name, known, 1, 0.7)}
