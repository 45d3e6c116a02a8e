"""The half of the client that reads, over the HTTP API."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from http import HTTPStatus
from itertools import islice
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar, Unpack
from urllib.parse import parse_qs, quote, urlsplit

import msgspec

from gistline.client.patience import pauses
from gistline.domain.errors import GistlineError
from gistline.domain.saga import Saga
from gistline.domain.story import Change, Story
from gistline.domain.story_list import StoryList
from gistline.domain.story_parts import RelatedStory, StoryArticle
from gistline.runtime.settings import Settings

if TYPE_CHECKING:
    import httpx2

_T = TypeVar("_T")

_PAGE = 200
_CALL_SECONDS = 60
_FOLLOW_SECONDS = 1
_PASSING = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)


class NotFound(GistlineError):
    """No story or saga has the id."""


class FilterArguments(TypedDict, total=False):
    """A story must pass all that are given. A time that names no zone is in the server's `GISTLINE_TIMEZONE`."""

    language: str | None
    section: str | None
    tag: str | None
    entity: str | None
    source: str | None
    since: date | str | None
    until: date | str | None


@dataclass(frozen=True, slots=True)
class ChangeBatch:
    changes: list[Change]
    position: int
    """The `after` of the next call."""


class ReadingClient:
    def __init__(self, url: str | None, settings: Settings, patience: float) -> None:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.web_host, settings.web_host)
        self._url = url or f"http://{f'[{host}]' if ':' in host else host}:{settings.web_port}"
        parts = urlsplit(self._url)
        if parts.scheme not in ("http", "https") or not parts.hostname or "@" in self._url:
            raise GistlineError("`url` is not of the form https://HOST. A token goes in GISTLINE_WEB_TOKEN.")
        self._token, self._patience = settings.web_token, patience

    def trending(
        self,
        *,
        limit: int = 20,
        folded: bool = False,
        at: date | str | None = None,
        interests: Sequence[str] = (),
        **filters: Unpack[FilterArguments],
    ) -> StoryList[Story]:
        """The top stories. If `folded`, only the first of each saga."""
        interest = [interests] if isinstance(interests, str) else list(interests)
        return self._stories("trending", limit, {"folded": folded, "at": at, "interest": interest, **filters})

    def search(
        self,
        query: str,
        *,
        limit: int = 20,
        folded: bool = False,
        exact: bool = False,
        at: date | str | None = None,
        **filters: Unpack[FilterArguments],
    ) -> StoryList[Story]:
        """The stories that hold every word. If none does, the nearest ones, unless `exact`."""
        return self._stories("search", limit, {"q": query, "folded": folded, "exact": exact, "at": at, **filters})

    def story(self, id: str | int) -> Story:
        """The id of a merged story gives the story that it became."""
        return self._get(f"/api/stories/{_segment(id)}", Story)

    def articles(self, id: str | int) -> list[StoryArticle]:
        """A story's articles, oldest first."""
        return list(self._pages(f"stories/{_segment(id)}/articles", "articles", StoryArticle, {"limit": _PAGE}))

    def related(self, id: str | int) -> list[RelatedStory]:
        """The same event in other languages, and the earlier and later stories."""
        return self._get(f"/api/stories/{_segment(id)}/related", list[RelatedStory])

    def saga(self, id: str | int) -> Saga:
        return self._get(f"/api/sagas/{_segment(id)}", Saga)

    def changes(self, after: int = 0, *, query: str | None = None, **filters: Unpack[FilterArguments]) -> ChangeBatch:
        """Up to 200 changes past the position `after`."""
        page = self._get("/api/changes", dict[str, Any], {"after": after, "limit": _PAGE, "q": query, **filters})
        [position] = parse_qs(urlsplit(page["next"]).query).get("after", ["0"])
        return ChangeBatch(msgspec.convert(page["changes"], list[Change]), int(position))

    def follow(
        self, after: int = 0, *, query: str | None = None, **filters: Unpack[FilterArguments]
    ) -> Iterator[Change]:
        """Every change past the position `after`, and then each new one as it comes. It never ends."""
        while True:
            batch = self.changes(after, query=query, **filters)
            yield from batch.changes
            after = batch.position
            if not batch.changes:
                time.sleep(_FOLLOW_SECONDS)

    def close(self) -> None:
        if "_http" in vars(self):
            self._http.close()

    def _stories(self, name: str, limit: int, query: Mapping[str, object]) -> StoryList[Story]:
        """The list may shift between two pages, and so give a story twice."""
        found = islice(self._pages(name, "stories", Story, {"limit": min(limit, _PAGE), **query}), limit)
        return StoryList({story.id: story for story in found}.values())

    def _pages(self, name: str, member: str, kind: type[_T], query: Mapping[str, object]) -> Iterator[_T]:
        page = self._get(f"/api/{name}", dict[str, Any], query)
        while True:
            yield from (msgspec.convert(item, kind) for item in page[member])
            if not page["next"]:
                return
            page = self._get(page["next"], dict[str, Any])

    def _get(self, path: str, kind: type[_T], query: Mapping[str, object] | None = None) -> _T:
        response = self._answer(
            path, query and {name: _parameter(one) for name, one in query.items() if one is not None}
        )
        try:
            if response.is_success:
                return msgspec.json.decode(response.content, type=kind)
            cause = msgspec.json.decode(response.content, type=dict[str, str])["detail"]
        except (msgspec.DecodeError, KeyError):
            hints = {401: "Set GISTLINE_WEB_TOKEN.", 403: "Use the name localhost, or give both sides a token."}
            hint = hints.get(response.status_code, "Check that this is Gistline's web service.")
            raise GistlineError(f"Cannot read from {self._url} (HTTP {response.status_code}). {hint}") from None
        raise (NotFound if response.status_code == HTTPStatus.NOT_FOUND else GistlineError)(cause)

    def _answer(self, path: str, query: Mapping[str, Any] | None) -> "httpx2.Response":
        import httpx2  # slow to import, and a crawler only publishes

        waits = pauses(self._patience)
        while True:
            try:
                response = self._http.get(path, params=query)
            except httpx2.HTTPError as error:
                if (pause := next(waits, None)) is None:
                    raise GistlineError(f"Cannot read from {self._url}: {error}. Check that Gistline is up.") from error
            else:
                if response.status_code not in _PASSING or (pause := next(waits, None)) is None:
                    return response
            time.sleep(pause)

    @cached_property
    def _http(self) -> "httpx2.Client":
        import httpx2

        return httpx2.Client(
            base_url=self._url,
            headers={b"Authorization": f"Bearer {self._token}".encode()} if self._token else None,
            verify=httpx2.create_ssl_context(),
            trust_env=False,  # a crawler's `http_proxy` is for the web
            follow_redirects=True,
            timeout=_CALL_SECONDS,
        )


def _segment(id: str | int) -> str:
    return quote(str(id), safe="")


def _parameter(value: object) -> object:
    return value.isoformat() if isinstance(value, date) else value
