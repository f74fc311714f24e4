"""The routes."""

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from stream_norm.normalizer import Normalizer
from stream_norm.posts.decoding import too_large
from stream_norm.posts.errors import RecordError
from stream_norm.posts.fields import language
from stream_norm.posts.limits import MAX_RECORD_BYTES
from stream_norm.posts.options import RecordOptions
from stream_norm.web.answers import Answers, Work
from stream_norm.web.errors import handle_errors
from stream_norm.web.feed import LiveFeed
from stream_norm.web.guard import Guard
from stream_norm.web.openapi import operation, schemas

_STATIC = Path(__file__).with_name("static")
# Handing a request to a thread costs more than normalizing a body of this size.
_SMALL_BYTES = 1024


def create_app(
    normalizer: Normalizer,
    options: RecordOptions | None = None,
    feed: LiveFeed | None = None,
    *,
    local: bool = True,
    allowed_hosts: Iterable[str] = (),
) -> FastAPI:
    """The API and page. With `local`, only loopback names and `allowed_hosts` are answered."""
    answers = Answers(normalizer, options or RecordOptions())
    # FastAPI's own documentation pages load their scripts from another site.
    app = FastAPI(
        title="stream-norm",
        summary="Normalize social-media posts.",
        version=version("stream-norm"),
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(Guard, local=local, names=frozenset(map(str.lower, allowed_hosts)))
    handle_errors(app)

    async def answer(work: Work, request: Request, *, quick: bool = True) -> Response:
        # As a parameter of the route, this would cost more than a post does.
        tag = request.query_params.get("lang")
        lang = language(tag)
        if tag and not lang:
            raise RecordError(
                "invalid_field", "`lang` in the URL must be a language tag, such as en"
            )
        body = await _body(request)
        content = answers.if_idle(work, body, lang) if quick and len(body) <= _SMALL_BYTES else None
        content = content or await run_in_threadpool(work, body, lang)
        return Response(content, media_type="application/json")

    @app.post("/v1/normalize", **operation("record", "event"))
    async def normalize(request: Request) -> Response:
        """Normalize one post. The answer is the event that the worker would write."""
        return await answer(answers.one, request)

    @app.post("/v1/normalize/batch", **operation("batch", "events"))
    async def normalize_batch(request: Request) -> Response:
        """Normalize posts, in order. A bad one fails the call, and the error gives its index."""
        return await answer(answers.batch, request)

    @app.post("/v1/explain", **operation("record", "explanation"))
    async def explain(request: Request) -> Response:
        """A post's event, with each doubtful word's candidates, analyzers and confidence."""
        return await answer(answers.explanation, request, quick=False)

    @app.get("/v1/about")
    async def about() -> dict[str, list[str] | bool]:
        """The `languages` that are normalized, and whether the page has a `live` feed."""
        return {"languages": list(normalizer.languages), "live": feed is not None}

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        """Answers while the server is up."""
        return {"status": "ok"}

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    if feed is not None:

        @app.get("/live", include_in_schema=False)
        def live() -> Response:
            return Response(orjson.dumps(feed.snapshot()), media_type="application/json")

    app.mount("/static", StaticFiles(directory=_STATIC))
    app.openapi().setdefault("components", {})["schemas"] = schemas()
    return app


async def _body(request: Request) -> bytes:
    """Refuse a large body by its declared length, or else as soon as it passes the limit."""
    if int(request.headers.get("content-length", 0)) > MAX_RECORD_BYTES:
        raise too_large()
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_RECORD_BYTES:
            raise too_large()
    return bytes(body)
