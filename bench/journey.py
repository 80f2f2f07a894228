"""One visitor's way from a file to a report, in Chromium, on a server with an empty store.

python -m bench.journey FILE MANY_MOLECULES_FILE [QUERY, such as "target=Solubility"]
"""

import sys
import time
from statistics import quantiles

from playwright.sync_api import Page

from app.store.saved_study import load
from bench.browsing import PATIENCE_MS, chromium, timed, until, upload, visitor
from bench.processes import serving, watching

READING_SECONDS = 3  # a visitor looks at the Data step before pressing Run


def main(file: str, many: str, query: str = "") -> None:
    with serving(HELDOUT_WARM_UP="0") as server, chromium() as browser:
        print(f"{server.seconds_to_start:8.2f} s  server start")
        server.wait_until_idle()
        page = visitor(browser, server.url)
        page.goto("/evaluate")
        with watching(server.pid) as usage:
            with timed("upload to the Data step"):
                upload(page, file, query)
            time.sleep(READING_SECONDS)
            _study(page)
        print(f"{usage.peak_gb:8.2f} GB for the server and its workers")
        _results(page)
        _use(page, many)


def _study(page: Page) -> None:
    with timed("Run to the end of the study"):
        with timed("Run to first scores for every split"):
            with timed("Run to the first verdict"):
                page.locator("#evaluate-run").click()
                until(page, ".verdict")
            while not _has_every_split(page):
                time.sleep(0.2)
        waits: list[float] = []
        while not page.locator(".findings").count():
            start = time.perf_counter()
            frame = {"lesson": "train-test", "view": "main", "values": {"seed": str(len(waits))}}
            assert page.request.post("/learn/frames", data=frame).ok
            waits.append(time.perf_counter() - start)
            time.sleep(0.25)
    print(f"{quantiles(waits, n=20)[-1]:8.2f} s  a lesson's frame meanwhile, 95th percentile")


def _has_every_split(page: Page) -> bool:
    saved = page.url.replace("/study/", "/study-files/") + "/study.heldout"
    study = load(page.request.get(saved).body()).study
    return all(study.run(split.name, "linear") for split in study.splits)


def _results(page: Page) -> None:
    with timed("reopen the results"):
        page.reload()
        until(page, "#study-detail .scatterlayer .point")
    plot = page.locator("#study-detail .js-plotly-plot:has(.point:nth-child(9))").first
    plot.scroll_into_view_if_needed()
    time.sleep(1)
    box = plot.locator(".point").nth(8).bounding_box()
    assert box is not None
    with timed("hover to a drawn molecule"):
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=2)
        until(page, ".molecule-card:not([hidden]) img[src]")
    for slider in page.locator("#study-detail input[type=range]").all():
        with timed("ten steps of the threshold"):
            for _ in range(10):
                slider.press("ArrowRight")
                page.evaluate("new Promise(requestAnimationFrame)")


def _use(page: Page, many: str) -> None:
    page.goto(f"{page.url.split('?')[0]}?step=use")
    for number, smiles in enumerate(["CC(=O)Nc1ccc(O)cc1", "CC(=O)Oc1ccccc1C(=O)O"], start=1):
        page.locator("#study-typed").fill("\n" * (number - 1) + smiles)
        with timed(f"predict one molecule, time {number}"):
            page.locator("#study-predict").click()
            page.get_by_text(f"Line {number}: ").wait_for()
    with timed(f"predict {many}"):
        page.locator("input[type=file]").set_input_files(many)
        until(page, "#study-pages:not([hidden])")
    for link in page.locator(".downloads a").all():
        with timed(f"download {link.inner_text().lower()}"):
            assert page.request.get(str(link.get_attribute("href")), timeout=PATIENCE_MS).ok


if __name__ == "__main__":
    main(*sys.argv[1:])
