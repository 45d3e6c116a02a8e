"""A web server on loopback that serves invented feeds, and notes what it is asked."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from xml.sax.saxutils import escape


def rss(*reports, site="post", title="Harbour Post"):
    """Each report is a title and a text."""
    items = "".join(
        f"<item><guid>{site}-{number}</guid><link>https://{site}.example/{number}</link><title>{escape(headline)}</title>"
        f"<description>{escape(text)}</description><category>Local</category></item>"
        for number, (headline, text) in enumerate(reports)
    )
    return f'<rss version="2.0"><channel><title>{title}</title>{items}</channel></rss>'


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, _, query = self.path.partition("?")
        self.server.requests.append(SimpleNamespace(path=path, query=query, headers=self.headers, at=time.monotonic()))
        page = self.server.pages.get(path, (404, {}, ""))
        page = page(self.headers) if callable(page) else page
        status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
        with suppress(OSError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            for piece in [body] if isinstance(body, str | bytes) else body:
                self.wfile.write(piece.encode() if isinstance(piece, str) else piece)

    def log_message(self, *_):
        pass


class FeedServer(ThreadingHTTPServer):
    """A page is a body, or a status with headers and a body, or a function that gives one for a request's headers."""

    def __init__(self, host):
        super().__init__((host, 0), _Handler)
        self.pages, self.requests, self.closing = {}, [], threading.Event()
        self.url = f"http://{host}:{self.server_port}"

    def asked(self, path):
        return [request for request in self.requests if request.path == path]

    def trickle(self, _):
        """A page that never ends."""
        return (" " for _ in iter(lambda: self.closing.wait(0.05), True))


@contextmanager
def feed_server(host="127.0.0.1", tls=None):
    with FeedServer(host) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
