"""Fetches and loads an encoder in a thread, so that the languages that need another go on meanwhile."""

import logging
import threading
import time
from collections.abc import Callable

from gistline.models.files import find_own
from gistline.models.hub import folder_name
from gistline.runtime.logs import log
from gistline.stories.meaning import Encode

RETRY_SECONDS = 60.0


class EncoderLoader:
    def __init__(self, repository: str) -> None:
        self.failure: str | None = None
        """Why the last try failed."""
        self._repository = repository
        self._encode: Encode | None = None
        self._thread: threading.Thread | None = None
        self._next_try = 0.0

    def get(self, show_life: Callable[[], None]) -> Encode | None:
        """Asking starts the loading. It waits while the encoder is read from disk, but not while it is downloaded."""
        if not self._encode and not self._is_busy() and time.monotonic() >= self._next_try:
            self._thread = threading.Thread(target=self._load, name="encoder", daemon=True)
            self._thread.start()
        while self._thread and self._is_busy() and find_own(folder_name(self._repository)):
            self._thread.join(0.2)
            show_life()
        return self._encode

    def _is_busy(self) -> bool:
        return bool(self._thread and self._thread.is_alive())

    def _load(self) -> None:
        try:
            from gistline.models.encoder import load_encoder  # torch is slow to import, and large.

            self._encode, self.failure = load_encoder(self._repository).encode, None
        except ImportError as error:
            self._fail(f"The encoder needs torch ({error}). Run the clusterer from the cpu image, not the slim one.")
        except Exception as error:
            self._fail(str(error))

    def _fail(self, cause: str) -> None:
        self.failure, self._next_try = cause, time.monotonic() + RETRY_SECONDS
        log("encoder.unavailable", level=logging.ERROR, error=cause)
