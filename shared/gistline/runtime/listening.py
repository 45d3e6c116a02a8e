"""The web service's socket, which `up` also tries before it starts anything."""

import socket

from gistline.domain.errors import GistlineError
from gistline.runtime.settings import Settings


def web_listener(settings: Settings) -> socket.socket:
    host, port = settings.web_host, settings.web_port
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise GistlineError(
            f"Cannot serve the web page on {host} port {port}: {cause}. Set GISTLINE_WEB_PORT or GISTLINE_WEB_HOST."
        ) from error
    # Connections inherit this. Without it a response's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
