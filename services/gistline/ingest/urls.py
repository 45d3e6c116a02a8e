"""Canonical URLs, and the sites that they belong to."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote_to_bytes, urljoin, urlsplit

if TYPE_CHECKING:
    from tldextract import TLDExtract

_TRACKING = re.compile(
    r"(?:utm|mc|pk|mtm|ns|at|hsa|itm|wt|guce)[_.].*|(?:fb|g|d|ms|y|tt|tw)clid|[gw]braid|gclsrc|igshid|mkt_tok|_ga|_gl"
    r"|_hs(?:enc|mi)|ref|ref_src|ref_url|referrer|cmp|cmpid|ocid|ncid|icid|intcmp|smid|smtyp|ito|xtor|ftag|mbid|sr_share"
    r"|guccounter|spm|scm|wfr|isappinstalled|share_token|__twitter_impression",
    re.IGNORECASE,
)
_MAY_NAME_A_POST = re.compile(r"(?:ref|cmp|scm|\w+[_.]id)=.*\d.*", re.IGNORECASE)
_HOME_PAGE = re.compile(r"[^/]+(?:/(?:[a-z]{2}|news|home|(?:index|default|home)\.\w+))?", re.IGNORECASE)
_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)+")
_RELATIVE = re.compile(r"(?!www\.|#)\S+")
MASK = "***"
"""Stands for a key in a feed's address. No link can be completed from that part of it."""


def web_url(text: str) -> str | None:
    """`text` if it is the address of a web page. Only those are kept, since readers show them as links."""
    if text.startswith("//"):
        text = f"https:{text}"
    elif (host := _HOST.match(text)) and text[host.end() : host.end() + 1] == "/":
        text = f"https://{text}"
    try:
        parts = urlsplit(text)
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return None
    login, at, _ = parts.netloc.rpartition("@")
    return text.replace(login + at, "", 1)


def full_url(link: str, base: str | None) -> str | None:
    """`link` as the address of a web page, completed from `base` if it is relative."""
    link = link.strip()
    if (url := web_url(link)) or not (base and _RELATIVE.fullmatch(link)):
        return url
    try:
        url = web_url(urljoin(base, link))
    except ValueError:
        return None
    return None if url and MASK in url else url


def canonical_url(url: str) -> str:
    """Without its tracking parameters, its fragment and its default port."""
    parts = urlsplit(url)
    host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    query = "&".join(sorted(pair for pair in parts.query.split("&") if pair and not _is_tracking(pair)))
    route = f"#{parts.fragment}" if parts.fragment.startswith(("/", "!")) else ""  # single-page sites
    return f"{parts.scheme}://{host}{parts.path or '/'}{'?' if query else ''}{query}{route}"


def _is_tracking(pair: str) -> bool:
    return bool(_TRACKING.fullmatch(pair.partition("=")[0]))


@lru_cache(maxsize=1024)
def page(url: str) -> str:
    """The same for every spelling of one page's address."""
    address, mark, query = canonical_url(url).partition("://")[2].removeprefix("www.").partition("?")
    return quote(unquote_to_bytes(address.rstrip("/") + mark + query))


def post_on_page(url: str) -> str:
    """What `page` leaves out that may yet tell one post from another: a fragment, or a parameter such as `ref=1002`."""
    parts = urlsplit(url)
    pairs = [pair for pair in parts.query.split("&") if _is_tracking(pair) and _MAY_NAME_A_POST.fullmatch(pair)]
    return "&".join(filter(None, [*sorted(pairs), parts.fragment]))


def is_home_page(url: str) -> bool:
    return bool(_HOME_PAGE.fullmatch(page(url)))


def site_of_url(url: str) -> str:
    host = urlsplit(url).hostname or ""
    return _registered_domain(host) or host


def site_of_source(source: str) -> str:
    """A source that is a host name counts as its registered domain, so that one site is one source."""
    return (_HOST.fullmatch(source) and _registered_domain(source.lower())) or source


@lru_cache(maxsize=4096)
def _registered_domain(host: str) -> str:
    return _suffixes()(host).top_domain_under_public_suffix


@cache
def _suffixes() -> "TLDExtract":
    from tldextract import TLDExtract  # slow to import, and not needed for articles that name their source

    # No URLs and no cache folder: only the list that ships in the package is read.
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
