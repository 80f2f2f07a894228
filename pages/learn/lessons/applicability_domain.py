"""Applicability domain."""

lazy import numpy as np

from components.figures.domain import WILLIAMS_BAND, error_by_distance, williams
from components.figures.style import (
    AMBER,
    INK,
    TEAL,
    Trace,
    axis,
    faded,
    figure,
    points,
    rule,
)
from components.lesson.controls import Choice, Clicks, Point, Seed, Slider, Text
from components.lesson.results import Stat, counted, number
from components.panels import Drawn, Gallery
from components.study.common import drawn_neighbours, molecules_at, scored
from core.domain.methods import DOMAIN_METHODS, leverage
from core.lessons import two_clusters
from core.lessons.linear import predict
from core.lessons.studies import MODEL, answer_for
from core.lessons.two_clusters import X_REACH, Y_REACH
from core.splits.folds import holdout
from pages.learn.frame.data import Data, Needs
from pages.learn.frame.lesson import MAIN, Frame, Lesson, Preset, View
from pages.learn.frame.studied import run_of, sampled, study_of

METHODS = {name: method.label for name, method in DOMAIN_METHODS.items()}
SCALES = {
    "knn": "3-neighbour distance",
    "centroid": "distance from the centre",
    "box": "times the box's size",
    "leverage": "hat value",
    "density": "−ln density",
}
IBUPROFEN = "CC(C)Cc1ccc(C(C)C(=O)O)cc1"
CYCLOPEPTIDE = "CC(C)CC1NC(=O)C(Cc2ccccc2)NC(=O)C2CCCN2C(=O)C(C(C)C)NC(=O)C(CCCN)NC1=O"


def boundary(
    method: str,
    threshold: float,
    separation: float,
    count: int,
    added: tuple[Point, ...],
    seed: int,
) -> Frame:
    train, limit = (
        two_clusters.training_points(separation, seed),
        two_clusters.limit(method, threshold),
    )
    queries = np.array([*two_clusters.query_points(count, seed), *added])
    inside = two_clusters.distances(method, train, queries) <= limit
    x, y = queries.T
    middle = np.zeros((1, 2))
    accepts = two_clusters.distances(method, train, middle)[0] <= limit
    emptiness = float(np.linalg.norm(train, axis=1).min())
    plot = figure(
        [
            _region(method, separation, seed, limit),
            points(train[:, 0], train[:, 1], "Training", subset="train"),
            points(x[inside], y[inside], "Inside", color=INK, symbol="triangle-up", size=12),
            points(x[~inside], y[~inside], "Outside", color=AMBER, symbol="x", size=12),
        ],
        axis("Descriptor 1", (-X_REACH, X_REACH)),
        axis("Descriptor 2", (-Y_REACH, Y_REACH)),
    )
    verdict = (
        f"This boundary {'accepts' if accepts else 'rejects'} the point midway between the clusters"
    )
    return Frame(
        [plot],
        f"{verdict}, which is {number(emptiness, 1)} from the nearest training point. Click the "
        "plot to add a query.",
        [
            Stat("Queries inside", str(int(inside.sum())), f"of {len(queries)}"),
            Stat("Limit", number(limit, 2), SCALES[method]),
        ],
        script={"limit": round(limit, 10), "clicked": list(added)},
    )


def _region(method: str, separation: float, seed: int, limit: float) -> Trace:
    x, y, distances = two_clusters.landscape(method, separation, seed)
    return {
        "type": "contour",
        "x": x.round(3).tolist(),
        "y": y.round(3).tolist(),
        "z": distances.round(3).tolist(),
        "contours": {"type": "constraint", "operation": ">", "value": limit},
        "fillcolor": faded(TEAL, 0.16),
        "line": {"color": TEAL, "width": 2},
        "hoverinfo": "skip",
        "name": "Domain",
    }


