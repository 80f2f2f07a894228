"""Leakage."""

lazy import numpy as np

from components.figures.distribution import histogram
from components.figures.marks import rings
from components.figures.regression import parity
from components.figures.style import GREY, ROSE, axis, figure, note, padded, points, rule, titled
from components.lesson.controls import Ladder, Seed, Slider
from components.lesson.results import Stat, counted, number, percent
from core.lessons import leaks
from core.scoring.metrics import r2
from pages.learn.frame.data import Data, Needs
from pages.learn.frame.lesson import MAIN, Frame, Lesson, Preset, View


def best_of_many(models: int, tested: int, seed: int) -> Frame:
    on_test, on_fresh = leaks.guessing_models(models, tested, seed)
    best, numbers = int(on_test.argmax()), np.arange(1, models + 1)
    along = axis("Model", (0.5 - models / 40, 0.5 + 1.025 * models), showgrid=False)
    along |= {"dtick": max(1, models // 5)}
    plots = [
        titled(
            figure(
                [
                    points(numbers, scores, subset="test", hover="%{y:.0%}", color=colour),
                    rings([best + 1], [scores[best]]),
                ],
                along,
                axis("Accuracy", (0, 1.04), tickformat=".0%"),
                shapes=[rule(y=0.5)],
            ),
            title,
        )
        for scores, title, colour in (
            (on_test, f"On the {tested} test compounds", ROSE),
            (on_fresh, f"On {leaks.FRESH:,} fresh compounds", GREY),
        )
    ]
    winner = "The only model" if models == 1 else f"The best of {models} models"
    return Frame(
        plots,
        f"Every model here tosses a coin. {winner} scores {percent(on_test[best])} on the test "
        f"set, and {percent(on_fresh[best])} on fresh compounds.",
        [
            Stat("Winner on the test set", percent(on_test[best], 1), subset="test"),
            Stat("Winner on fresh data", percent(on_fresh[best], 1)),
        ],
    )


def selection(features: int, seed: int) -> Frame:
    result = leaks.select_from_noise(features, seed)
    ways = {"Chosen before splitting": result.before, "Chosen inside each fold": result.inside}
    scores = {way: r2(result.measured, predicted) for way, predicted in ways.items()}
    before, inside = (number(score, 2) for score in scores.values())
    return Frame(
        [
            titled(parity(result.measured, p, "noise", span=(-3.5, 3.5)), way)
            for way, p in ways.items()
        ],
        f"There is nothing to learn here. Keeping {leaks.KEPT} of {features:,} random descriptors "
        f"gives a cross-validated R² of {before} if they are chosen first, and {inside} if each "
        "fold chooses its own.",
        [Stat(way, number(score), "R²") for way, score in scores.items()],
    )


def duplicates(data: Data, share: float) -> Frame:
    honest, leaky, copied = leaks.with_copies(data.sample, share)
    sample = data.sample
    plot = parity(
        leaky.measured,
        leaky.predicted,
        sample.target.label,
        molecules=data.molecules(leaky.positions),
        span=padded(sample.values),
    )
    return Frame(
        [plot],
        f"With copies of {copied} of the {counted(len(leaky.positions), 'test molecule')} in "
        f"training, the RMSE reads {number(leaky.rmse)}. On new molecules it is still "
        f"{number(honest.rmse)}.",
        [
            Stat("Reported RMSE", number(leaky.rmse), subset="test"),
            Stat("Honest RMSE", number(honest.rmse), "without the copies"),
        ],
    )


def scrambling(data: Data, runs: int, seed: int) -> Frame:
    real, scrambled = leaks.scrambled_scores(data.sample, runs, seed)
    scrambled = scrambled[np.isfinite(scrambled)]
    at = max(-0.5, float(np.nan_to_num(real)))
    plot = histogram(
        {"Scrambled": scrambled.clip(-0.5, 1)},
        "Test R²",
        counted="Shuffles",
        bins=60,
        span=(-0.5, 1),
    )
    plot["layout"] |= {
        "shapes": [rule(x=at, color=ROSE, width=3, dash="solid")],
        "annotations": [note("Real values", at, 1, yref="paper", yanchor="bottom")],
    }
    return Frame(
        [plot],
        f"Of {runs} models fitted to shuffled values, {int((scrambled >= real).sum())} did as well "
        "as the model fitted to the real ones.",
        [
            Stat("Real R²", number(real), subset="test"),
            Stat("Best scrambled R²", number(scrambled.max(initial=-np.inf))),
        ],
    )


LESSON = Lesson(
    __file__,
    slug="leakage",
    title="Leakage",
    question="How does a model that knows nothing get a good test score?",
    goal="spot the ways in which test data slips into a model",
    views=[
        View(
            MAIN,
            best_of_many,
            plots=["Each model's accuracy on the test set", "The same on fresh compounds"],
            controls=[
                Ladder(
                    "models",
                    "Models tried",
                    (1, 2, 5, 10, 20, 50, 100, 200, leaks.MOST_MODELS),
                    default=50,
                ),
                Ladder("tested", "Test compounds", (10, 20, 30, 50, 100, 200, 500), default=30),
                Seed(default=7),
            ],
            presets=[
                Preset("One honest try", models=1),
                Preset("Try everything", models=500, tested=20),
                Preset("A large test set", models=500, tested=500),
            ],
        ),
        View(
            "selection",
            selection,
            plots=["Predictions with descriptors chosen first", "The same, chosen in each fold"],
            controls=[
                Ladder(
                    "features",
                    "Descriptors to choose from",
                    (8, 20, 50, 100, 200, 500, 1000, 2000),
                    default=1000,
                ),
                Seed(default=45),
            ],
        ),
        View(
            "duplicates",
            duplicates,
            needs=Needs(),
            plots=["Predicted against measured, with some test molecules copied into training"],
            controls=[Slider("share", "Test molecules copied", 0, 1, 0.05, "{:.0%}", default=0.4)],
        ),
        View(
            "scrambling",
            scrambling,
            needs=Needs(),
            plots=["Scores with shuffled values, and the real score"],
            controls=[Ladder("runs", "Shuffles", (10, 20, 50, 100), default=50), Seed(default=1)],
        ),
    ],
)
