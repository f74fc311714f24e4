"""Run the app, in this thread or beside it."""

import os
import socket
from threading import Thread

import uvicorn
from fastapi import FastAPI

from stream_norm.errors import StreamNormError
from stream_norm.normalizer import Normalizer
from stream_norm.web.app import create_app
from stream_norm.web.feed import LiveFeed

LOOPBACK = "127.0.0.1"
_SHUTDOWN_SECONDS = 10


def serve_in_background(normalizer: Normalizer, feed: LiveFeed | None = None, port: int = 0) -> str:
    """Serve the page on loopback until the process ends, and return its URL.

    Port 0 is any free one. No other thread may use this `normalizer`.
    """
    app = create_app(normalizer, feed=feed)
    listener = listen(LOOPBACK, port)
    Thread(target=run, args=(app, listener), name="stream-norm page", daemon=True).start()
    return url_of(listener)


def listen(host: str, port: int) -> socket.socket:
    """From here on connections wait for the server, so its URL can be given out at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host.strip("[]"), port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise StreamNormError(f"cannot listen on {host}, port {port}: {cause}") from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until SIGINT or SIGTERM, then finish the requests in hand."""
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    uvicorn.Server(config).run([listener])
