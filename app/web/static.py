"""Scripts and styles: compressed once, cached by browsers, and served without entering Dash."""

import gzip
import hashlib
import io
import mimetypes
import sys
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from dash import Dash
from dash.fingerprint import check_fingerprint
from flask import Response, request
from werkzeug.security import safe_join
from werkzeug.wsgi import wrap_file

from app.web.safety import HEADERS

_SUITES = "/_dash-component-suites/"
_ASSETS = "/assets/"
_WORTH_COMPRESSING = 4000  # bytes


@dataclass(frozen=True)
class _Packed:
    modified: int
    gzipped: bytes
    etag: str


class StaticFiles:
    def __init__(self, app: Dash, rest: WSGIApplication) -> None:
        self._app, self._rest = app, rest
        self._packed: dict[Path, _Packed] = {}
        self._packing = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        wanted = environ["REQUEST_METHOD"] == "GET" and _takes_gzip(environ)
        path, versioned = self._locate(environ) if wanted else (None, False)
        if path is None or not path.is_file():
            return self._rest(environ, start_response)
        packed = self.pack(path)
        headers = HEADERS | {
            "Cache-Control": "public, max-age=31536000, immutable" if versioned else "no-cache",
            "ETag": packed.etag,
            "Vary": "Accept-Encoding",
        }
        if packed.etag in environ.get("HTTP_IF_NONE_MATCH", ""):
            start_response("304 Not Modified", list(headers.items()))
            return []
        kind = mimetypes.guess_file_type(path)[0] or "application/octet-stream"
        headers |= {
            "Content-Type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
            "Content-Encoding": "gzip",
            "Content-Length": str(len(packed.gzipped)),
        }
        start_response("200 OK", list(headers.items()))
        return wrap_file(environ, io.BytesIO(packed.gzipped))

    def pack(self, path: Path) -> _Packed:
        modified = path.stat().st_mtime_ns
        if (packed := self._packed.get(path)) and packed.modified == modified:
            return packed
        with self._packing:  # a class that arrives together waits for one compression
            if not (packed := self._packed.get(path)) or packed.modified != modified:
                gzipped = gzip.compress(path.read_bytes(), 6, mtime=0)
                etag = f'"{hashlib.sha256(gzipped).hexdigest()[:20]}"'
                packed = self._packed[path] = _Packed(modified, gzipped, etag)
            return packed

    def _locate(self, environ: WSGIEnvironment) -> tuple[Path | None, bool]:
        url: str = environ["PATH_INFO"]
        if url.startswith(_ASSETS):
            found = safe_join(self._app.config.assets_folder, url.removeprefix(_ASSETS))
            return Path(found) if found else None, environ.get("QUERY_STRING", "")[:2] == "m="
        if url.startswith(_SUITES):
            package, _, fingerprinted = url.removeprefix(_SUITES).partition("/")
            name, versioned = check_fingerprint(fingerprinted)
            if name in self._app.registered_paths.get(package, ()):
                return Path(sys.modules[package].__path__[0], name), versioned
        return None, False


def _takes_gzip(environ: WSGIEnvironment) -> bool:
    return "gzip" in environ.get("HTTP_ACCEPT_ENCODING", "")


def compress_answer(response: Response) -> Response:
    """Figures shrink several times over, which a lecture hall's network needs."""
    is_text = response.mimetype in ("application/json", "text/html")
    is_large = (response.content_length or 0) > _WORTH_COMPRESSING
    is_raw = not response.direct_passthrough and not response.content_encoding
    if is_text and is_large and is_raw and _takes_gzip(request.environ):
        response.set_data(gzip.compress(response.get_data(), 1))
        response.content_encoding = "gzip"
        response.vary.add("Accept-Encoding")
    return response
