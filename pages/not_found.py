"""Any address that the site does not have."""

from dash import Dash, html, register_page

from components.blocks import link, page_header
from pages.services import Services


def register(app: Dash, services: Services) -> None:
    # Dash finds this page by the last part of its name.
    register_page("pages.not_found_404", path="/404", title="Not found · Heldout", layout=layout)


def layout(**_: object) -> html.Div:
    ways_on = [
        link("See the lessons", "/learn", "btn btn-primary"),
        link("Evaluate your data", "/evaluate", "btn btn-secondary"),
    ]
    return html.Div(
        [
            page_header(
                "There is no page here",
                "The address may be mistyped or cut short. Check it, or start from one of these.",
                eyebrow="Not found",
            ),
            html.Div(ways_on, className="cluster"),
        ]
    )
