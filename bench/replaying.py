"""Record what Chromium sends, and send it again for many visitors."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import aiohttp
from aiohttp.abc import AbstractCookieJar
from playwright.sync_api import Page, Request

_CONNECTIONS = 6  # as a browser opens


@dataclass(frozen=True)
class Sent:
    url: str
    headers: dict[str, str]
    body: str | None  # None for a GET


@contextmanager
def recording(page: Page) -> Iterator[list[Sent]]:
    sent: list[Sent] = []

    def keep(request: Request) -> None:
        if request.url.startswith("http"):
            headers = {k: v for k, v in request.headers.items() if k != "cookie"}
            sent.append(Sent(request.url, headers | {"accept-encoding": "gzip"}, request.post_data))

    page.on("request", keep)
    yield sent
    page.remove_listener("request", keep)


def new_visitor(cookies: AbstractCookieJar | None = None) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=_CONNECTIONS, keepalive_timeout=300),
        cookie_jar=cookies or aiohttp.CookieJar(unsafe=True),  # the host is an IP address
        timeout=aiohttp.ClientTimeout(total=120),
        raise_for_status=True,
    )


async def send(session: aiohttp.ClientSession, sent: Sent) -> bytes:
    """Files are left packed, since the visitors share the server's cores."""
    is_post = sent.body is not None
    async with session.request(
        "POST" if is_post else "GET",
        sent.url,
        data=sent.body,
        headers=sent.headers,
        auto_decompress=is_post,
    ) as reply:
        return await reply.read()


async def arrive(session: aiohttp.ClientSession, requests: list[Sent]) -> None:
    """With an empty cache: the page, then its files, then its calls."""
    await send(session, requests[0])
    for is_post in (False, True):
        wave = (sent for sent in requests[1:] if (sent.body is not None) == is_post)
        await asyncio.gather(*(send(session, sent) for sent in wave))
