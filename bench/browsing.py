"""Chromium, and what a visitor does with it."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

PATIENCE_MS = 3_600_000


@contextmanager
def chromium() -> Iterator[Browser]:
    program = os.environ.get("HELDOUT_BROWSER") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def visitor(browser: Browser, url: str) -> Page:
    page = browser.new_context(base_url=url, viewport={"width": 1280, "height": 720}).new_page()
    page.set_default_timeout(PATIENCE_MS)
    return page


def until(page: Page, selector: str) -> None:
    """Checked on every frame, where Playwright's own waits back off to half a second."""
    page.evaluate(
        """(selector) => new Promise((done) => {
            const isThere = () => document.querySelector(selector);
            const look = () => (isThere() ? done() : requestAnimationFrame(look));
            look();
        })""",
        selector,
    )


@contextmanager
def timed(label: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"{time.perf_counter() - start:8.2f} s  {label}", flush=True)


def upload(page: Page, file: str, query: str = "") -> None:
    """From the page that asks for a file, to a study that is ready to run."""
    page.locator("input[type=file]").first.set_input_files(file)
    until(page, "#evaluate-run")
    if query:
        page.goto(f"{page.url}&{query}")
    until(page, "#evaluate-run:enabled")
