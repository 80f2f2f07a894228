"""Read tables and run studies in this process."""

from functools import cache
from itertools import product

import numpy as np

from app.examples import example_file
from app.jobs.codec import encode
from app.jobs.graph import digest
from core.data.options import DataOptions, File, Limits
from core.data.prepare import prepare
from core.features.inputs import compute_inputs
from core.study.plan import run_study
from core.study.settings import StudySettings
from core.tasks import Urgency, result_of, run_here

CORES = [
    "c1ccccc1",
    "c1ccncc1",
    "C1CCCCC1",
    "c1ccsc1",
    "C1CCOC1",
    "C1CCNCC1",
    "c1ccoc1",
    "C1CC1",
    "c1ccc2ccccc2c1",
    "c1cncnc1",
    "C1CCCC1",
    "c1ccc2[nH]ccc2c1",
]
ENDS = ["O", "Cl", "N", "F"]
LENGTHS = [1, 2, 4, 7]
SERIES = [f"{end}{'C' * length}{core}" for core, length, end in product(CORES, LENGTHS, ENDS)]
# Smooth in structure, so that a model can learn it.
TREND = np.array(
    [0.5 * length + ENDS.index(end) % 2 for _, length, end in product(CORES, LENGTHS, ENDS)]
)


_RESULTS = {}


def run_once(flow):
    """Like `run_here`, but a task that has run before is not run again, as on the site."""

    def call(function, *arguments):
        key = function, digest(encode(arguments))
        if key not in _RESULTS:
            _RESULTS[key] = function(*arguments)
        return _RESULTS[key]

    return run_here(flow, call)


def noise(size=None, seed=0):
    return np.random.default_rng(seed).normal(size=size or len(SERIES))


def csv(**columns):
    rows = zip(*columns.values(), strict=True)
    return "\n".join([",".join(columns), *(",".join(map(str, row)) for row in rows)])


def series(**columns):
    """192 molecules on 12 scaffolds, with a learnable value unless `logS` is given."""
    return csv(**{"smiles": SERIES, "logS": (TREND + 0.3 * noise()).round(3)} | columns)


def as_file(content, name="table.csv"):
    return File(name, content.encode() if isinstance(content, str) else content)


def prepared(content, name="table.csv", limits=None, second=None, **options):
    second = second and as_file(second, "predictions.csv")
    file = as_file(content, name)
    return run_here(prepare(file, DataOptions(**options), limits or Limits(), second))


def dataset_of(content, *more, **options):
    result = prepared(content, *more, **options)
    assert result.dataset is not None, result.problem
    account = result.dataset.account
    assert account.rows == len(result.dataset.rows.lines) + len(account.dropped)
    return result.dataset


@cache
def example(name):
    return run_here(prepare(example_file(name), DataOptions(), Limits(), None)).dataset


def inputs_of(dataset):
    def flow():
        return (yield from result_of((yield from compute_inputs(dataset, Urgency.WAITING)), ""))

    return run_once(flow())


def study_of(dataset, **settings):
    quick = {"splits": ("random",), "models": ("linear",), "repeats": 1, "test_fraction": 0}
    return run_once(run_study(dataset, StudySettings(**quick | settings)))
