"""From a file to a report, as a chemist would go."""

import re

import pytest
from playwright.sync_api import expect

from tests.studying import SERIES, TREND, csv, noise, series

MARKUP = "<img src=x onerror=alert(1)>"
QUICK = "&repeats=1&folds=3&model=linear&model=gp"


def choose(page, table, name="table.csv"):
    page.goto("/evaluate")
    file = {"name": name, "mimeType": "text/csv", "buffer": table.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.wait_for_url("**source=*")


def run(page, query=QUICK):
    page.goto(page.url + query)
    page.get_by_role("button", name="Run the study").click()
    expect(page.locator(".findings")).to_be_visible(timeout=120_000)


def point_at_a_molecule(page):
    point = page.locator("#study-detail .scatterlayer .point").nth(20)
    point.scroll_into_view_if_needed()
    box = point.bounding_box()
    for _ in range(20):  # a scroll that is still settling hides the card
        page.mouse.move(box["x"] - 30, box["y"])
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
        page.wait_for_timeout(250)
        if page.locator(".molecule-card").is_visible():
            break
        box = point.bounding_box()
    expect(page.locator(".molecule-card img")).to_have_attribute("src", re.compile("^blob:"))


def test_the_whole_way_with_markup_in_every_name(page, new_page, check_accessibility, tmp_path):
    names = [f"{MARKUP} {n}" for n in range(len(SERIES))]
    table = series(name=names).replace("logS", f"logS {MARKUP}") + f"\n{MARKUP},1.0,broken"
    choose(page, table, f"{MARKUP}.csv")
    expect(page.get_by_text("192 used, 1 dropped")).to_be_visible()
    check_accessibility(page)
    run(page)
    expect(page.locator(".verdict")).to_contain_text("Better than the baseline on new series")
    expect(page.locator(".verdict")).to_contain_text(MARKUP)

    page.reload()
    point_at_a_molecule(page)
    expect(page.locator(".molecule-card")).to_contain_text(MARKUP)
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#study-neighbours li")).to_have_count(4)
    check_accessibility(page)
    for tab, words in [
        ("All splits", "Cluster split"),
        ("Comparison", "too small to matter"),
        ("Domain", "Bounding box"),
    ]:
        page.get_by_role("tab", name=tab).click()
        expect(page.locator("#study-detail")).to_contain_text(words)
    page.get_by_role("tab", name="Diagnosis").click()
    page.get_by_role("button", name="Run the diagnosis").click()
    expect(page.locator("#study-detail")).to_contain_text("shuffled", timeout=120_000)
    expect(page.locator("#study-stop")).to_be_hidden(timeout=120_000)

    page.get_by_role("link", name="Final test →").click()
    page.get_by_role("button", name="Open the test set").click()
    expect(page.locator(".verdict")).to_contain_text("on the sealed test set")

    page.get_by_role("link", name="Use", exact=True).click()
    page.locator("#study-typed").fill(f"OCCCc1ccccc1\nC1CC\n{'C' * 60}")
    page.get_by_role("button", name="Predict", exact=True).click()
    expect(page.locator(".forecast")).to_contain_text(["Inside the domain", "ring", "utside"])
    with page.expect_download() as download:
        page.get_by_role("link", name="The report", exact=True).click()
    download.value.save_as(report := tmp_path / "report.html")

    offline = new_page(base_url=report.as_uri(), offline=True)
    offline.goto(report.as_uri())
    expect(offline.locator(".scatterlayer .point").first).to_be_visible()
    expect(offline.get_by_text("have been opened once").first).to_be_visible()
    for each in (page, offline):
        expect(each.locator("img[src=x]")).to_have_count(0)


def test_classes_get_a_live_threshold_and_fit_a_phone(page):
    choose(page, csv(smiles=SERIES, outcome=["yes" if v > 2 else "no" for v in TREND + noise()]))
    run(page)
    detail = page.locator("#study-detail")
    detail.get_by_role("slider").fill("0")
    expect(detail).to_contain_text("recall 1.00")
    assert not detail.locator(".modebar-btn[data-title*=loud]").count()
    page.set_viewport_size({"width": 390, "height": 844})
    page.reload()
    expect(detail.locator(".scatterlayer .point").first).to_be_attached()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_pasted_cells_and_a_second_file_of_predictions(page):
    page.goto("/evaluate")
    page.get_by_text("Paste cells instead").click()
    page.locator("#evaluate-pasted").fill(series().replace(",", "\t"))
    page.get_by_role("button", name="Use these cells").click()
    expect(page.get_by_text("192 used")).to_be_visible()
    page.get_by_text("I have my own model's predictions").click()
    theirs = csv(smiles=SERIES[::4], mine=TREND[::4]).encode()
    file = {"name": "theirs.csv", "mimeType": "text/csv", "buffer": theirs}
    page.locator("input[type=file]").set_input_files(file)
    page.wait_for_url("**prediction-file=*")
    run(page)
    expect(page.locator(".verdict")).to_contain_text("On your own test set, your model “mine”")


def test_a_stopped_study_keeps_its_verdict_and_can_carry_on(page):
    choose(page, series(logS=(TREND + noise(seed=5)).round(2)))
    page.get_by_role("button", name="Run the study").click()
    expect(page.locator(".verdict")).to_be_visible(timeout=120_000)
    page.get_by_role("button", name="Stop here").click()
    expect(page.get_by_text("This study was stopped early")).to_be_visible()
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("RMSE")
    page.get_by_role("button", name="Carry on").click()
    expect(page.get_by_role("button", name="Stop here")).to_be_visible()
    page.get_by_role("button", name="Stop here").click()


@pytest.mark.parametrize(
    ("table", "message"),
    [("%PDF-1.7", "This is a PDF"), ("smiles,y\nCCO,1.5\nCCN,2.5", "at least 10")],
)
def test_an_unusable_file_says_what_is_needed(page, table, message):
    choose(page, table)
    expect(page.get_by_text(message)).to_be_visible()
    expect(page.get_by_role("button", name="Run the study")).to_be_disabled()


def test_a_host_can_set_a_prefix_and_a_size_limit(serve, new_page, tmp_path):
    settings = {"URL_PREFIX": "/chem/", "MAX_FILE_MB": "0.001", "WARM_UP": "0"}
    with serve(tmp_path, **{f"HELDOUT_{name}": v for name, v in settings.items()}) as address:
        page = new_page(base_url=f"{address}/chem/")
        page.goto("")
        page.get_by_role("link", name="Start learning").click()
        page.goto("learn/train-test")
        expect(page.locator(".stage:not([data-drawn])")).to_have_count(0, timeout=120_000)
        page.get_by_role("link", name="Evaluate", exact=True).first.click()
        file = {"name": "large.csv", "mimeType": "text/csv", "buffer": series().encode()}
        page.locator("input[type=file]").set_input_files(file)
        expect(page.locator(".too-large")).to_contain_text("0.001 MB")
