"""Structures: what is kept, what is changed, and what is dropped with which reason."""

import pytest

from core.data.options import Limits
from tests.studying import dataset_of


def values(dataset):
    return dict(zip(dataset.smiles, dataset.values.tolist(), strict=True))


def dropped(dataset):
    return {note.line: note.reason.lower() for note in dataset.account.dropped}


def test_a_bad_row_is_listed_and_shifts_no_label():
    dataset = dataset_of("CCO,1\nC1CC,2\nCCN,3")
    assert values(dataset) == {"CCO": 1, "CCN": 3}
    assert "unclosed ring" in dropped(dataset)[2]


def test_each_kind_of_bad_structure_has_its_own_reason():
    dataset = dataset_of("smiles,y\nCCO,1.5\n,2\nCN(C)(C)C,3\n*CC*,4\nCC O,5\nCCN,6\nCCC,7")
    reasons = dropped(dataset)
    assert set(reasons) == {3, 4, 5, 6}
    assert len(set(reasons.values())) == 4
    assert "valence" in reasons[4]
    assert "CC" not in dataset.smiles


def test_two_spellings_are_one_molecule_that_remembers_both_lines():
    dataset = dataset_of("smiles,y\nCCO,1.0\nOCC,2.0")
    assert values(dataset) == {"CCO": 1.5}
    assert dataset.rows.lines == (2, 3)


def test_replicates_take_the_median_and_the_earliest_date():
    dataset = dataset_of("smiles,y,year\nCCO,1,2015\nOCC,2,2011\nC(O)C,9,2019\nCCN,4,2012")
    ethanol = dataset.smiles.index("CCO")
    assert (dataset.values[ethanol], int(dataset.dates[ethanol])) == (2, 2011)
    assert dataset.account.noise == pytest.approx(19**0.5)


def test_tied_classes_are_dropped_and_a_majority_wins():
    rows = "CCO,active\nOCC,inactive\nCCN,active\nNCC,active\nC(N)C,inactive\nCCC,inactive"
    dataset = dataset_of(f"smiles,outcome\n{rows}")
    assert values(dataset) == {"CCN": 1, "CCC": 0}
    assert set(dropped(dataset)) == {2, 3}


def test_stereoisomers_stay_apart():
    assert len(dataset_of("smiles,y\nC[C@H](N)C(=O)O,1.1\nC[C@@H](N)C(=O)O,2.2")) == 2


@pytest.mark.parametrize(
    ("written", "parent"),
    [
        ("CN(C)C(=N)NC(=N)N.OC(=O)CC(O)(CC(=O)O)C(=O)O", "CN(C)C(=N)NC(=N)N"),
        ("CC(=O)Oc1ccccc1C(=O)[O-].[Na+]", "CC(=O)Oc1ccccc1C(=O)O"),
        ("C[NH2+]Cc1ccccc1.[Cl-].O", "CNCc1ccccc1"),
        ("C[N+](C)(C)Cc1ccccc1.[Br-]", "C[N+](C)(C)Cc1ccccc1"),
        ("InChI=1S/C2H6O/c1-2-3/h3H,2H2,1H3", "CCO"),
    ],
)
def test_a_salt_or_solvate_becomes_its_parent(written, parent):
    assert values(dataset_of(f'smiles,y\n"{written}",1.5\nCCCC,2.5'))[parent] == 1.5


def test_standardising_can_be_switched_off():
    dataset = dataset_of("smiles,y\nCNCc1ccccc1.Cl,1.5\nCCCC,2.5", standardise=False)
    assert "CNCc1ccccc1.Cl" in dataset.smiles


def test_a_true_mixture_is_not_turned_into_one_of_its_parts():
    dataset = dataset_of("smiles,y\nCc1ccccc1CCN.Clc1ccccc1CCO,1.5\nCCCC,2.5\nCCCO,3.5")
    assert not {"Cc1ccccc1CCN", "OCCc1ccccc1Cl"} & set(dataset.smiles)


def test_a_quoted_cxsmiles_is_one_molecule():
    dataset = dataset_of('smiles,y\n"C[C@H](O)[C@H](C)N |&1:1,3|",2.0')
    assert dataset.values.tolist() == [2.0]


def test_a_molecule_past_the_size_limit_costs_only_its_row():
    dataset = dataset_of(f"smiles,y\n{'C' * 30},1.5\nCCO,2.5", limits=Limits(heavy_atoms=20))
    assert values(dataset) == {"CCO": 2.5}
    assert "20" in dropped(dataset)[2]