def typed(data: Data, smiles: str, outside: str) -> Frame:
    study = study_of(data)
    run, dataset = run_of(study, study.headline.name, MODEL), study.dataset
    shown, placement = scored(run), study.placements[study.headline.name][0]
    errors = np.abs(dataset.values - run.predictions.values)[shown]
    plot = error_by_distance(placement.distance[shown], errors, molecules_at(study, shown))
    answer = data.compute(answer_for, smiles) if smiles else None
    if answer is None or answer.forecast is None:
        problem = f"{answer.problem.rstrip('.')}. " if answer else ""
        return Frame([plot], f"{problem}Type a SMILES, such as CCO, and press Enter.")

    forecast = answer.forecast
    place, predictions = forecast.placement, forecast.predictions
    distance, is_inside = float(place.distance[0]), bool(place.inside[0])
    span = plot["layout"]["xaxis"]["range"]
    at = min(distance, span[1] - 0.01 * (span[1] - span[0]))
    plot["layout"]["shapes"].append(rule(x=at, color=TEAL, width=4, dash="solid"))
    low, high = (number(end[0], 2) for end in (predictions.low, predictions.high))
    prediction = Stat("Prediction", number(predictions.values[0], 2), f"90%: {low} to {high}")
    if is_inside:
        caption = "Your molecule, the solid upright line, is inside the domain."
    else:
        caption = (
            f"Your molecule, the solid upright line, is outside the domain. {forecast.reasons[0]}"
        )
        if outside == "reject":
            prediction = Stat("Prediction", "withheld")
    neighbours = drawn_neighbours(study, place.neighbours[0], place.similarities[0].tolist())
    return Frame(
        [plot],
        caption + sampled(data, study),
        [
            Stat("Verdict", "Inside" if is_inside else "Outside"),
            Stat("Distance", number(distance, 2), "the limit is 1"),
            prediction,
        ],
        [
            Gallery(
                "Your molecule and its nearest training molecules",
                [Drawn(forecast.queries.smiles[0], "Yours"), *neighbours],
            )
        ],
    )


def williams_view(data: Data, seed: int) -> Frame:
    sample = data.sample
    fold = holdout(len(sample), seed=seed)
    test, features = predict(sample, fold), sample.features()
    hat = leverage(features[fold.train], features[fold.test])
    unusual = int((hat.distances > hat.limit).sum())
    missed = np.abs(test.residuals) > WILLIAMS_BAND * test.rmse
    unforeseen = int((missed & (hat.distances <= hat.limit)).sum())
    return Frame(
        [williams(hat.distances, test.residuals, hat.limit, data.molecules(fold.test))],
        f"Of {counted(len(fold.test), 'test molecule')}, leverage warns of {unusual}. "
        f"Misses beyond ±{WILLIAMS_BAND}: {int(missed.sum())}, of which {unforeseen} came with no "
        "warning.",
        [Stat("Limit h*", number(hat.limit)), Stat("Beyond it", str(unusual), subset="test")],
    )


LESSON = Lesson(
    __file__,
    slug="applicability-domain",
    title="Applicability domain",
    question="Is this molecule one that the model knows anything about?",
    goal="tell when a prediction is an extrapolation, and decide what to do with it",
    views=[
        View(
            MAIN,
            boundary,
            plots=["Two clusters of training points, a boundary around them, and queries"],
            controls=[
                Choice("method", "Method", METHODS, default="knn"),
                Slider("threshold", "Threshold", 0.5, 4, 0.1, "{:.1f}", default=2),
                Slider("separation", "Cluster separation", 0, 10, 0.5, "{:.1f}", default=7),
                Slider("count", "Queries", 5, two_clusters.MOST_QUERIES, default=15),
                Clicks("added", "Your queries", (-X_REACH, X_REACH), (-Y_REACH, Y_REACH)),
                Seed(default=60),
            ],
            presets=[
                Preset("Trust the centre", method="centroid", threshold=4),
                Preset("Leverage", method="leverage"),
                Preset("One cluster", separation=0),
            ],
        ),
        View(
            "molecule",
            typed,
            needs=Needs(),
            plots=["Held-out errors against distance from training, with your molecule marked"],
            controls=[
                Text("smiles", "SMILES", default=IBUPROFEN),
                Choice(
                    "outside",
                    "If it is outside",
                    {"flag": "Flag it", "reject": "Reject it"},
                    default="flag",
                ),
            ],
            presets=[
                Preset("A cyclic peptide", smiles=CYCLOPEPTIDE),
                Preset("A silicone", smiles="C[Si]1(C)O[Si](C)(C)O[Si](C)(C)O[Si](C)(C)O1"),
            ],
        ),
        View(
            "williams",
            williams_view,
            needs=Needs(),
            plots=["Standardised residuals against leverage"],
            controls=[Seed(default=42)],
        ),
    ],
)
