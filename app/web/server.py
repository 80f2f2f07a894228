"""The site on a production server."""

import ipaddress
import logging
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

import waitress

from app.factory import create_app
from app.services.site import SiteServices
from app.services.work import MOST_WAITING
from app.settings import Settings
from app.web.safety import DiscreetFormatter
from core.errors import InputError
from pages import learn

_CONNECTIONS = 4000  # a browser opens six


@dataclass(frozen=True)
class Site:
    url: str
    services: SiteServices
    server: Any

    def run(self) -> None:
        self.server.run()


def log_to_stderr(settings: Settings) -> None:
    handler = logging.StreamHandler()
    formatter = logging.Formatter if settings.debug else DiscreetFormatter
    handler.setFormatter(formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. "
            "Choose another with --host or --port."
        ) from None


def _allowed_hosts(settings: Settings, host: str, address: str) -> set[str]:
    named = set(settings.allowed_hosts.lower().replace(",", " ").split())
    if named or ipaddress.ip_address(address).is_loopback:
        return named | {"localhost", "127.0.0.1", "::1", host.lower()}
    return set()


def _connection_limit() -> int:
    """As many as the system will allow, less some for files and workers."""
    try:
        import resource
    except ImportError:
        return 500  # Windows can watch 512 sockets
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * _CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * _CONNECTIONS, hard)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return min(_CONNECTIONS, wanted * 3 // 4)


@contextmanager
def open_site(settings: Settings, host: str = "127.0.0.1", port: int = 0) -> Iterator[Site]:
    """The site, listening; port 0 takes any that is free."""
    with _listen(host, port) as listener, closing(SiteServices(settings)) as services:
        address, port = listener.getsockname()[:2]
        app = create_app(services, _allowed_hosts(settings, host, address))
        proxy = {
            "trusted_proxy": settings.trusted_proxy,
            "trusted_proxy_headers": "x-forwarded-proto x-forwarded-host",
        }
        server = waitress.create_server(
            app.server,
            sockets=[listener],
            url_prefix=settings.url_prefix.rstrip("/"),
            threads=MOST_WAITING + 4,
            connection_limit=_connection_limit(),
            asyncore_use_poll=True,
            # Every open connection is looked at for every event, and a browser leaves five idle.
            channel_timeout=20,
            cleanup_interval=2,
            # An upload travels as base64, and a callback may carry two.
            max_request_body_size=3 * settings.limits.file_bytes + 1_000_000,
            recv_bytes=1 << 18,
            ident="heldout",
            **(proxy if settings.trusted_proxy else {}),
        )
        if settings.warm_up:
            services.in_background(learn.warm_up)
        name = f"[{host}]" if ":" in host else host
        yield Site(f"http://{name}:{port}{settings.url_prefix}", services, server)
