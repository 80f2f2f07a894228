import pytest

from app.web.visitors import NO_COOKIE
from core.data.options import DataOptions, File
from core.errors import InputError
from pages.services import NotFoundError
from tests.app.errands import structures
from tests.app.small_study import QUICK, finish, table

READING = {
    "find": lambda s, who, view: s.sources.find(who, view.source.id),
    "lesson": lambda s, who, view: s.sources.compute(who, view.source.id, structures),
    "attach": lambda s, who, view: s.sources.attach(who, view.source.id, table()),
    "view": lambda s, who, view: s.studies.view(who, view.id),
    "compute": lambda s, who, view: s.studies.compute(
        who, view.id, lambda x: structures(x.dataset)
    ),
    "save": lambda s, who, view: s.studies.save(who, view.id),
    "download study": lambda s, who, view: s.my_data.download(who, view.id),
}
OWNING = {
    "prepare": lambda s, who, view: s.sources.prepare(who, view.source.id, DataOptions()),
    "start": lambda s, who, view: s.studies.start(who, view.source.id, DataOptions(), QUICK),
    "stop": lambda s, who, view: s.studies.stop(who, view.id),
    "resume": lambda s, who, view: s.studies.resume(who, view.id),
    "diagnose": lambda s, who, view: s.studies.diagnose(who, view.id),
    "open test": lambda s, who, view: s.studies.open_test(who, view.id, "linear"),
    "token": lambda s, who, view: s.sharing.token(who, view.source.id),
    "share": lambda s, who, view: s.sharing.share(who, view.source.id),
    "revoke": lambda s, who, view: s.sharing.revoke(who, view.source.id),
    "download file": lambda s, who, view: s.my_data.download(who, view.source.id),
    "delete file": lambda s, who, view: s.my_data.delete(who, view.source.id),
    "delete study": lambda s, who, view: s.my_data.delete(who, view.id),
}


@pytest.fixture(scope="module")
def private(services):
    return finish(services, "researcher")


@pytest.mark.parametrize("action", READING | OWNING)
def test_knowing_the_ids_gives_a_stranger_nothing(services, private, action):
    with pytest.raises(NotFoundError):
        (READING | OWNING)[action](services, "stranger", private)


def test_a_stranger_lists_only_the_examples(services, private):
    assert {source.kind for source in services.sources.available("stranger")} == {"example"}
    assert services.my_data.holdings("stranger") == []


def test_a_guest_may_read_and_no_more_until_the_link_is_revoked(services, owner):
    view, unshared = finish(services, owner), finish(services, owner, table(name="other.csv"))
    token = services.sharing.share(owner, view.source.id)
    with pytest.raises(NotFoundError):  # the id alone, as in a lesson's link, is not enough
        services.sources.find("guest", view.source.id)

    assert [study.id for study in services.sharing.accept("guest", token).studies] == [view.id]
    assert services.studies.view("guest", view.id).read_only
    for action in READING.values():
        action(services, "guest", view)
        with pytest.raises(NotFoundError):
            action(services, "guest", unshared)
    for action in OWNING.values():
        with pytest.raises(InputError):
            action(services, "guest", view)

    services.sharing.revoke(owner, view.source.id)
    assert services.sharing.share(owner, view.source.id) != token
    with pytest.raises(NotFoundError):
        services.sharing.accept("guest", token)
    for action in READING.values():
        with pytest.raises(NotFoundError):
            action(services, "guest", view)


def test_a_file_added_to_an_example_is_private(services, owner):
    added = services.sources.attach(owner, "example:esol", table())
    assert services.sources.attachment(owner, added) == table()
    with pytest.raises(NotFoundError):
        services.sources.attachment("stranger", added)
    with pytest.raises(NotFoundError):
        services.sources.prepare("stranger", "example:esol", DataOptions(), added)


@pytest.mark.parametrize("id", ["", "../heldout.sqlite", "0" * 32, "\ud800" * 32, None, ["a"], 3])
def test_any_other_id_is_not_found(services, id):
    for look_up in services.sources.find, services.studies.view, services.my_data.download:
        with pytest.raises(NotFoundError):
            look_up("stranger", id)


def test_browsers_without_cookies_cannot_come_to_share_an_upload(services):
    with pytest.raises(InputError, match="cookie"):
        services.sources.upload(NO_COOKIE, table())


def test_deleting_leaves_no_trace_on_disk(services, owner):
    def traces():
        files = [path for path in services.settings.data_dir.rglob("*") if path.is_file()]
        return [path for path in files if b"Zq-77" in path.read_bytes()]

    secret = File("Zq-77.csv", table().content.replace(b"logP", b"Zq-77 logP"))
    view = finish(services, owner, secret)
    assert {"files", "cache"} <= {path.parent.name for path in traces()}
    services.my_data.delete(owner, view.source.id)
    assert traces() == []
    assert not (services.settings.data_dir / "studies" / view.id).exists()
    assert services.my_data.room(owner)[0] == 0
