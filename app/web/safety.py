"""Requests that are refused, headers that go on every answer, and logs that quote no data."""

import logging
from collections.abc import Collection
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from dash import Dash
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from app.jobs.calls import trace_of
from core.errors import InputError

log = logging.getLogger(__name__)

HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
}
_POLICY = (
    "default-src 'self'; script-src 'self' {hashes}; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; font-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'"
)


class DiscreetFormatter(logging.Formatter):
    """Gives an error's type and place but not its message, which may quote a visitor's data."""

    def formatException(self, ei: Any) -> str:
        return trace_of(ei[1])


def plain(text: str, status: int) -> Response:
    return Response(text, status, mimetype="text/plain")


def protect(app: Dash, hosts: Collection[str]) -> None:
    """With no `hosts`, the site answers to any name."""
    server: Flask = app.server

    @cache
    def policy() -> str:
        return _POLICY.format(hashes=" ".join(app.csp_hashes()))

    @server.before_request
    def refuse_strangers() -> Response | None:
        # Another site can point its own name at this machine, and so read what it serves.
        is_known = not hosts or urlsplit(f"//{request.host}").hostname in hosts
        if not is_known and request.endpoint != "health":
            return plain("Unknown host name. Add it to HELDOUT_ALLOWED_HOSTS.", 400)
        if request.method == "POST":
            # Another site cannot send JSON without our leave, even from a browser that is silent
            # about where a request comes from.
            origin = request.headers.get("Sec-Fetch-Site", "same-origin")
            if origin != "same-origin" or not request.is_json:
                return plain("Heldout takes requests only from its own pages.", 403)
        return None

    @server.after_request
    def add_headers(response: Response) -> Response:
        response.headers.extend(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        is_page = response.mimetype == "text/html" and response.status_code == 200
        response.headers["Content-Security-Policy"] = policy() if is_page else "default-src 'none'"
        return response

    def explain(error: Exception) -> Response:
        if isinstance(error, HTTPException):
            return plain(error.name, error.code or 500)
        if isinstance(error, InputError):
            return plain(str(error), 400)
        log.error("A request failed", exc_info=error)
        return plain("Heldout met an internal error.", 500)

    server.register_error_handler(Exception, explain)
