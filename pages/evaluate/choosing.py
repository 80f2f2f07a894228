"""The page before there is data: drop a file, paste cells, or pick an example."""

import dash_bootstrap_components as dbc
from dash import get_relative_path, html

from components.blocks import Children, attributes, card, link, page_header, stepper, table
from components.upload import upload
from pages.evaluate.address import PATH, evaluate_href
from pages.evaluate.controls import folded
from pages.services import Services, Source

TEMPLATE_HEADER = ("id", "smiles", "IC50 (nM)", "date")
# The structures are real; the values only show the form.
TEMPLATE_ROWS = (
    ("example-1", "CC(=O)Oc1ccccc1C(=O)O", "250", "2024-03-31"),
    ("example-2", "CC(C)Cc1ccc(cc1)C(C)C(=O)O", "12.5", "2024-06-14"),
    ("example-3", "Cn1cnc2c1c(=O)n(C)c(=O)n2C", ">10000", "2025-01-20"),
)


def choosing(services: Services) -> list[Children]:
    sources = services.sources.available(services.visitor())
    own = [source for source in sources if source.kind == "own"]
    examples = [source for source in sources if source.kind == "example"]
    lede = "Bring structures and measurements. Find out how well new molecules can be predicted."
    return [
        stepper(1),
        page_header("Evaluate your data", lede),
        html.Div(
            [
                html.Div([_own_file(services), _earlier(own)], className="stack"),
                card(
                    html.Ul([*map(_example, examples)], className="sources"),
                    title="Or try an example",
                ),
            ],
            className="evaluate-halves",
        ),
    ]


def retention(days: float | None) -> str:
    until = f"for {days:g} {'day' if days == 1 else 'days'} after its last use" if days else ""
    return f"Your file stays on this server {until or 'until you delete it'}."


def _own_file(services: Services) -> html.Section:
    limits = services.limits
    invitation = [
        html.Strong("Drop a file here"),
        html.Button("Choose a file", className="btn btn-primary"),
        html.Span(
            "CSV, Excel, SDF or .smi, as it was exported; or a saved study", className="muted"
        ),
    ]
    pasting = folded(
        "Paste cells instead",
        "paste",
        html.Label(
            [
                html.Span("Cells from a spreadsheet, with their header", className="field-label"),
                dbc.Textarea(id="evaluate-pasted", rows=6, spellcheck=False, wrap="off"),
            ]
        ),
        html.Div(html.Button("Use these cells", id="evaluate-paste", className="btn btn-primary")),
    )
    expected = folded(
        "What should the file look like?",
        "template",
        html.P(
            "A column of SMILES or InChI and a column of numbers or class labels. Ids and dates "
            "are optional. Exports from ChEMBL, PubChem and BindingDB go in as they are."
        ),
        table(TEMPLATE_HEADER, TEMPLATE_ROWS, label="A template"),
        html.A("Download this template", href=get_relative_path(f"{PATH}/template.csv")),
    )
    small_print = html.P(
        [
            f"{retention(services.retention_days)} Other visitors cannot see it unless you share "
            "it, and you can delete it under ",
            link("My data", "/my-data"),
            f". Up to {limits.file_bytes / 1e6:g} MB, {limits.molecules:,} molecules and "
            f"{limits.heavy_atoms:,} heavy atoms in a molecule.",
        ],
        className="muted small",
    )
    return card(
        upload("evaluate-file", invitation, limits.file_bytes, "drop-zone"),
        html.Div(id="evaluate-refusal", **attributes(aria_live="polite")),
        html.Div([pasting, expected]),
        small_print,
        class_name="stack",
    )


def _earlier(own: list[Source]) -> html.Section | None:
    items = [html.Li(link(html.Strong(s.name), evaluate_href(s.id))) for s in own]
    return card(html.Ul(items, className="sources"), title="Your earlier files") if own else None


def _example(source: Source) -> html.Li:
    words = [html.Strong(source.name), html.Span(source.about)]
    return html.Li(link(words, evaluate_href(source.id)))
