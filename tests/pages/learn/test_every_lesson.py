"""What must hold for every registered lesson. A new lesson gets these tests by being listed."""

import json
import re
from collections import Counter
from string import Template

import plotly.graph_objects as go
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from components.lesson import controls
from components.lesson.prose import options_of, slug_of
from core.data.options import File
from pages.learn.course import LESSONS, renderer, terms
from pages.learn.frame.frames import parts_of, script_values
from pages.learn.frame.lesson import MAIN
from pages.learn.frame.passages import script_of
from pages.learn.frame.routes import table_of

every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
every_view = pytest.mark.parametrize(
    "view",
    [pytest.param(v, id=f"{lesson.slug}/{v.name}") for lesson in LESSONS for v in lesson.views],
)
NONSENSE = [None, ["1", "2"], 7, "nan", "inf", "1e999", "-1e99", "9" * 5000, "x\0y", "<b>\n_,"]


def ends_of(control):
    match control:
        case controls.Slider() | controls.Ladder():
            return control.stops[0], control.stops[-1]
        case controls.Number():
            return control.low, control.high
        case controls.Choice():
            return next(iter(control.options)), list(control.options)[-1]
        case controls.Ticks():
            return (), tuple(control.options)
    return control.default, control.default


def values_of(control):
    match control:
        case controls.Slider() | controls.Ladder():
            return st.sampled_from(ends_of(control)) | st.sampled_from(control.stops)
        case controls.Number():
            return st.floats(control.low, control.high)
        case controls.Choice():
            return st.sampled_from(list(control.options))
        case controls.Ticks():
            return st.lists(st.sampled_from(list(control.options)), unique=True).map(tuple)
        case controls.Seed():
            return st.integers(0, control.high)
        case controls.Text():
            return st.sampled_from([control.default, "", "CCO", "C1CC", "[Na+].[Cl-]", "<b>"])
        case controls.Clicks():
            point = st.tuples(st.floats(*control.x), st.floats(*control.y))
            return st.lists(point, max_size=control.most).map(tuple)
        case controls.Selection():
            side = st.tuples(st.floats(-12, 12), st.floats(-12, 12))
            return st.none() | st.builds(controls.Box, st.integers(0, 9), side, side)


def check_sensible(view, values, frame):
    assert len(frame.plots) == len(view.plots)
    words = [frame.caption, *(str(part.html()) for part in (*frame.stats, *frame.panels))]
    words = re.sub(r"<[^>]*>", " ", " ".join(words))
    assert not re.search(r"\b(nan|inf|None)\b", words), words
    assert frame.caption.endswith((".", "?"))
    parts_of(view, values, frame)
    for plot in frame.plots:
        drawn = [trace.get("z", trace.get("y", [])) for trace in plot["data"]]
        assert any(value is not None for values in drawn for value in values)
        for name in ("xaxis", "yaxis"):
            low, high = plot["layout"][name].get("range", (0, 1))
            assert 0 < abs(high - low) < float("inf")


@every_view
def test_any_setting_gives_a_sensible_frame(view, draw):
    @settings(max_examples=20, derandomize=True, deadline=None, suppress_health_check=HealthCheck)
    @given(st.fixed_dictionaries({control.name: values_of(control) for control in view.controls}))
    def check(chosen):
        values = view.read(view.write(chosen))
        assert view.read(view.write(values)) == values
        check_sensible(view, values, draw(view, **values))

    check()


def smallest_upload(needs):
    """As few molecules as the view accepts, with repeated values and one ring system."""
    smiles = [f"{'C' * (1 + n % 10)}c1ccc({'OC' * (n // 10)}N)cc1" for n in range(needs.molecules)]
    values = [n % 2 if needs.task == "classification" else n % 7 / 2 for n in range(len(smiles))]
    lines = [f"<b>{n}</b>,{s},{values[n]},{2000 + n % 9}" for n, s in enumerate(smiles)]
    return File("<i>mine</i>.csv", "\n".join(["name,smiles,activity,year", *lines]).encode())


