"""The shell around every page, and the list of pages."""

from dash import ClientsideFunction, Dash, Input, Output, State, dcc, html, page_container

from components.blocks import attributes
from pages import drawing, evaluate, home, learn, my_data, not_found, sharing, study
from pages.services import Services

PAGES = [
    home,
    not_found,
    drawing,
    learn,
    evaluate,
    study,
    my_data,
    sharing,
]

# Each link in the header, with the paths that count as being there.
SECTIONS = {
    "Learn": ("/learn",),
    "Evaluate": ("/evaluate", "/study"),
    "My data": ("/my-data",),
}

INDEX = """<!DOCTYPE html>
<html lang="en-GB">
<head>
{%metas%}
<title>{%title%}</title>
<link rel="icon" type="image/svg+xml" href="ASSETS/favicon.svg">
<script src="ASSETS/theme.js"></script>
{%css%}
</head>
<body>
<noscript>Heldout needs JavaScript to draw its figures.</noscript>
{%app_entry%}
{%config%}
{%scripts%}
{%renderer%}
</body>
</html>"""


def register(app: Dash, services: Services) -> None:
    app.index_string = INDEX.replace("ASSETS/", app.get_asset_url(""))
    app.layout = _shell(app)
    app.clientside_callback(
        ClientsideFunction("site", "currentSection"),
        [Output(f"site-section-{number}", "aria-current") for number in range(len(SECTIONS))],
        Input("site-location", "pathname"),
        State("site-sections", "data"),
    )
    for page in PAGES:
        page.register(app, services)


def _shell(app: Dash) -> html.Div:
    sections = [[app.get_relative_path(path) for path in paths] for paths in SECTIONS.values()]
    visit = attributes(data_visit="")
    logo = html.Img(src=app.get_asset_url("favicon.svg"), alt="", width=26, height=26)
    navigation = [
        html.A([logo, "Heldout"], href=app.get_relative_path("/"), className="brand", **visit),
        *(
            html.A(name, href=paths[0], id=f"site-section-{number}", **visit)
            for number, (name, paths) in enumerate(zip(SECTIONS, sections, strict=True))
        ),
        html.Button(className="theme-toggle", title="Switch between light and dark"),
    ]
    footer = "Heldout runs on this server alone. It sends nothing to any other site."
    return html.Div(
        [
            html.A(
                "Skip to content", href="#main", className="skip-link visually-hidden-focusable"
            ),
            html.Header(
                html.Nav(navigation, className="site-width", **attributes(aria_label="Site")),
                className="site-header",
            ),
            html.Main(page_container, id="main", className="site-width", tabIndex=-1),
            html.Footer(html.Div(footer, className="site-width"), className="site-footer"),
            dcc.Location(id="site-location", refresh="callback-nav"),
            dcc.Store(id="site-sections", data=sections),
        ],
        className="site",
    )
