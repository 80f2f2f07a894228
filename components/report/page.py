"""The report: the site's own panels, styles and scripts, in one file."""

import re
from base64 import b64encode
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from components.panels import Panel, Table, Text, rendered
from components.report.oecd import principles
from components.study.comparison import comparison
from components.study.diagnosis import diagnosis
from components.study.domain import domain
from components.study.errors import errors
from components.study.overview import VerdictPanel, overview
from components.study.splits import all_splits
from core.data import summary
from core.study.choice import featured_model
from core.study.description import Origin, methods_paragraph, reproducing_command
from core.study.record import Study
from core.study.verdict import final_verdict
from core.study.wording import equation_text, times_opened

_ASSETS = Path(__file__).parents[2] / "assets"
_STYLES = ("0-bootstrap.min.css", "1-theme.css", "2-site.css", "study.css")
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
)


def report_html(study: Study, origin: Origin) -> str:
    return _TEMPLATES.get_template("report.html").render(
        study=study,
        origin=origin,
        overview=rendered([overview(study, None, is_running=False)]),
        sections={title: rendered(panels) for title, panels in _sections(study).items()},
        methods=methods_paragraph(study, origin),
        command=reproducing_command(study, origin),
        principles=principles(study),
        styles=_styles(),
        scripts=_scripts(),
    )


def _sections(study: Study) -> dict[str, list[Panel | None]]:
    sections = {"The final test": _final_tests(study)}
    split, model = study.headline.name, featured_model(study) or ""
    if run := study.run(split, model):
        equation = equation_text(study) if model != "linear" else None
        sections |= {
            "Errors": errors(study, run, study.scores),
            "All splits": [*all_splits(study), Text(equation, "equation") if equation else None],
            "Comparison": comparison(study, split, model),
            "Domain and intervals": domain(study, run),
        }
    if study.diagnosis:
        sections["Diagnosis"] = diagnosis(study, study.diagnosis)
    return sections | {"The data": _account(study)}


def _final_tests(study: Study) -> list[Panel | None]:
    state = "Nothing was sealed for this study."
    if study.sealed.any():
        opened = "" if study.final_tests else " and took no part in anything here"
        state = f"{study.sealed.sum():,} molecules were sealed{opened}."
    panels: list[Panel | None] = [Text(f"{state} {times_opened(study)}")]
    for test in study.final_tests:
        panels.append(VerdictPanel(final_verdict(study, test), "Final test"))
        panels += errors(study, test.run, test.scores)
    return panels


def _account(study: Study) -> list[Panel | None]:
    dataset = study.dataset
    account = dataset.account
    remarks = [*account.notes, summary.replicate_sentence(dataset)]
    notes = {"Dropped": account.dropped, "Changed": account.changed}
    notes |= {f"Not used from {own.name}": own.unmatched for own in dataset.own_predictions}
    return [
        Text(" ".join([summary.kept_sentence(dataset), *remarks])),
        *(
            Table(
                [title, "Rows", "Lines", "First of them"], summary.reason_rows(rows), words=[2, 3]
            )
            for title, rows in notes.items()
            if rows
        ),
    ]


@cache
def _styles() -> Markup:
    def inlined(font: re.Match[str]) -> str:
        content = b64encode((_ASSETS / font[1]).read_bytes()).decode()
        return f'url("data:font/woff2;base64,{content}")'

    css = "\n".join((_ASSETS / name).read_text(encoding="utf-8") for name in _STYLES)
    return Markup(re.sub(r'url\("(fonts/[\w.-]+)"\)', inlined, css))


def _scripts() -> Markup:
    plotly = find_spec("plotly")  # importing it would take longer than the whole report
    assert plotly is not None
    paths = Path(str(plotly.origin)).parent / "package_data/plotly.min.js", _ASSETS / "figures.js"
    return Markup(";\n".join(path.read_text(encoding="utf-8") for path in paths))
