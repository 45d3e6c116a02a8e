"""Calls the summarizer."""

from collections.abc import Sequence

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from gistline.domain.summary import Proposal, Summary
from gistline.rpc.summarizer.v1.summarizer_pb2_grpc import SummarizerServiceStub
from gistline.rpc.summarizer_messages import MAX_PROPOSALS, SERVICE, from_response, to_request
from gistline.rpc.transport import open_channel
from gistline.runtime.settings import Settings

_HEALTH_SECONDS = 2.0


class SummarizerUnavailable(Exception):
    """The summarizer is down, full or too slow, or it refused the call. The message says which."""


class SummarizerRefused(SummarizerUnavailable):
    """The summarizer answered with an error, which one proposal may have caused."""


class SummarizerClient:
    def __init__(self, settings: Settings, *, timeout: float = 30.0) -> None:
        channel = open_channel(settings.summarizer_target(), settings)
        self._summarizer = SummarizerServiceStub(channel)
        self._health = HealthStub(channel)
        self._timeout = timeout

    def summarize(self, proposals: Sequence[Proposal]) -> list[Summary]:
        """One summary for each proposal, however many there are."""
        summaries = []
        for start in range(0, len(proposals), MAX_PROPOSALS):
            request = to_request(proposals[start : start + MAX_PROPOSALS])
            try:
                summaries += from_response(self._summarizer.Summarize(request, timeout=self._timeout))
            except grpc.RpcError as error:
                refused = error.code() in (grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.INTERNAL)
                raise (SummarizerRefused if refused else SummarizerUnavailable)(
                    f"{error.code().name}: {error.details()}"
                ) from error
        return summaries

    def healthy(self) -> bool:
        try:
            answer = self._health.Check(HealthCheckRequest(service=SERVICE), timeout=_HEALTH_SECONDS)
        except grpc.RpcError:
            return False
        return bool(answer.status == HealthCheckResponse.SERVING)
