"""What each split holds out."""

from functools import cache

import numpy as np
import pytest
from rdkit import Chem, DataStructs
from rdkit.Chem import rdFingerprintGenerator
from rdkit.Chem.Scaffolds.MurckoScaffold import MurckoScaffoldSmiles
from rdkit.ML.Cluster import Butina
from sklearn.model_selection import train_test_split

from core.features.similarity import Tanimoto
from core.splits.clusters import butina
from core.splits.folds import holdout
from tests.studying import (
    SERIES,
    TREND,
    csv,
    dataset_of,
    example,
    inputs_of,
    noise,
    series,
    study_of,
)

COUNT = len(SERIES)


@cache
def every_split():
    table = series(
        year=[2000 + n % 13 for n in range(COUNT)], paper=[f"P{n % 17}" for n in range(COUNT)]
    )
    dataset = dataset_of(table, group="paper")
    return study_of(dataset, splits=(), models=("baseline",), repeats=3, test_fraction=0.2)


def folds_of(split):
    return [fold for repeat in range(split.repeats) for fold in split.folds(repeat)]


def test_no_group_spans_a_split_and_no_fold_holds_a_sealed_molecule():
    study = every_split()
    assert {s.name for s in study.splits} == {"random", "scaffold", "cluster", "temporal", "group"}
    for split in study.splits:
        for fold in folds_of(split):
            assert not set(split.groups[fold.train]) & set(split.groups[fold.test])
            assert not study.sealed[[*fold.train, *fold.test]].any()


def test_scaffolds_papers_and_years_are_kept_apart():
    study = every_split()
    scaffolds = np.array([MurckoScaffoldSmiles(smiles) for smiles in study.dataset.smiles])
    assert not set(scaffolds[study.sealed]) & set(scaffolds[~study.sealed])
    for name, labels in [("scaffold", scaffolds), ("group", np.array(study.dataset.groups))]:
        for fold in folds_of(study.split(name)):
            assert not set(labels[fold.train]) & set(labels[fold.test])
    for fold in folds_of(study.split("temporal")):
        assert study.dataset.dates[fold.train].max() < study.dataset.dates[fold.test].min()


def test_a_column_of_the_users_decides_the_test_set():
    labels = ["test" if n % 4 == 0 else "train" for n in range(COUNT)]
    study = study_of(dataset_of(series(part=labels), split_column="part"), splits=())
    [fold] = study.headline.folds(0)
    assert {study.dataset.smiles[i] for i in fold.test} == set(map(Chem.CanonSmiles, SERIES[::4]))


def test_holdout_is_scikit_learns():
    train, test = train_test_split(np.arange(101), test_size=0.2, random_state=7)
    fold = holdout(101, 0.2, 7)
    assert (fold.train.tolist(), fold.test.tolist()) == (train.tolist(), test.tolist())


def test_similarity_and_butina_agree_with_rdkit():
    dataset = example("esol")
    tanimoto, members = Tanimoto(inputs_of(dataset).molecular.ecfp), np.arange(0, 1100, 2)
    generator = rdFingerprintGenerator.GetMorganGenerator(radius=2)
    prints = [
        generator.GetSparseCountFingerprint(Chem.MolFromSmiles(dataset.skeletons[i]))
        for i in members
    ]
    expected = np.array([DataStructs.BulkTanimotoSimilarity(each, prints) for each in prints])
    np.testing.assert_allclose(tanimoto.against(members)(members), expected, atol=1e-6)

    clusters = Butina.ClusterData(1 - expected, len(prints), 0.65, isDistData=True)
    found = butina(tanimoto, members)
    assert {frozenset(np.flatnonzero(found == each).tolist()) for each in set(found)} == set(
        map(frozenset, clusters)
    )


@pytest.mark.parametrize(
    "smiles",
    [
        [f"{end}{'C' * length}" for end in ("O", "N", "Cl", "OC(=O)") for length in range(1, 11)],
        [
            f"{end}{'C' * length}c1ccccc1"
            for end in ("O", "N", "Cl", "F")
            for length in range(1, 11)
        ],
    ],
    ids=["no rings", "one scaffold"],
)
def test_a_scaffold_split_follows_its_rule_or_says_why_not(smiles):
    study = study_of(dataset_of(csv(smiles=smiles, logS=noise(40).round(2))), splits=())
    split = study.split("scaffold")
    reasons = [each.reason for each in study.skipped if each.name == "scaffold"]
    assert "cluster" in split.note if split else reasons[0]
    assert np.isfinite(study.score(study.headline.name, "linear", "rmse").mean)


def test_auc_is_said_to_be_undefined_where_a_fold_has_one_class():
    smiles = [SERIES[16 * (n // 4) + n % 4] for n in range(20)]
    dataset = dataset_of(csv(smiles=smiles, active=[1, 1] + [0] * 18))
    score = study_of(dataset, splits=("scaffold",)).score("scaffold", "linear", "roc_auc")
    assert "undefined" in score.note.lower()


def test_odd_molecules_are_evaluated_without_overflow():
    table = csv(smiles=[*SERIES[:40], "C[Se]C", "C" * 200], logS=[*TREND[:40], 1.1, 2.2])
    study = study_of(dataset_of(table), models=())
    assert len(study.runs) == 6
    assert all((np.abs(run.predictions.values) < 50).all() for run in study.runs)
