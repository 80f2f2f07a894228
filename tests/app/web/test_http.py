"""A real server, behind a URL prefix, as a proxy or a browser meets it."""

import gzip
import re
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from app.settings import read_settings
from core.errors import InputError
from tests.app.errands import is_gone

JSON = {"Content-Type": "application/json"}
CALLBACK = "/class/_dash-update-component"


class Server:
    def __init__(self, folder, environment):
        self.log = folder / "log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [Path(sys.executable).with_name("heldout"), "serve", "--port=0"],
                env=environment | {"HELDOUT_DATA_DIR": str(folder / "data")},
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.url = urlsplit(re.search(r"http\S+", self.process.stdout.readline())[0])

    def ask(self, path, body=None, headers=None):
        connection = HTTPConnection(self.url.netloc, timeout=60)
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    environment = {
        "HELDOUT_URL_PREFIX": "class",
        "HELDOUT_ALLOWED_HOSTS": "chem.example.org",
        "HELDOUT_TRUSTED_PROXY": "127.0.0.1",
        "HELDOUT_MAX_FILE_MB": "1",
        "HELDOUT_WORKERS": "1",
        "HELDOUT_WARM_UP": "0",
    }
    server = Server(tmp_path_factory.mktemp("server"), environment)
    with server.process as process:
        yield server
        workers = psutil.Process(process.pid).children(recursive=True)
        process.terminate()
    assert process.returncode == 0
    assert workers
    assert all(is_gone(worker.pid) for worker in workers)


@pytest.mark.parametrize("path", ["/class/health", "/health"])
def test_health_answers_whether_or_not_the_proxy_strips_the_prefix(server, path):
    response = server.ask(path, headers={"Host": "10.0.0.7"})
    assert (response.status, response.body) == (200, b"ok")
    assert response.getheader("Set-Cookie") is None


def test_a_page_brings_a_cookie_and_a_strict_policy(server):
    proxied = {"Host": "chem.example.org", "X-Forwarded-Proto": "https"}
    page = server.ask("/class/learn", headers=proxied)
    cookie, *flags = page.getheader("Set-Cookie").split("; ")
    assert {"HttpOnly", "SameSite=Lax", "Secure", "Path=/class"} <= set(flags)
    scripts = re.search("script-src[^;]*", page.getheader("Content-Security-Policy"))[0]
    assert "unsafe" not in scripts
    assert page.getheader("Cache-Control") == "no-store"
    assert page.getheader("Referrer-Policy") == "no-referrer"
    assert all(url.startswith(b"/class/") for url in re.findall(rb'src="([^"]*)', page.body))

    again = server.ask("/class/", headers={"Cookie": cookie}).getheader("Set-Cookie")
    assert again.startswith(f"{cookie};")
    assert server.ask("/class/_dash-layout").getheader("Set-Cookie") is None


def test_a_name_that_was_not_allowed_is_refused(server):
    response = server.ask("/class/", headers={"Host": "rebound.example.org"})
    assert response.status == 400
    assert b"HELDOUT_ALLOWED_HOSTS" in response.body


@pytest.mark.parametrize(
    "headers", [{"Content-Type": "text/plain"}, JSON | {"Sec-Fetch-Site": "same-site"}]
)
def test_another_site_cannot_post(server, headers):
    assert server.ask(CALLBACK, "{}", headers).status == 403


def test_an_oversized_request_is_refused_before_it_is_read(server):
    assert server.ask(CALLBACK, "", JSON | {"Content-Length": "9000000"}).status == 413


def test_a_failed_request_logs_its_place_but_none_of_its_values(server):
    response = server.ask(CALLBACK, '{"output": "c1ccccc1Br", "inputs": []}', JSON)
    assert response.status == 500
    assert "KeyError" in server.log.read_text()
    assert "c1ccccc1Br" not in server.log.read_text() + response.body.decode()


def test_static_files_come_compressed_and_stay_cached(server):
    page, accept = server.ask("/class/").body.decode(), {"Accept-Encoding": "gzip"}
    for pattern in r'"([^"]*dash_renderer[^"]*)"', r'"([^"]*bootstrap.min.css[^"]*)"':
        url = re.search(pattern, page)[1]
        packed = server.ask(url, headers=accept)
        assert gzip.decompress(packed.body) == server.ask(url).body
        assert "immutable" in packed.getheader("Cache-Control")
        known = accept | {"If-None-Match": packed.getheader("ETag")}
        assert server.ask(url, headers=known).status == 304


@pytest.mark.parametrize(
    "path", ["assets/../pyproject.toml", "_dash-component-suites/dash/dash.py", "assets/%00"]
)
def test_no_other_file_is_served(server, path):
    assert server.ask(f"/class/{path}", headers={"Accept-Encoding": "gzip"}).status >= 400


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("HELDOUT_WORKERS", "many")
    with pytest.raises(InputError, match="HELDOUT_WORKERS is 'many'"):
        read_settings()
