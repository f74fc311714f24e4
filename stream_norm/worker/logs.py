"""Logs on standard error, as text or JSON. They never hold a post or a secret."""

import logging
from datetime import UTC, datetime

import orjson

_REPEAT_SECONDS = 10


def configure_logs(level: str, format: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(format))
    handler.addFilter(_Repeats())
    logging.basicConfig(level=logging.ERROR, handlers=[handler], force=True)
    logging.getLogger("stream_norm").setLevel(level.upper())
    # aiokafka's own debug level prints records and logins, so it is never used. Its other lines
    # are mostly about routine retries, but for those that say why a read or a write fails.
    debug = level == "debug"
    logging.getLogger("aiokafka").setLevel(logging.INFO if debug else logging.CRITICAL)
    for name in ("aiokafka.consumer.fetcher", "aiokafka.producer.sender"):
        logging.getLogger(name).setLevel(logging.ERROR if level == "error" else logging.WARNING)
    logging.getLogger("asyncio").setLevel(logging.ERROR if debug else logging.CRITICAL)


class _Repeats(logging.Filter):
    """Let a warning through once in a while, with the number like it that were left out."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: dict[object, tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        key = (record.pathname, record.lineno, getattr(record, "kind", None))
        last, left_out = self._seen.get(key, (0, 0))
        if record.created < last + _REPEAT_SECONDS:
            self._seen[key] = (last, left_out + 1)
            return False
        self._seen[key] = (record.created, 0)
        record.left_out = left_out
        return True


class _Formatter(logging.Formatter):
    def __init__(self, format: str) -> None:
        super().__init__()
        self._json = format == "json"

    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        level, message = record.levelname.lower(), record.getMessage()
        if left_out := getattr(record, "left_out", 0):
            message += f" (and {left_out:,} like it)"
        if record.exc_info and record.exc_info[0]:
            message += f" ({record.exc_info[0].__name__})"
        if not self._json:
            return f"{moment} {level} [{record.process}] {message}"
        fields = {"time": moment, "level": level, "logger": record.name, "pid": record.process}
        return orjson.dumps(fields | {"message": message}).decode()
