"""Calls an OpenAI-compatible server."""

import asyncio
from http import HTTPStatus

import httpx2
import msgspec

from gistline.llm.prompt import messages, reply_schema
from gistline.llm.questions import Question
from gistline.rpc.retry_after import retry_seconds
from gistline.runtime.settings import Settings

CALL_SECONDS = 60.0
"""For the whole call, however the answer trickles in."""
_MOST_BYTES = 256 << 10
_MOST_TOKENS = 1024
_REFUSALS = (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.UNPROCESSABLE_ENTITY)


class LlmUnavailable(Exception):
    """The message never quotes the server, which may echo the key or an article."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class LlmRefused(LlmUnavailable):
    """The server works, but will not take this question."""


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message


class _Completion(msgspec.Struct):
    choices: list[_Choice]


async def ask(question: Question, settings: Settings) -> str:
    """The text of the model's reply."""
    schema = {"name": "story", "strict": True, "schema": reply_schema(question)}
    request = {
        **({"model": settings.llm_model} if settings.llm_model else {}),
        "messages": messages(question),
        "response_format": {"type": "json_schema", "json_schema": schema},
        "temperature": 0,
        "max_tokens": _MOST_TOKENS,
    }
    try:
        async with asyncio.timeout(CALL_SECONDS):
            body = await _post(request, settings)
        return msgspec.json.decode(body, type=_Completion).choices[0].message.content or ""
    except TimeoutError:
        raise LlmUnavailable(f"no answer within {CALL_SECONDS:g} seconds") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
        raise LlmUnavailable(type(error).__name__) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError, IndexError):
        raise LlmUnavailable("the answer is no chat completion") from None


async def _post(request: object, settings: Settings) -> bytes:
    """Follows no redirect, and unpacks nothing: a small packed answer could be huge."""
    headers = {"Accept-Encoding": "identity"}
    if settings.llm_key:
        headers["Authorization"] = f"Bearer {settings.llm_key.strip()}"
    async with (
        httpx2.AsyncClient(base_url=settings.llm_url or "", headers=headers, timeout=None) as client,
        client.stream("POST", "chat/completions", json=request) as response,
    ):
        if not response.is_success:
            kind = LlmRefused if response.status_code in _REFUSALS else LlmUnavailable
            raise kind(f"HTTP {response.status_code}", retry_seconds(response.headers.get("Retry-After", "")))
        body = b""
        async for chunk in response.aiter_raw():
            if len(body := body + chunk) > _MOST_BYTES:
                raise LlmUnavailable(f"the answer is over {_MOST_BYTES >> 10} KiB")
        return body
