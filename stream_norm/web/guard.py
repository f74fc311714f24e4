"""Keep other sites out of the page, and the page away from other sites."""

import re
from functools import lru_cache
from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from stream_norm.web.errors import error_response

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",  # the browser refuses to parse any string as markup
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_RAW_HEADERS = Headers(_HEADERS).raw
_PORT = re.compile(r":\d*$")


@lru_cache(maxsize=16)
def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    """Adds the security headers. With `local`, it refuses a request made under another name.

    `names` are answered as well, and giving any turns the check on.
    A site can point its own name at 127.0.0.1, and its scripts could then read the live feed.
    """

    def __init__(self, app: ASGIApp, local: bool, names: frozenset[str]) -> None:
        self._app = app
        self._checks = local or bool(names)
        self._names = names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_RAW_HEADERS]
            await send(message)

        app = self._app
        if scope["type"] == "http" and self._checks:
            host = _PORT.sub("", Headers(scope=scope).get("host", "")).lower()
            if host not in self._names and not is_loopback(host):
                why = "the Host header must be localhost, or a name given with --allowed-hosts"
                app = error_response(400, "invalid_host", why)
        await app(scope, receive, send_with_headers)
