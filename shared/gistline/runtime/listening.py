"""The sockets of the HTTP servers."""

import socket
from ipaddress import ip_address

from gistline.domain.errors import GistlineError
from gistline.runtime.settings import Settings


def listen(host: str, port: int) -> socket.socket:
    """The host `::` means every address, IPv4 too, as it does to gRPC. It works on a machine without IPv6."""
    if host != "::":
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    both = socket.has_dualstack_ipv6()
    return socket.create_server(("", port), family=socket.AF_INET6 if both else socket.AF_INET, dualstack_ipv6=both)


def web_listener(settings: Settings) -> socket.socket:
    """The web service's, which `up` also tries before it starts anything."""
    host, port = settings.web_host, settings.web_port
    try:
        listener = listen(host, port)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise GistlineError(
            f"Cannot serve the web page on {host} port {port}: {cause}. Set GISTLINE_WEB_PORT or GISTLINE_WEB_HOST."
        ) from error
    if not (settings.web_token or settings.web_public or ip_address(listener.getsockname()[0]).is_loopback):
        listener.close()
        raise GistlineError(
            f"On {host}, the web service would answer everyone. "
            "Set GISTLINE_WEB_TOKEN, or GISTLINE_WEB_PUBLIC=true if anyone may read the stories."
        )
    # Connections inherit this. Without it a response's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
