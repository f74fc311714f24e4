"""/metrics, /healthz and /readyz. Nothing that they say comes from a post."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest

from stream_norm.errors import StreamNormError


@dataclass
class Status:
    """A worker's state. It is ready when there are no `problems`."""

    metrics: list[Metric]
    problems: list[str]
    alive: bool = True

    def collect(self) -> Iterable[Metric]:
        return self.metrics


@asynccontextmanager
async def serve(
    host: str, port: int, status: Callable[[], Awaitable[Status]]
) -> AsyncIterator[str]:
    """Serve the endpoints, and give their base URL. Port 0 is any free port."""

    async def metrics(_: web.Request) -> web.Response:
        body = generate_latest(await status())
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    async def healthz(_: web.Request) -> web.Response:
        now = await status()
        return _verdict([] if now.alive else now.problems)

    async def readyz(_: web.Request) -> web.Response:
        return _verdict((await status()).problems)

    app = web.Application()
    app.add_routes([web.get(f"/{view.__name__}", view) for view in (metrics, healthz, readyz)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            cause = os.strerror(error.errno) if (error.errno or 0) > 0 else error.strerror  # type: ignore[arg-type]
            raise StreamNormError(
                f"cannot listen on {host}:{port}: {cause} (see --http-host and --http-port)"
            ) from None
        yield f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


def _verdict(problems: list[str]) -> web.Response:
    return web.Response(status=503 if problems else 200, text="\n".join(problems or ["ok"]) + "\n")
