"""The gRPC service that crawlers publish to."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import grpc
import psycopg2
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from gistline.domain.article import Reject
from gistline.domain.errors import first_line
from gistline.ingest.envelopes import decode_one
from gistline.ingest.intake import Receipt
from gistline.ingest.limits import CALL_RECORDS
from gistline.ingest.receiver import Receiver
from gistline.ingest.records import Record
from gistline.rpc.ingest.v1 import ingest_pb2, ingest_pb2_grpc
from gistline.runtime.logs import log
from gistline.runtime.metrics import ERRORS


class IngestServicer(ingest_pb2_grpc.IngestServiceServicer):
    def __init__(self, receiver: Receiver) -> None:
        self._receiver = receiver

    def Publish(self, request: ingest_pb2.PublishRequest, context: grpc.ServicerContext) -> ingest_pb2.PublishResponse:
        with _call(request.records, context):
            if self._receiver.is_full():
                context.set_trailing_metadata((("grpc-retry-pushback-ms", "1000"),))
                context.abort(
                    grpc.StatusCode.RESOURCE_EXHAUSTED,
                    "Slow down: the backlog is past GISTLINE_BACKLOG_LIMIT. Nothing was stored; repeat the call later.",
                )
            records = [_record(one, f"gRPC record {number}") for number, one in enumerate(request.records, 1)]
            return ingest_pb2.PublishResponse(results=map(_result, self._receiver.accept(records)))

    def Retract(self, request: ingest_pb2.RetractRequest, context: grpc.ServicerContext) -> ingest_pb2.RetractResponse:
        with _call(request.retractions, context):
            records = [
                Record(f"gRPC retraction {number}", _fields(one) | {"retracted": True})
                for number, one in enumerate(request.retractions, 1)
            ]
            return ingest_pb2.RetractResponse(results=map(_result, self._receiver.accept(records)))


@contextmanager
def _call(records: Sequence[Message], context: grpc.ServicerContext) -> Iterator[None]:
    if len(records) > CALL_RECORDS:
        context.abort(grpc.StatusCode.INVALID_ARGUMENT, f"A call may hold {CALL_RECORDS:,} records. Split this one.")
    try:
        yield
    except psycopg2.Error as error:
        ERRORS.labels("ingest").inc()
        log("call.failed", level=logging.ERROR, error=first_line(error))
        context.abort(grpc.StatusCode.UNAVAILABLE, "The database does not answer. Repeat the call later.")


def _record(given: ingest_pb2.Record, place: str) -> Record | Reject:
    if given.WhichOneof("form") != "json":
        return Record(place, _fields(given.article))
    return decode_one(given.json, place)


def _fields(message: Message) -> dict[str, object]:
    return MessageToDict(message, preserving_proto_field_name=True)


def _result(receipt: Receipt) -> ingest_pb2.Result:
    outcome = ingest_pb2.Outcome.Value(f"OUTCOME_{receipt.outcome.name}")
    if isinstance(receipt.item, Reject):
        return ingest_pb2.Result(outcome=outcome, cause=receipt.item.cause)
    return ingest_pb2.Result(outcome=outcome, id=receipt.item.id, cause=receipt.warning)
