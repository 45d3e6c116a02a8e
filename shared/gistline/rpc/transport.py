"""How every gRPC server and channel is opened: plain on this machine, with TLS and a token beyond it."""

import hmac
import ipaddress
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import grpc

from gistline.domain.errors import GistlineError
from gistline.runtime.settings import Settings

MAX_MESSAGE_BYTES = 32 << 20
_SIZES = [("grpc.max_receive_message_length", MAX_MESSAGE_BYTES), ("grpc.max_send_message_length", MAX_MESSAGE_BYTES)]
_PING_MS = 10_000
_SERVER_OPTIONS = [
    ("grpc.so_reuseport", 0),  # or two servers silently share a port
    ("grpc.max_connection_age_ms", 60_000),  # so that clients find new pods
    ("grpc.http2.min_ping_interval_without_data_ms", _PING_MS // 2),  # or it drops a client that pings in a long call
    *_SIZES,
]
_CHANNEL_OPTIONS = [
    ("grpc.lb_policy_name", "round_robin"),
    ("grpc.max_reconnect_backoff_ms", 2000),
    # Without pings, a server that vanishes with its node keeps getting calls for a quarter of an hour.
    ("grpc.keepalive_time_ms", _PING_MS),
    ("grpc.keepalive_timeout_ms", _PING_MS),
    ("grpc.http2.ping_timeout_ms", _PING_MS),
    ("grpc.enable_http_proxy", 0),  # a crawler's `http_proxy` is for the web, but gRPC would use it even for loopback
    *_SIZES,
]


def open_server(target: str, settings: Settings, *, threads: int) -> grpc.Server:
    """A server bound to `target`, not yet started. Calls past `threads` at once are refused, not queued."""
    secure = _uses_tls(target, settings)
    if secure and not (settings.tls_cert and settings.tls_key and settings.grpc_token):
        raise GistlineError(
            f"gRPC on {target} needs GISTLINE_TLS_CERT, GISTLINE_TLS_KEY and GISTLINE_GRPC_TOKEN. "
            "Set them, or set GISTLINE_MESH=true if a service mesh protects this traffic."
        )
    server = grpc.server(
        ThreadPoolExecutor(threads),
        interceptors=[_TokenCheck(settings.grpc_token)] if secure and settings.grpc_token else [],
        options=_SERVER_OPTIONS,
        maximum_concurrent_rpcs=threads,
    )
    try:
        if secure and settings.tls_key and settings.tls_cert:
            pair = (_read(settings.tls_key), _read(settings.tls_cert))
            server.add_secure_port(target, grpc.ssl_server_credentials([pair]))
        else:
            server.add_insecure_port(target)
    except RuntimeError as error:
        raise GistlineError(f"Cannot listen on {target}. Check that it is free, and any TLS files.") from error
    return server


def open_channel(target: str, settings: Settings) -> grpc.Channel:
    if not _uses_tls(target, settings):
        return grpc.insecure_channel(target, _CHANNEL_OPTIONS)
    if not settings.grpc_token:
        raise GistlineError(f"gRPC to {target} needs GISTLINE_GRPC_TOKEN, or GISTLINE_MESH=true behind a mesh.")
    credentials = grpc.composite_channel_credentials(
        grpc.ssl_channel_credentials(_read(settings.tls_ca) if settings.tls_ca else None),
        grpc.access_token_call_credentials(settings.grpc_token),
    )
    return grpc.secure_channel(target, credentials, _CHANNEL_OPTIONS)


def _uses_tls(target: str, settings: Settings) -> bool:
    """Beyond loopback always, unless a mesh does it; on loopback when a token is set; never on a private socket."""
    if target.startswith("unix:") or settings.mesh:
        return False
    return bool(settings.grpc_token) or not _is_loopback(target.rpartition(":")[0].rpartition("/")[2].strip("[]"))


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise GistlineError(f"Cannot read {path}: {error.strerror}. Check the GISTLINE_TLS_* settings.") from error


class _TokenCheck(grpc.ServerInterceptor):
    def __init__(self, token: str) -> None:
        self._expected = f"Bearer {token}".encode()

    def intercept_service(self, continuation: Callable[..., Any], handler_call_details: Any) -> Any:
        given = dict(handler_call_details.invocation_metadata).get("authorization", "")
        if hmac.compare_digest(given.encode(), self._expected):
            return continuation(handler_call_details)
        return grpc.stream_stream_rpc_method_handler(_refuse)


def _refuse(_: object, context: grpc.ServicerContext) -> None:
    context.abort(grpc.StatusCode.UNAUTHENTICATED, "The token is missing or wrong. Set GISTLINE_GRPC_TOKEN.")
