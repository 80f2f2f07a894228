"""What a lecturer and a class do with a lesson."""

import re

from playwright.sync_api import expect


def opened(page, path):
    page.goto(path)
    expect(page.locator(".stage[data-drawn]").first).to_be_attached(timeout=120_000)
    return page.locator(".stage").first


def test_the_figure_moves_while_the_slider_is_still_held(page):
    stage = opened(page, "/learn/train-test")
    fit = stage.locator(".scatterlayer .js-line").last
    before, box = fit.get_attribute("d"), stage.get_by_role("slider").first.bounding_box()
    page.mouse.move(box["x"] + 0.2 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 1, box["y"] + box["height"] / 2, steps=8)
    expect(fit).not_to_have_attribute("d", before)
    page.mouse.up()
    expect(page).to_have_url(re.compile("degree=12"))


def test_a_clicker_follows_the_chosen_path(page):
    opened(page, "/learn/train-test?path=chemistry&present=1")
    expect(page.get_by_role("heading", name="Key points")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile("view=molecules"))
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile("/learn/cross-validation.*present=1"))


def test_a_homework_link_has_a_qr_code_and_hides_the_solutions(page):
    opened(page, "/learn/split-luck?splits=20")
    assert page.locator(".solution").count() == 2
    page.get_by_role("button", name="Share").click()
    page.locator(".share [type=checkbox]").check()
    expect(page.locator(".share img")).to_have_attribute("src", re.compile("^blob:"))
    stage = opened(page, page.locator(".share [type=text]").input_value())
    expect(stage.locator(".stats")).to_contain_text("20 splits")
    assert "To halve it, multiply" not in page.content()
    page.emulate_media(media="print")
    expect(stage.locator(".settings")).to_contain_text("First seed: 0")
    expect(stage.locator(".settings")).to_be_visible()


def test_figures_download(page):
    stage = opened(page, "/learn/uncertainty")
    for form, start in [("png", b"\x89PNG"), ("svg", b"<svg")]:
        with page.expect_download() as download:
            stage.locator(f"[data-download={form}]").click()
        assert download.value.path().read_bytes().startswith(start)


def test_a_click_adds_a_query_and_a_box_selects_molecules(page):
    stage = opened(page, "/learn/applicability-domain")
    box = stage.locator(".nsewdrag").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + 10, delay=50)
    expect(stage.locator(".stats")).to_contain_text("of 16")

    stage = opened(page, "/learn/residuals")
    box = stage.locator(".nsewdrag").first.bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] - 10, steps=5)
    page.mouse.up()
    expect(stage.locator(".caption")).to_contain_text("You selected")


def test_a_dataset_that_does_not_fit_is_explained(page):
    stage = opened(page, "/learn/baselines?data=example:bbbp")
    expect(stage.locator(".notice")).to_contain_text("needs measured numbers. Here is ESOL")
