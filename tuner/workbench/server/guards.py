"""What every request must pass, and the headers that every answer carries."""

import hmac

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tuner.workbench.limits import REQUEST_BYTES

OUR_PAGE = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
A_REPORT = (
    "sandbox allow-scripts allow-modals; default-src 'none'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'none'"
)
"""A page in the folder may have come from anywhere, so it is given no origin and no network."""
_ALWAYS = {
    "content-security-policy": OUR_PAGE,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


class Guards:
    """The secret is the path's first part. A cookie would also go to every other local server."""

    def __init__(self, app: ASGIApp, secret: str, port: int) -> None:
        self._app, self._secret = app, secret.encode()
        # A browser leaves out the port that is the default.
        ports = (f":{port}", "") if port == 80 else (f":{port}",)
        self._hosts = {name + each for name in ("127.0.0.1", "localhost") for each in ports}

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if host not in self._hosts:
            return 403, "The workbench answers only at the address that it printed."
        if origin not in (None, f"http://{host}"):
            return 403, "The workbench answers only its own page."
        given = scope["path"].removeprefix("/").partition("/")[0]
        if not hmac.compare_digest(given.encode(errors="replace"), self._secret):
            return (
                403,
                "Open the whole address that `tuner serve` printed. It changes at each start.",
            )
        length = headers.get("content-length", "")
        if scope["method"] == "POST" and not (length.isdigit() and int(length) <= REQUEST_BYTES):
            return 413, f"A request must state its length, of at most {REQUEST_BYTES:,} bytes."
        if "transfer-encoding" in headers:
            return 413, "A request must come in one piece."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _ALWAYS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        app = PlainTextResponse(refusal[1], refusal[0]) if refusal else self._app
        await app(scope, receive, with_headers)
