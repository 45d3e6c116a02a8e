"""Between the summarizer's protobuf messages and the dataclasses that they mirror by field name."""

from collections.abc import Mapping, Sequence

import msgspec
from google.protobuf.message import Message

from gistline.domain.summary import Proposal, Summary
from gistline.rpc.summarizer.v1.summarizer_pb2 import DESCRIPTOR, SummarizeRequest, SummarizeResponse

SERVICE = DESCRIPTOR.services_by_name["SummarizerService"].full_name
MAX_PROPOSALS = 64
"""In one call."""


def to_request(proposals: Sequence[Proposal]) -> SummarizeRequest:
    return SummarizeRequest(proposals=msgspec.to_builtins(proposals))


def from_request(request: SummarizeRequest) -> list[Proposal]:
    return msgspec.convert(_plain(request.proposals), list[Proposal])


def to_response(summaries: Sequence[Summary]) -> SummarizeResponse:
    return SummarizeResponse(summaries=msgspec.to_builtins(summaries))


def from_response(response: SummarizeResponse) -> list[Summary]:
    return msgspec.convert(_plain(response.summaries), list[Summary])


def _plain(value: object) -> object:
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, Message):
        return {
            field.name: _plain(getattr(value, field.name))
            for field in value.DESCRIPTOR.fields
            if not field.has_presence or value.HasField(field.name)
        }
    if isinstance(value, Mapping):
        return dict(value)
    assert isinstance(value, Sequence)
    return [_plain(item) for item in value]
