"""Serves the pages and the HTTP API."""

import gc
import threading
from contextlib import closing

import uvicorn

from gistline.runtime.health import beat
from gistline.runtime.listening import web_listener
from gistline.runtime.logs import log
from gistline.runtime.settings import Settings
from gistline.store.pool import Pool
from gistline.web.app import create_app
from gistline.web.editors import Editing
from gistline.web.guard import Guard

_CONNECTIONS = 8


def serve(settings: Settings, database_url: str, stop: threading.Event) -> None:
    """Answers requests until `stop` is set. The reader role's rights are enough, except for editing."""
    with web_listener(settings) as listener, closing(Pool(database_url, _CONNECTIONS)) as pool:
        address, port = listener.getsockname()[:2]
        editors_url = settings.editor_database_url or database_url
        editing = Editing(settings.editor_token, editors_url) if settings.editor_token else None
        app = Guard(
            create_app(pool, settings.timezone, editing),
            token=settings.web_token,
            editor_token=settings.editor_token,
            public=settings.web_public,
        )
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=5,
            forwarded_allow_ips=settings.trusted_proxies(),
        )
        # Else a large response now and then waits while the collector goes through every imported module.
        gc.freeze()
        log("web.listening", host=address, port=port)
        _StoppableServer(config, stop).run([listener])


class _StoppableServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, stop: threading.Event) -> None:
        super().__init__(config)
        self._stop = stop

    async def on_tick(self, counter: int) -> bool:
        beat()
        return await super().on_tick(counter) or self._stop.is_set()
