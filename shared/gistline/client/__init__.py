"""Publishes to a running Gistline over gRPC, and reads from it over HTTP. Imports no model and no database driver."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import grpc

from gistline.client.patience import pauses
from gistline.client.reading import NotFound, ReadingClient
from gistline.client.records import Articles, as_json
from gistline.domain.errors import GistlineError
from gistline.rpc.ingest.v1 import ingest_pb2, ingest_pb2_grpc
from gistline.rpc.transport import MAX_MESSAGE_BYTES, open_channel
from gistline.runtime.settings import Settings

__all__ = ["Client", "GistlineError", "NotFound", "Result"]

_BATCH_RECORDS = 250
_BATCH_BYTES = 4 << 20
_CALL_SECONDS = 60
_PASSING = (grpc.StatusCode.RESOURCE_EXHAUSTED, grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED)


@dataclass(frozen=True, slots=True)
class Result:
    outcome: str
    """`new`, `corrected`, `retracted`, `unchanged`, `unsupported` or `rejected`."""
    id: str
    cause: str


class Client(ReadingClient):
    """Finds the system as commands do, through the settings. Threads may share one."""

    def __init__(self, address: str | None = None, *, url: str | None = None, patience: float = 60) -> None:
        """`address` is ingest's, and `url` the web service's.

        While the system is away or says to slow down, a call waits up to `patience` seconds, and then raises.
        """
        settings = Settings.from_environment()
        super().__init__(url, settings, patience)
        if address and address.startswith(("http://", "https://")):
            raise GistlineError("The first argument is ingest's HOST:PORT. Give the web service's address as `url=`.")
        self._address = address or settings.ingest_target()
        self._channel = open_channel(self._address, settings)
        self._stub = ingest_pb2_grpc.IngestServiceStub(self._channel)

    def publish(self, articles: Articles) -> list[Result]:
        """A result for each article, once all are committed. After an error, sending them all again is safe."""
        results = []
        for batch in _batches(articles):
            request = ingest_pb2.PublishRequest(records=[ingest_pb2.Record(json=text) for text in batch])
            if request.ByteSize() > MAX_MESSAGE_BYTES:  # a batch of one
                results.append(Result("rejected", "", f"the record is past the limit of {MAX_MESSAGE_BYTES:,} bytes"))
            else:
                results += self._call(self._stub.Publish, request)
        return results

    def retract(self, *, id: str = "", source: str = "", url: str = "") -> Result:
        """Withdraws the article with this id and source, or this URL. If several fit, the result is `rejected`."""
        request = ingest_pb2.RetractRequest(retractions=[ingest_pb2.Retraction(id=id, source=source, url=url)])
        return self._call(self._stub.Retract, request)[0]

    def _call(self, method: Callable[..., Any], request: object) -> list[Result]:
        waits = pauses(self._patience)
        while True:
            try:
                response = method(request, timeout=_CALL_SECONDS)
                break
            except grpc.RpcError as error:
                if error.code() not in _PASSING or (pause := next(waits, None)) is None:
                    hint = " Check that Gistline is up." if error.code() == grpc.StatusCode.UNAVAILABLE else ""
                    cause = (error.details() or error.code().name).rstrip(".")
                    raise GistlineError(f"Cannot publish to {self._address}: {cause}.{hint}") from error
            time.sleep(pause)
        return [
            Result(ingest_pb2.Outcome.Name(one.outcome).removeprefix("OUTCOME_").lower(), one.id, one.cause)
            for one in response.results
        ]

    def close(self) -> None:
        super().close()
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _batches(articles: Articles) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in as_json(articles):  # ASCII, so its length is its size
        if batch and (len(batch) == _BATCH_RECORDS or size + len(text) > _BATCH_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += len(text)
    if batch:
        yield batch
