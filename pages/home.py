"""`/`: what Heldout is, and the ways in."""

from dash import Dash, html, register_page

from components.blocks import card, link
from components.molecule import molecule
from pages.services import Services

DESCRIPTION = "Learn how models are evaluated in chemistry, then do it on your own data."
SEEN = {
    "aspirin": "CC(=O)Oc1ccccc1C(=O)O",
    "paracetamol": "CC(=O)Nc1ccc(O)cc1",
    "ibuprofen": "CC(C)Cc1ccc(C(C)C(=O)O)cc1",
    "benzocaine": "CCOC(=O)c1ccc(N)cc1",
    "vanillin": "COc1cc(C=O)ccc1O",
}
CAFFEINE = "Cn1c(=O)c2c(ncn2C)n(C)c1=O"


def register(app: Dash, services: Services) -> None:
    register_page(__name__, path="/", title="Heldout", description=DESCRIPTION, layout=layout)


def layout(**_: object) -> html.Div:
    return html.Div([_hero(), html.Div([_learn(), _evaluate()], className="columns")])


def _hero() -> html.Div:
    tiles = [html.Div([molecule(smiles, 130, 105, name), name]) for name, smiles in SEEN.items()]
    held_out = html.Div(
        [molecule(CAFFEINE, 130, 105, "caffeine"), "held out"], className="held-out"
    )
    caption = html.Figcaption("A model has learned from five benzenes. What about caffeine?")
    words = [
        html.H1("Can you trust a model on molecules it has not seen?"),
        html.P(
            "A score means little until you know what was held out to get it. " + DESCRIPTION,
            className="lede",
        ),
        html.Div(
            [
                link("Start learning", "/learn", "btn btn-primary btn-lg"),
                link("Evaluate your data", "/evaluate", "btn btn-secondary btn-lg"),
            ],
            className="cluster",
        ),
    ]
    picture = html.Figure([*tiles, held_out, caption], className="hero-molecules")
    return html.Div([html.Div(words), picture], className="hero")


def _learn() -> html.Section:
    return card(
        html.P(
            "Short lessons for chemists and biologists, from the first train-test split to the "
            "applicability domain. Guess, drag a slider, and see. Then try the same idea on real "
            "molecules, your own included."
        ),
        html.P("Every view has a link, so it works at the projector and as homework."),
        link("Open the first lesson", "/learn/train-test"),
        title="Learn",
    )


def _evaluate() -> html.Section:
    return card(
        html.P(
            "Drop in a table of structures and measurements. Heldout cleans it, fits several "
            "models, and tests them on new scaffolds, new chemistry and later compounds. You get "
            "a plain verdict and a report."
        ),
        html.P("Every score comes with its split, its baseline and its uncertainty."),
        link("Choose a file or an example", "/evaluate"),
        title="Evaluate",
    )
