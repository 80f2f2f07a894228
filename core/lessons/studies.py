"""Evaluate's own study, cut down to a size that a lesson can wait for."""

from dataclasses import dataclass, replace

lazy import numpy as np
lazy from sklearn.manifold import TSNE

from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.options import DataOptions, File, Limits
from core.errors import InputError
from core.features.inputs import Inputs, compute_inputs
from core.features.similarity import Tanimoto
from core.seeds import at_most
from core.study.plan import run_study
from core.study.predict import Forecast, predict
from core.study.record import Study
from core.study.settings import StudySettings
from core.study.subset import without
from core.tasks import Flow, Task, Urgency, result_of

MOST_MOLECULES = 2000
MODEL = "gp"
SPLIT_NAMES = ("random", "scaffold", "cluster", "temporal")

EVERY_SPLIT = StudySettings(splits=SPLIT_NAMES, models=(MODEL,), repeats=1, test_fraction=0)
BY_K_MEANS = replace(EVERY_SPLIT, splits=("random", "cluster"), clustering="kmeans")
EVERY_MODEL = StudySettings(splits=("random",), repeats=2, test_fraction=0)


def thinned(dataset: Dataset) -> Dataset:
    """Described by structure, whatever the upload's settings. Each class keeps its share."""
    by_value = np.argsort(dataset.values, kind="stable")
    removed = np.ones(len(dataset), bool)
    if dataset.target.task == "regression" or len(dataset) <= MOST_MOLECULES:
        removed[at_most(MOST_MOLECULES, len(dataset))] = False
    else:
        removed[by_value[np.linspace(0, len(dataset) - 1, MOST_MOLECULES, dtype=int)]] = False
    return replace(without(dataset, removed), feature_names=())


def small_study(dataset: Dataset, settings: StudySettings) -> Flow[Study]:
    return (yield from run_study(thinned(dataset), settings))


def chemical_map(dataset: Dataset) -> Flow[Floats]:
    """Two coordinates for each molecule of `small_study`."""
    inputs = yield from compute_inputs(thinned(dataset), Urgency.WAITING)
    return (yield from result_of(Task(lay_out, (inputs,), cost=4), "Drawing the map"))


def lay_out(inputs: Inputs) -> Floats:
    everyone = np.arange(len(inputs))
    distances = 1 - Tanimoto(inputs.molecular.ecfp).against(everyone)(everyone)
    embedding = TSNE(
        perplexity=min(20, len(inputs) / 4),
        metric="precomputed",
        init="random",
        max_iter=400,
        angle=0.8,
        random_state=0,
    )
    places: Floats = embedding.fit_transform(distances)
    return places


@dataclass(frozen=True)
class Answer:
    forecast: Forecast | None
    problem: str = ""


def answer_for(dataset: Dataset, smiles: str) -> Flow[Answer]:
    """The prediction and the domain's verdict for one typed structure."""
    study = yield from small_study(dataset, EVERY_SPLIT)
    quoted = smiles.replace('"', "'")
    file = File("query.csv", f'smiles,id\n"{quoted}",query\n'.encode())
    try:
        forecast = yield from predict(study, file, DataOptions(structure="smiles"), Limits(), MODEL)
    except InputError as error:
        return Answer(None, str(error))
    return Answer(forecast) if forecast.is_placed[0] else Answer(None, forecast.reasons[0])
