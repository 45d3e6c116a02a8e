"""Logs: one JSON object a line on standard error, with a fixed `action` key."""

import json
import logging
from datetime import UTC, datetime

_logger = logging.getLogger("gistline")


def log(action: str, *, level: int = logging.INFO, exc_info: bool = False, **fields: object) -> None:
    _logger.log(level, action, exc_info=exc_info, extra={"fields": fields})


class _JsonLines(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        fields = getattr(record, "fields", None)
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "action": record.name if fields is None else record.getMessage(),
            **({"message": record.getMessage()} if fields is None else fields),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


def configure_logs(service: str, *, level: int = logging.INFO) -> None:
    """Gistline's own lines from `level` up, and its libraries' from warnings up."""
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines(service))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    _logger.setLevel(level)
