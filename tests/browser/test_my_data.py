"""The privacy rules, as two browsers meet them."""

from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from app.services.site import SiteServices
from app.settings import Settings
from tests.app.small_study import finish, table

NAME = "<img src=x onerror=alert(1)>=1+1"
NOTHING = "Nothing is kept for this browser yet."


@pytest.fixture(scope="module")
def saved_study(tmp_path_factory):
    settings = Settings(data_dir=tmp_path_factory.mktemp("elsewhere"), workers=1)
    with closing(SiteServices(settings)) as services:
        content = services.studies.save("colleague", finish(services, "colleague", table()).id)
    return {"name": f"{NAME}.heldout", "mimeType": "application/zip", "buffer": content}


@pytest.fixture
def owner(page, saved_study):
    page.on("dialog", lambda dialog: dialog.accept() if dialog.type == "confirm" else None)
    page.goto("/my-data")
    page.locator("input[type=file]").set_input_files(saved_study)
    page.wait_for_url("**/study/*")
    study = page.url
    page.goto("/my-data")
    expect(page.get_by_role("heading", name=NAME)).to_be_visible()
    downloads = [
        link.get_attribute("href") for link in page.get_by_role("link", name="Download").all()
    ]
    lesson = page.get_by_role("link", name="Use in lessons").get_attribute("href")
    return SimpleNamespace(page=page, study=study, downloads=downloads, data=lesson.split("=")[1])


def statuses(page, owner):
    return [page.request.get(url).status for url in owner.downloads]


def test_another_browser_gets_nothing_from_the_addresses(owner, new_page, saved_study):
    assert owner.page.request.get(owner.downloads[0]).body() == saved_study["buffer"]
    assert owner.page.evaluate("document.cookie") == ""
    stranger = new_page()
    stranger.goto("/my-data")
    expect(stranger.get_by_text(NOTHING)).to_be_visible()
    assert statuses(stranger, owner) == [404, 404]
    stranger.goto(f"/learn/train-test?data={owner.data}")
    expect(stranger.get_by_text("private to its owner").first).to_be_visible()
    assert "onerror" not in stranger.content()


def test_a_link_lets_a_class_read_until_it_is_revoked(owner, new_page, check_accessibility):
    owner.page.get_by_text("Share", exact=True).click()
    owner.page.get_by_role("button", name="Create a read-only link").click()
    link = owner.page.locator(".share-link").inner_text()
    check_accessibility(owner.page)

    student = new_page()
    student.goto(link)
    expect(student.get_by_role("heading", name=NAME)).to_be_visible()
    assert statuses(student, owner) == [404, 200]  # the study, but never the file itself
    student.goto(f"/learn/train-test?data={owner.data}")
    expect(student.locator("[data-drawn] select").first).to_have_value(owner.data)
    student.goto("/my-data")
    expect(student.get_by_text("Shared with you")).to_be_visible()
    expect(student.get_by_role("button", name="Delete")).to_have_count(0)

    owner.page.get_by_role("button", name="Revoke the link").click()
    expect(owner.page.get_by_text("Only you can see this")).to_be_visible()
    student.goto(link)
    expect(student.get_by_text("This link has been revoked")).to_be_visible()
    assert statuses(student, owner) == [404, 404]


def test_a_recovery_code_outlives_the_cookie_and_deleting_is_final(owner):
    page = owner.page
    page.get_by_text("Show the code").click()
    code = page.locator("#my-data-code").inner_text()
    page.get_by_role("button", name="Forget this browser").click()
    expect(page.get_by_text(NOTHING)).to_be_visible()
    assert statuses(page, owner) == [404, 404]

    page.context.clear_cookies()
    page.reload()
    for typed, answer in [
        ("0" * 25, "Nothing is kept under that code"),
        (f" {code.lower().replace('-', ' ')} ", "Your data is now in this browser"),
    ]:
        page.get_by_label("Recovery code").fill(typed)
        page.get_by_role("button", name="Recover").click()
        expect(page.get_by_text(answer)).to_be_visible()
    assert statuses(page, owner) == [200, 200]

    page.get_by_role("button", name="Delete").first.click()
    expect(page.get_by_text(NOTHING)).to_be_visible()
    assert statuses(page, owner) == [404, 404]
