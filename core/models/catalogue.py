"""The models, cheapest first."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

lazy from core.models import baseline, gaussian_process, linear, neighbours, trees
lazy from core.models.problem import Fit, Problem, Trial

type Fitter = Callable[[Problem, Sequence[Trial]], list[Fit]]


@dataclass(frozen=True)
class Complexity:
    """The setting that most decides how closely a model follows its training data."""

    label: str
    values: tuple[float, ...]  # from the simplest model to the most flexible


@dataclass(frozen=True)
class ModelKind:
    label: str
    about: str  # a noun phrase for a methods paragraph; "[a|b]" is for regression or classes
    fit: Fitter
    seconds: Callable[[int], float]  # rough cost of one fold, by number of molecules
    complexity: Complexity | None = None
    is_cheap: bool = False  # runs first, on every split
    shares_work: bool = False  # many folds together cost much less than each alone

    def described(self, task: str) -> str:
        return re.sub(r"\[(.*?)\|(.*?)\]", r"\1" if task == "regression" else r"\2", self.about)


def _one_by_one(fit: Callable[[Problem, Trial], Fit]) -> Fitter:
    return lambda problem, trials: [fit(problem, trial) for trial in trials]


MODELS = {
    "baseline": ModelKind(
        "Baseline",
        "a baseline (the [training mean|class prior])",
        _one_by_one(lambda problem, trial: baseline.fit(problem, trial)),
        lambda n: 0.001 + n * 2e-7,
        is_cheap=True,
    ),
    "linear": ModelKind(
        "Linear model",
        "a linear model ([ridge|logistic] regression, penalty chosen by leave-one-out error)",
        _one_by_one(lambda problem, trial: linear.fit(problem, trial)),
        lambda n: 0.005 + n * 2e-5,
        Complexity("Penalty", (1e5, 1e4, 1e3, 100, 10, 1, 0.1)),
        is_cheap=True,
    ),
    "knn": ModelKind(
        "Nearest neighbours",
        "the similarity-weighted mean of the 5 nearest neighbours",
        _one_by_one(lambda problem, trial: neighbours.fit(problem, trial)),
        lambda n: n * 8e-6,
        Complexity("Neighbours", (50, 25, 12, 5, 3, 2, 1)),
        is_cheap=True,
    ),
    "gp": ModelKind(
        "Gaussian process",
        "a Gaussian process (fixed kernel, noise level chosen by leave-one-out error)",
        lambda problem, trials: gaussian_process.fit_all(problem, trials),
        lambda n: min(0.005 + (n / 4500) ** 2.5, 2 + n * 3e-4),
        Complexity("Assumed noise", (16, 4, 1, 0.25, 0.063, 0.016, 0.001)),
        shares_work=True,
    ),
    "forest": ModelKind(
        "Random forest",
        "a random forest ([32|64] trees)",
        _one_by_one(lambda problem, trial: trees.fit_forest(problem, trial)),
        lambda n: 0.01 + n * 1.2e-4,
        Complexity("Tree depth", (1, 2, 4, 6, 9, 14, 30)),
    ),
    "boosting": ModelKind(
        "Gradient boosting",
        "histogram gradient boosting (80 rounds)",
        _one_by_one(lambda problem, trial: trees.fit_boosting(problem, trial)),
        lambda n: 0.08 + n * 1e-4,
        Complexity("Boosting rounds", (3, 6, 12, 24, 48, 96, 240)),
    ),
}
