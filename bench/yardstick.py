"""The default study as a competent person would write it in a notebook, on all cores.

python -m bench.yardstick FILE SMILES_COLUMN TARGET_COLUMN REPEATS [FOLDS] [SPLIT] [MODEL]

Prints the mean RMSE for each split and model, as JSON. It imports nothing from Heldout.
"""

import json
import sys
import warnings
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from numpy.typing import NDArray
from rdkit import Chem, DataStructs
from rdkit.Chem import Descriptors, rdFingerprintGenerator
from rdkit.Chem.Scaffolds.MurckoScaffold import MurckoScaffoldSmiles
from rdkit.ML.Cluster import Butina
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Matern
from sklearn.linear_model import RidgeCV
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import GroupKFold
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

Array = NDArray[Any]  # not a `type` statement, which joblib cannot send to its workers


def describe(smiles: str) -> list[float]:
    return list(Descriptors.CalcMolDescriptors(Chem.MolFromSmiles(smiles)).values())


def groups_by_split(smiles: list[str], prints: list[Any]) -> dict[str, Array]:
    distances = np.concatenate(
        [DataStructs.BulkTanimotoSimilarity(p, prints[:i], True) for i, p in enumerate(prints)]
    )
    clusters = np.empty(len(smiles), int)
    for number, members in enumerate(Butina.ClusterData(distances, len(smiles), 0.65, True)):
        clusters[list(members)] = number
    scaffolds = [
        MurckoScaffoldSmiles(each) or f"ring-free {cluster}"
        for each, cluster in zip(smiles, clusters, strict=True)
    ]
    return {"scaffold": np.array(scaffolds), "random": np.arange(len(smiles)), "cluster": clusters}


def models_for(width: int) -> dict[str, Any]:
    process = GaussianProcessRegressor(
        Matern(2 * width**0.5), alpha=0.02, optimizer=None, normalize_y=True
    )
    return {
        "baseline": DummyRegressor(),
        "linear": make_pipeline(StandardScaler(), RidgeCV(np.logspace(-2, 4, 13))),
        "knn": KNeighborsRegressor(metric="jaccard"),
        "forest": RandomForestRegressor(max_features="sqrt", random_state=0),
        "boosting": HistGradientBoostingRegressor(random_state=0),
        "gp": make_pipeline(StandardScaler(), process),
    }


def error_of(model: Any, table: Array, values: Array, train: Array, test: Array) -> float:
    warnings.simplefilter("ignore")
    predicted = model.fit(table[train], values[train]).predict(table[test])
    return float(root_mean_squared_error(values[test], predicted))


def main(
    file: str, column: str, target: str, repeats: str, folds: str = "5", *only: str
) -> dict[str, dict[str, float]]:
    rows = pd.read_csv(file).dropna(subset=[column, target])
    smiles, values = rows[column].str.strip().tolist(), rows[target].to_numpy()
    parallel = Parallel(n_jobs=-1)
    descriptors = np.arcsinh(np.nan_to_num(np.array(parallel(map(delayed(describe), smiles)))))
    generator = rdFingerprintGenerator.GetMorganGenerator(radius=2, fpSize=2048)
    prints = [generator.GetFingerprint(Chem.MolFromSmiles(each)) for each in smiles]
    bits = np.array(prints, bool)

    scores: dict[str, dict[str, float]] = {}
    for split, groups in groups_by_split(smiles, prints).items():
        parts = [
            part
            for seed in range(int(repeats))
            for part in GroupKFold(int(folds), shuffle=True, random_state=seed).split(
                values, groups=groups
            )
        ]
        for name, model in models_for(descriptors.shape[1]).items():
            if not only or only == (split, name):
                table = bits if name == "knn" else descriptors
                errors = parallel(delayed(error_of)(model, table, values, *p) for p in parts)
                scores.setdefault(split, {})[name] = float(np.mean(errors))
    return scores


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
