import socket
import ssl
import threading
from contextlib import suppress
from dataclasses import replace

import pytest
from kombu.exceptions import OperationalError

from gistline.runtime import worker
from gistline.runtime.queues import Waker, broker, celery_app
from gistline.runtime.settings import Settings
from tests.integration.test_transport import certificate


@pytest.fixture(params=["embedded", "rabbitmq"])
def on_broker(request, settings):
    return (
        replace(settings, broker_url=request.getfixturevalue("rabbitmq")) if request.param == "rabbitmq" else settings
    )


def test_a_call_through_the_broker_wakes_a_sleeping_worker(on_broker, monkeypatch):
    monkeypatch.setattr(worker, "SWEEP_SECONDS", 3600)
    monkeypatch.setattr(worker.state, "should_stop", None)
    steps, stop = threading.Semaphore(0), threading.Event()

    def step():
        steps.release()
        return 0

    url = on_broker.database_url
    thread = threading.Thread(target=worker.work, args=("probe", step, on_broker, url, stop), daemon=True)
    thread.start()
    assert steps.acquire(timeout=60)
    assert not steps.acquire(timeout=0.5)
    with Waker(on_broker, url) as waker:
        waker.wake("probe")
        assert steps.acquire(timeout=60)
        stop.set()
        waker.wake("probe")
        thread.join(60)
    assert not thread.is_alive()


def test_another_applications_celery_settings_are_not_ours(monkeypatch):
    monkeypatch.setenv("CELERY_BROKER_URL", "amqp://theirs.invalid//")
    app = celery_app(Settings(broker_url="amqp://ours.invalid//"), "")
    assert app.connection_for_read().hostname == "ours.invalid"


@pytest.mark.parametrize("connect", [broker, lambda *given: celery_app(*given).connection_for_read()])
@pytest.mark.parametrize(("name", "trusted"), [("IP:127.0.0.1", True), ("DNS:other.invalid", False)])
def test_amqps_speaks_only_to_the_server_that_its_url_names(connect, name, trusted, tmp_path, monkeypatch):
    key, cert = certificate(tmp_path, name)
    monkeypatch.setenv("SSL_CERT_FILE", str(cert))
    context, heard = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    context.load_cert_chain(cert, key)

    def answer():
        with suppress(OSError), context.wrap_socket(listener.accept()[0], server_side=True) as peer:
            heard.append(peer.recv(4))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = threading.Thread(target=answer, daemon=True)
        server.start()
        settings = Settings(broker_url=f"amqps://127.0.0.1:{listener.getsockname()[1]}//")
        with pytest.raises(OperationalError):
            connect(settings, "").ensure_connection(max_retries=0)
        server.join(30)
    assert (heard == [b"AMQP"]) == trusted
