import select
import socket
import subprocess
import threading
from dataclasses import replace

import grpc
import pytest
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

from gistline.domain.errors import GistlineError
from gistline.rpc import transport
from gistline.rpc.transport import open_channel, open_server
from gistline.runtime.settings import Settings
from tests.rabbitmq import free_port


def check(channel):
    try:
        health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), timeout=30)
    except grpc.RpcError as error:
        return error.code()
    return grpc.StatusCode.OK


def certificate(folder, name):
    key, cert = folder / "key.pem", folder / "cert.pem"
    request = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName={name}"
    subprocess.run([*request.split(), "-keyout", key, "-out", cert], check=True, capture_output=True)
    return key, cert


@pytest.fixture
def port(tmp_path):
    """That of a plain server on loopback."""
    port = free_port()
    server = open_server(f"127.0.0.1:{port}", Settings(home=tmp_path), threads=2)
    health_pb2_grpc.add_HealthServicer_to_server(health.HealthServicer(), server)
    server.start()
    yield port
    server.stop(0)


def test_a_crawlers_proxy_is_not_used(port, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("grpc_proxy", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("no_grpc_proxy", "nothing.invalid")
        assert check(open_channel(f"127.0.0.1:{port}", Settings())) == grpc.StatusCode.OK


def test_a_server_that_falls_silent_is_given_up(port, monkeypatch):
    sooner = [(name, 1000 if value == transport._PING_MS else value) for name, value in transport._CHANNEL_OPTIONS]
    monkeypatch.setattr(transport, "_CHANNEL_OPTIONS", sooner)
    silent, done = threading.Event(), threading.Event()

    def relay():
        with listener.accept()[0] as near, socket.create_connection(("127.0.0.1", port)) as far:
            while not silent.is_set():
                for side in select.select([near, far], [], [], 0.05)[0]:
                    if not silent.is_set():
                        (far if side is near else near).sendall(side.recv(1 << 16))
            done.wait()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay, daemon=True).start()
        channel = open_channel(f"127.0.0.1:{listener.getsockname()[1]}", Settings())
        assert check(channel) == grpc.StatusCode.OK
        silent.set()
        code = check(channel)
    done.set()
    assert code == grpc.StatusCode.UNAVAILABLE


def test_only_tls_with_the_right_token_gets_in(tmp_path):
    key, cert = certificate(tmp_path, "IP:127.0.0.1")
    settings = Settings(home=tmp_path, tls_key=key, tls_cert=cert, tls_ca=cert, grpc_token="right")
    target = f"127.0.0.1:{free_port()}"
    server = open_server(target, settings, threads=2)
    health_pb2_grpc.add_HealthServicer_to_server(health.HealthServicer(), server)
    server.start()
    try:
        assert check(open_channel(target, settings)) == grpc.StatusCode.OK
        assert check(open_channel(target, replace(settings, grpc_token="wrong"))) == grpc.StatusCode.UNAUTHENTICATED
        assert check(grpc.insecure_channel(target)) == grpc.StatusCode.UNAVAILABLE
        with pytest.raises(GistlineError, match="Cannot listen"):
            open_server(target, settings, threads=2)
    finally:
        server.stop(0)


@pytest.mark.parametrize("target", ["0.0.0.0:50051", "[::]:50051", "ingest.example:50051"])
def test_a_server_beyond_loopback_refuses_to_start_unprotected(target, tmp_path):
    with pytest.raises(GistlineError, match="GISTLINE_MESH"):
        open_server(target, Settings(home=tmp_path), threads=1)
