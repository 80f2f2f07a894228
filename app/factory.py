"""Puts the site together: pages, services, and what stands in front of them."""

from collections.abc import Collection
from pathlib import Path

from dash import Dash
from flask import Response

from app.services.site import SiteServices
from app.web.safety import plain, protect
from app.web.static import StaticFiles, compress_answer
from app.web.visitors import set_cookies
from pages import site

ASSETS = Path(__file__).parents[1] / "assets"


def create_app(services: SiteServices, hosts: Collection[str] = ()) -> Dash:
    prefix = services.settings.url_prefix
    app = Dash(
        __name__,
        title="Heldout",
        update_title=None,
        use_pages=True,
        pages_folder="",
        assets_folder=str(ASSETS),
        # The server takes the prefix off, so it does not matter whether a proxy has done so.
        routes_pathname_prefix="/",
        requests_pathname_prefix=prefix,
        suppress_callback_exceptions=True,
        add_log_handler=False,
        enable_mcp=False,
    )
    server = app.server
    protect(app, hosts)
    set_cookies(server, prefix)
    server.after_request(compress_answer)
    server.wsgi_app = StaticFiles(app, server.wsgi_app)

    def health() -> Response:
        return plain("ok", 200) if services.is_healthy() else plain("failing", 503)

    server.add_url_rule("/health", view_func=health)
    site.register(app, services)
    return app
