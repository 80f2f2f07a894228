"""Every registered lesson, in Chromium."""

import pytest
from playwright.sync_api import expect

from pages.learn.course import LESSONS


def what_is_shown(page):
    expect(page.locator(".stage").first).to_be_visible()
    expect(page.locator(".stage:not([data-drawn][aria-busy=false])")).to_have_count(
        0, timeout=120_000
    )
    return page.locator(".stage :is(.settings, .stats, .caption)").all_text_contents()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
def test_a_lesson_fits_a_projector_is_accessible_and_is_reproduced_by_its_url(
    lesson, page, check_accessibility
):
    page.goto(lesson.path)
    at_first = what_is_shown(page)
    for part in ("controls > :last-child", "plots", "caption"):
        box = page.locator(f".stage .{part}").first.bounding_box()
        assert box["y"] + box["height"] <= 720, part
    check_accessibility(page)

    page.evaluate("for (const b of document.querySelectorAll('.eyebrow + .preset')) b.click()")
    page.wait_for_url(lambda url: "?" in url)
    changed = what_is_shown(page)
    assert changed != at_first

    page.set_viewport_size({"width": 390, "height": 844})
    page.reload()
    assert what_is_shown(page) == changed
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
