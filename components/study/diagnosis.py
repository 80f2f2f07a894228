"""Would more data help, is the model too simple or too flexible, and what does it lean on?"""

from math import isfinite

from components.figures.distribution import histogram
from components.figures.scores import intervals, score_curve
from components.figures.style import INK, note, padded, rule
from components.panels import Group, Heading, Panel, Text
from components.plots import Plot
from components.study.common import main_metric
from core.scoring.intervals import Estimate
from core.scoring.metrics import METRICS, Metric
from core.study.record import Curve, Diagnosis, Scrambling, Study
from core.study.wording import model_phrase, number, ranged, split_phrase

_MOST_FEATURES = 12


def diagnosis(study: Study, found: Diagnosis) -> list[Panel | None]:
    metric = METRICS[main_metric(study)]
    parts = [
        _learning(found.learning, metric) if found.learning else None,
        _complexity(found.complexity, metric) if found.complexity else None,
        _importance(found.importance, metric) if found.importance else None,
        _scrambling(found.scrambling, metric) if found.scrambling else None,
    ]
    where = f"{model_phrase(found.model)}, on one repeat of {split_phrase(study.headline.name)}"
    return [Text(f"For {where}. Whiskers are 95% intervals."), Group("columns wide", parts)]


def _part(title: str, words: str, plot: Plot) -> Group:
    return Group("keep-together", [Heading(title), Text(words), plot])


def _curve(curve: Curve, metric: Metric, label: str) -> Plot:
    figure = score_curve(curve.settings, curve.scores, curve.label, f"Held-out {metric.label}")
    return Plot(figure, label, 18)


def _learning(curve: Curve, metric: Metric) -> Group:
    gain, words = curve.last_gain, "There are too few molecules to tell."
    if gain and isfinite(gain.low):
        answer = "Probably" if gain.low > 0 else "Not clearly"
        words = f"{answer}: the last doubling of the data gained {ranged(gain)} in {metric.label}."
    return _part("Would more data help?", words, _curve(curve, metric, "Learning curve"))


def _complexity(curve: Curve, metric: Metric) -> Group:
    sign = 1 if metric.higher_is_better else -1
    defined = [step for step, score in enumerate(curve.scores) if isfinite(score.mean)]
    words = f"The model grows more flexible to the right ({curve.molecules:,} molecules)."
    if defined:
        best = max(defined, key=lambda step: sign * curve.scores[step].mean)
        words += f" It does best at {curve.settings[best]:,g}"
        is_last = best == len(curve.scores) - 1
        words += ", so it is not overfitting." if is_last else "; any loss beyond is overfitting."
    return _part("Too simple, or too flexible?", words, _curve(curve, metric, "Complexity curve"))


def _importance(losses: dict[str, Estimate], metric: Metric) -> Group:
    names = list(losses)[:_MOST_FEATURES]
    series = {"": [losses[name] for name in names]}
    figure = intervals(names, series, f"Loss in {metric.label}", shapes=[rule(x=0)])
    words = (
        "How much the score suffers when these features are shuffled among held-out molecules. "
        "It shows what the model uses, not what causes the property."
    )
    return _part("What does it lean on?", words, Plot(figure, "Importance of features", 20))


def _scrambling(chance: Scrambling, metric: Metric) -> Group:
    span = padded(chance.scrambled, [chance.real], margin=0.12)
    figure = histogram({"Scrambled": chance.scrambled}, metric.label, counted="Runs", span=span)
    if isfinite(chance.real):
        figure["layout"]["shapes"] = [rule(x=chance.real, color=INK, dash="solid", width=3)]
        figure["layout"]["annotations"] = [
            note("Real labels", chance.real, 1, yref="paper", yanchor="bottom")
        ]
    words = (
        f"The whole fit was repeated {len(chance.scrambled)} times on shuffled labels "
        f"({chance.molecules:,} molecules). Real labels give {metric.label} {number(chance.real)}; "
        f"p = {number(chance.p, 3)}, and this many runs cannot give less than "
        f"{1 / (1 + len(chance.scrambled)):.3f}."
    )
    return _part("Could it be chance?", words, Plot(figure, "Scores on scrambled labels", 20))
