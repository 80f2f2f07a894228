"""Values, units, bounds and classes."""

import pytest

from tests.studying import SERIES, TREND, csv, dataset_of, noise, prepared


def values(dataset):
    return dict(zip(dataset.smiles, dataset.values.tolist(), strict=True))


def test_a_european_spreadsheet():
    dataset = dataset_of("smiles;IC50 (µM)\nCCO;1,5\nCCN;2,25".encode("cp1252"))
    assert values(dataset) == {"CCO": 1.5, "CCN": 2.25}
    assert dataset.target.unit == "µM"


def test_a_bound_is_never_a_value():
    dataset = dataset_of("smiles,IC50\nCCO,>10\nCCN,\nCCC,3.2\nCCCl,<0.1")
    codes = {note.line: note.code for note in dataset.account.dropped}
    assert values(dataset) == {"CCC": 3.2}
    assert dataset.account.bounds_left_out == 2
    assert codes[2] == codes[5] != codes[3]


def test_a_bound_that_decides_the_class_is_used():
    table = "smiles,pIC50\nCCO,<5\nCCN,>8\nCCC,6.5\nCCCl,<7\nCCBr,5.5"
    assert values(dataset_of(table, threshold=6)) == {"CCO": 0, "CCN": 1, "CCC": 1, "CCBr": 0}


def test_wide_concentrations_become_pic50_reversibly():
    table = "smiles,IC50 (nM)\nCCO,1\nCCN,100\nCCC,10000"
    assert values(dataset_of(table)) == pytest.approx({"CCO": 9, "CCN": 7, "CCC": 5})
    assert values(dataset_of(table, scale="raw")) == {"CCO": 1, "CCN": 100, "CCC": 10000}


def test_a_unit_column_is_converted():
    table = "smiles,IC50,units\nCCO,1,nM\nCCN,1,uM\nCCC,1,mM\nCCCl,10,µM"
    assert values(dataset_of(table)) == pytest.approx({"CCO": 9, "CCN": 6, "CCC": 3, "CCCl": 5})


CHEMBL = """\
"Molecule ChEMBL ID";"Smiles";"Standard Type";"Standard Relation";"Standard Value";\
"Standard Units";"Comment";"Data Validity Comment";"Potential Duplicate"
"CHEMBL1";"CCO";"Ki";"'='";"10";"nM";"";"";"0"
"CHEMBL2";"CCN";"Ki";"'>'";"10000";"nM";"";"";"0"
"CHEMBL3";"CCC";"Ki";"";"";"";"Not Active";"";"0"
"CHEMBL4";"CCCl";"Ki";"'='";"5";"nM";"";"Outside typical range";"0"
"CHEMBL5";"CCBr";"Ki";"'='";"10000";"nM";"";"";"0"
"CHEMBL6";"CCI";"Ki";"'='";"1";"nM";"";"";"1"
"""


def test_a_chembl_export_is_read_with_its_relations_comments_and_flags():
    regression = dataset_of(CHEMBL)
    assert values(regression) == pytest.approx({"CCO": 8, "CCBr": 5})
    assert regression.account.bounds_left_out == 2
    assert values(dataset_of(CHEMBL, threshold=6)) == {"CCO": 1, "CCN": 0, "CCC": 0, "CCBr": 0}
    assert len(dataset_of(CHEMBL, keep_flagged=True)) == 4


def test_mixed_endpoints_are_never_pooled():
    mixed = CHEMBL + '"CHEMBL7";"CCF";"Inhibition";"\'=\'";"55";"%";"";"";"0"\n'
    asked = prepared(mixed)
    assert asked.dataset is None
    assert asked.question is not None
    assert len(dataset_of(mixed, where=(("Standard Type", "Ki"),))) == 2


def test_a_bindingdb_export():
    rows = ["CCO\tA\t 10\t", "CCN\tB\t>10000\t", "CCC\tC\t 10000\t", "CCCl\tD\t\t5"]
    header = "Ligand SMILES\tBindingDB Ligand Name\tKi (nM)\tIC50 (nM)"
    dataset = dataset_of("\n".join([header, *rows]), target="Ki (nM)")
    assert values(dataset) == pytest.approx({"CCO": 8, "CCC": 5})


def test_a_pubchem_export_loses_its_metadata_rows_and_inconclusives():
    table = (
        "PUBCHEM_RESULT_TAG,PUBCHEM_SID,PUBCHEM_EXT_DATASOURCE_SMILES,PUBCHEM_ACTIVITY_OUTCOME\n"
        "RESULT_TYPE,,,\nRESULT_DESCR,,,\n"
        "1,11,CCO,Active\n2,12,CCN,Inactive\n3,13,CCC,Inconclusive\n"
    )
    assert values(dataset_of(table)) == {"CCO": 1, "CCN": 0}


@pytest.mark.parametrize(
    ("yes", "no"), [("1", "0"), ("TRUE", "false"), ("Yes", "NO"), ("Active", "inactive")]
)
def test_the_usual_class_labels(yes, no):
    dataset = dataset_of(f"smiles,outcome\nCCO,{yes}\nCCN,{no}\nCCC,{no}")
    assert dataset.target.task == "classification"
    assert values(dataset) == {"CCO": 1, "CCN": 0, "CCC": 0}


def test_other_labels_need_a_choice():
    table = "smiles,taste\nCCO,sweet\nCCN,bitter\nCCC,bitter"
    assert prepared(table, target="taste").question is not None
    assert values(dataset_of(table, target="taste", positive="sweet"))["CCO"] == 1


def test_signs_separators_and_missing_marks():
    table = 'smiles,mass\nCCO,−1.5\nCCN,"1,234.5"\nCCC,n/a\nCCCl,ND\nCCBr, 2e3 '
    assert values(dataset_of(table)) == {"CCO": -1.5, "CCN": 1234.5, "CCBr": 2000}


def test_an_ambiguous_comma_or_date_is_asked_about():
    commas = "smiles\tmass\nCCO\t1,234\nCCN\t2,500"
    assert prepared(commas).question is not None
    assert values(dataset_of(commas, decimal="comma"))["CCO"] == 1.234
    assert values(dataset_of(commas, decimal="point"))["CCO"] == 1234
    dates = "smiles,y,date\nCCO,1.5,01/07/2020\nCCN,2.5,02/03/2021"
    assert prepared(dates).question is not None
    assert dataset_of(dates, date_order="day-first").dates.min() == pytest.approx(2020.5, abs=0.01)


def test_ids_row_numbers_and_predictions_are_not_targets():
    count = len(SERIES)
    table = csv(
        num=range(1, count + 1),
        compound_id=range(90210, 90210 + 3 * count, 3),
        smiles=SERIES,
        predicted=(TREND + noise(seed=1)).round(2),
        solubility=(TREND + noise()).round(2),
    )
    assert dataset_of(table).target.column == "solubility"


def test_several_plausible_targets_are_asked_about():
    asked = prepared(csv(smiles=SERIES, logD=noise().round(2), logS=noise(seed=1).round(2)))
    assert asked.dataset is None
    assert asked.question is not None


@pytest.mark.parametrize(
    ("table", "needed"),
    [
        (csv(smiles=SERIES[:5], y=TREND[:5] + 0.1), "at least 10"),
        (csv(smiles=SERIES, logS=[2.5] * len(SERIES)), "values that differ"),
        ("name,logS\naspirin,-1.7\ncaffeine,-0.9\nurea,0.96", "SMILES"),
    ],
)
def test_too_little_to_evaluate_says_what_is_needed(table, needed):
    result = prepared(table)
    assert needed in result.problem + result.shortfall