@every_view
def test_both_ends_of_every_range_work_even_on_the_smallest_upload(view, draw, data_for, services):
    source = ""
    if view.needs and not view.needs.only_example:
        source = f"{view.needs.task}-{view.needs.molecules}"
        services.sources.uploads[source] = smallest_upload(view.needs)
        assert data_for(view, source).source.id == source
    for end in (0, 1):
        values = {control.name: ends_of(control)[end] for control in view.controls}
        frame = draw(view, source, **values)
        check_sensible(view, values, frame)
        assert "<b>1</b>" not in json.dumps(
            [trace.get("hovertext") for plot in frame.plots for trace in plot["data"]]
        )


@every_view
def test_defaults_and_presets_are_settings_that_the_controls_can_hold(view, draw):
    for changed in [{}, *(preset.values for preset in view.presets)]:
        values = view.defaults | changed
        assert view.read(view.write(values)) == values
        check_sensible(view, values, draw(view, **values))


@every_view
def test_plotly_accepts_the_figures(view, draw):
    for plot in draw(view).plots:
        assert len(go.Figure(plot).data) == len(plot["data"])


@every_view
def test_nonsense_in_a_url_reads_as_the_default(view):
    for text in NONSENSE:
        for control in view.controls:
            is_plain_text = isinstance(control, controls.Text) and text in NONSENSE[3:7]
            assert is_plain_text or control.read(text) == control.default


@every_lesson
def test_scripts_print_what_the_page_shows(lesson, draw, data_for, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for block in (block for block in lesson.blocks if block.kind == "code"):
        view = lesson.view(block.title)
        if view.needs:
            (tmp_path / "molecules.csv").write_text(table_of(data_for(view).sample))
        for changed in [{}, *(preset.values for preset in view.presets)]:
            frame = draw(view, **changed)
            slots = script_values(view, view.defaults | changed, frame)
            exec(Template(script_of(block)).substitute(slots), {})
            printed = [line.rsplit(": ", 1) for line in capsys.readouterr().out.splitlines()]
            assert printed
            shown = {stat.label: stat.value for stat in frame.stats}
            for label, value in printed:
                assert agrees(shown[label], float(value)), (label, shown[label], value, changed)


def agrees(shown, value):
    """To the last digit that the page shows."""
    if shown == "undefined":
        return value != value
    text = shown.replace("−", "-").replace(",", "")
    if text.endswith("%"):
        text, value = text[:-1], 100 * value
    digits, _, exponent = text.partition("e")
    last_place = 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))
    return abs(float(text) - value) <= 0.51 * last_place


@every_lesson
def test_a_lesson_has_all_its_parts(lesson):
    main = lesson.views[0]
    named = Counter((block.kind, block.title) for block in lesson.blocks)
    assert main.name == MAIN
    assert 2 <= len(main.presets) <= 3
    assert any(isinstance(each, controls.Slider | controls.Ladder) for each in main.controls)
    assert not {control.name for control in main.controls} & {"data", "path", "view"}
    assert named["guess", MAIN] == 1
    assert any(kind == "code" for kind, _ in named)
    assert 2 <= named["exercise", ""] <= 3
    assert any("## Key points" in block.body for block in lesson.blocks)
    placed = [block.title for block in lesson.blocks if block.kind == "view"]
    assert [MAIN, *placed] == [view.name for view in lesson.views]
    for block in (block for block in lesson.blocks if block.kind == "exercise"):
        _, options = options_of(block.halves()[0])
        assert sum(option.is_right for option in options) == 1 < len(options)
        assert all(option.feedback.strip() for option in options)


@every_lesson
def test_every_term_that_is_linked_is_defined_and_links_take_the_prefix(lesson):
    prose = renderer("/chemistry/")
    html = "".join(prose.html(block.body) for block in lesson.blocks if block.kind != "code")
    links = re.findall(r'href="([^"]*)"', html)
    assert links
    assert all(link.startswith(("/chemistry/", "https://")) for link in links)


def test_no_term_is_defined_twice():
    assert max(Counter(slug_of(term.title) for term, _ in terms()).values()) == 1
