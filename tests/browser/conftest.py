"""One real server and one Chromium for all browser tests.

`site` is the server's address. `page` is a new visitor at 1280x720, and fails its test on a console
error or a request that leaves the site; `new_page(**context_options)` makes more of them. A test
that provokes an error on purpose clears `page.problems`. `check_accessibility(page)` runs axe.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect, sync_playwright

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def serving(folder, **environment):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [shutil.which("heldout", path=Path(sys.executable).parent), "serve", f"--port={port}"],
            env=os.environ | {"HELDOUT_DATA_DIR": str(folder / "data")} | environment,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + 60
        while not is_listening(port):
            if server.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        try:
            server.wait(15)
        finally:
            server.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="session")
def serve():
    """`with serve(folder, HELDOUT_...=value) as address`, for a server with other settings."""
    return serving


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site")) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    on_path = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    executable = os.environ.get("HELDOUT_BROWSER") or next(filter(None, on_path), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(
                executable_path=executable, args=["--disable-background-networking"]
            )
        except Error as error:
            pytest.fail(
                "The browser tests need Chromium. Put it on PATH, set HELDOUT_BROWSER to its "
                f"program, or run `playwright install chromium`.\n{error.message}",
                pytrace=False,
            )
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, site):
    pages = []

    def open_page(**options):
        options = {"base_url": site, "viewport": {"width": 1280, "height": 720}} | options
        page = browser.new_context(**options).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.problems = []
        allowed = (options["base_url"], "data:", "blob:")

        def on_console(message):
            if message.type == "error":
                page.problems.append(f"{message.text} ({message.location['url']})")

        def on_request(request):
            if not request.url.startswith(allowed):
                page.problems.append(f"Outside request to {request.url}")

        page.on("console", on_console)
        page.on("request", on_request)
        page.on("pageerror", lambda error: page.problems.append(error.stack or error.message))
        pages.append(page)
        return page

    yield open_page
    problems = [problem for page in pages for problem in page.problems]
    for page in pages:
        page.context.close()
    assert not problems


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def check_accessibility():
    axe = Axe()

    def check(page):
        # The thousands of marks inside a figure take axe seconds and hold nothing for it to judge.
        results = axe.run(page, context={"exclude": [[".main-svg"]]})
        serious = [
            f"{found['id']}: {node['html'][:200]} {node['failureSummary']}"
            for found in results.response["violations"]
            if found["impact"] in ("serious", "critical")
            for node in found["nodes"]
        ]
        assert not serious

    return check
