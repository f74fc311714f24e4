"""Every error is `{"error": reason, "message": one line}`, and holds nothing of the post."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from stream_norm.posts.errors import RecordError

_STATUS = {"invalid_json": 400, "invalid_encoding": 400, "too_large": 413, "text_too_long": 413}
_ADVICE = {404: "no such path: see /openapi.json", 405: "this path takes another method"}


def error_response(
    status: int, reason: str, message: str, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    return JSONResponse({"error": reason, "message": message}, status, headers)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(RecordError)
    async def bad_record(_: Request, error: RecordError) -> JSONResponse:
        return error_response(_STATUS.get(error.reason, 422), error.reason, str(error))

    @app.exception_handler(HTTPException)
    async def bad_request(_: Request, error: HTTPException) -> JSONResponse:
        status = error.status_code
        message = _ADVICE.get(status, error.detail)
        return error_response(status, HTTPStatus(status).name.lower(), message, error.headers)

    @app.exception_handler(ClientDisconnect)
    async def client_left(_: Request, error: ClientDisconnect) -> JSONResponse:
        return error_response(400, "invalid_json", "the body ended early")
