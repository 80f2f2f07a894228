"""Who is asking. A browser holds a secret in a cookie; the store knows only its hash."""

import hashlib
import re
import secrets

from flask import Flask, Response, g, request

from pages.services import Visitor

COOKIE = "heldout"
NO_COOKIE = "nobody"  # may read what is public, and can own nothing
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no I, L, O or U to misread
_LENGTH = 25
_SECRET = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")
_LIFETIME_SECONDS = 400 * 86_400  # the most that browsers allow; renewed by every visit


def new_secret() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def visitor_of(secret: str | None) -> Visitor:
    return hashlib.sha256(secret.encode()).hexdigest() if secret else NO_COOKIE


def as_code(secret: str) -> str:
    return "-".join(re.findall(".{5}", secret))


def from_code(code: str) -> str | None:
    typed = re.sub(r"\W", "", code[:200]).upper().translate(str.maketrans("OIL", "011"))
    return typed if _SECRET.fullmatch(typed) else None


def present_secret() -> str | None:
    secret: str = g.get("secret") or request.cookies.get(COOKIE, "")
    return secret if _SECRET.fullmatch(secret) else None


def give_secret(secret: str) -> None:
    g.secret = secret


def set_cookies(server: Flask, path: str) -> None:
    @server.after_request
    def set_cookie(response: Response) -> Response:
        # Only a page makes a new visitor. Its callbacks run side by side, and would each make one.
        is_page = request.method == "GET" and response.mimetype == "text/html"
        if "secret" in g or (is_page and response.status_code == 200):
            response.set_cookie(
                COOKIE,
                present_secret() or new_secret(),
                max_age=_LIFETIME_SECONDS,
                path=path.rstrip("/") or "/",
                secure=request.is_secure,
                httponly=True,
                samesite="Lax",
            )
        return response
