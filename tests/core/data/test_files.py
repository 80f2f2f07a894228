"""The same table, however it was saved."""

import gzip
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from rdkit import Chem

from core.data.options import DataOptions, Limits
from core.data.queries import read_queries
from core.errors import InputError
from core.tasks import run_here
from tests.studying import as_file, dataset_of, prepared

TABLE = {"CCO": 1.5, "Oc1ccccc1": -0.25, "CCN": 3.0, "CC(=O)O": 12.75}


def text(separator=",", end="\n", header=("smiles", "logS")):
    rows = [header, *TABLE.items()] if header else TABLE.items()
    return end.join(separator.join(map(str, row)) for row in rows)


def workbook(*sheets):
    content, book = BytesIO(), Workbook(write_only=True)
    for sheet in map(book.create_sheet, sheets):
        for row in [("smiles", "logS"), *TABLE.items()]:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def sdf():
    return "".join(
        f"{Chem.MolToMolBlock(Chem.MolFromSmiles(smiles))}>  <logS>\n{value}\n\n$$$$\n"
        for smiles, value in TABLE.items()
    )


FORMS = {
    "plain.csv": text(),
    "tabs.tsv": text("\t"),
    "pipes.txt": text("|"),
    "spaces.smi": text(" ", header=None),
    "windows.csv": text(end="\r\n").encode("utf-8-sig"),
    "old mac.csv": text(end="\r"),
    "unicode.txt": text("\t").encode("utf-16"),
    "european.csv": text(";").replace(".", ","),
    "hinted.csv": "sep=;\n" + text(";"),
    "titled.csv": "Solubility, March\n# from the old assay\n\n" + text(),
    "blank rows.csv": text(end="\n\n,\n"),
    "headless.csv": text(header=None),
    "full width.csv": text().replace("12.75", "\uff11\uff12\uff0e75"),
    "padded.csv": text(" , "),
    "packed.csv.gz": gzip.compress(text().encode()),
    "book.xlsx": workbook("Data"),
    "misnamed.csv": workbook("Data"),
    "structures.sdf": sdf(),
    "structures.sdf.gz": gzip.compress(sdf().encode()),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_dataset(name):
    dataset = dataset_of(FORMS[name], name)
    assert dict(zip(dataset.smiles, dataset.values.tolist(), strict=True)) == TABLE


def test_several_sheets_are_asked_about():
    content = workbook("Monday", "Tuesday")
    assert prepared(content, "book.xlsx").question is not None
    assert len(dataset_of(content, "book.xlsx", sheet="Tuesday")) == len(TABLE)


def test_repeated_column_names_stay_apart():
    columns = prepared("smiles,y,y\nCCO,1.5,2.5\nCCN,3.5,4.5").columns
    assert len({column.name for column in columns}) == 3


def test_numeric_columns_stand_in_for_structures():
    dataset = dataset_of("weight,area,logS\n46.1,20.2,1.1\n94.1,21.5,0.2", target="logS")
    assert dataset.feature_names == ("weight", "area")


@pytest.mark.parametrize(
    ("content", "limits", "named"),
    [
        (b"", Limits(), "empty"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj", Limits(), "PDF"),
        (gzip.compress(b"CCO,1\n" * 1_000_000), Limits(file_bytes=1_000_000), "1 MB"),
        (text(), Limits(molecules=3), "3"),
    ],
    ids=["empty", "pdf", "unpacks too large", "too many molecules"],
)
def test_a_refusal_names_its_cause(content, limits, named):
    with pytest.raises(InputError, match=named):
        prepared(content, limits=limits)


def test_only_some_queries_have_names():
    file = as_file("CCO\nc1ccccc1O phenol\nCC O\nCCN\nCCCC\nCCCl", "pasted.txt")
    queries = run_here(read_queries(file, DataOptions(), (), True, Limits()))
    assert queries.smiles == ("CCO", "Oc1ccccc1", "", "CCN", "CCCC", "CCCl")
    assert queries.ids[1] == "phenol"


@st.composite
def damaged(draw):
    form = draw(st.sampled_from(list(FORMS.values())))
    content = form.encode() if isinstance(form, str) else form
    start = draw(st.integers(0, len(content)))
    return (
        content[:start] + draw(st.binary(max_size=8)) + content[start + draw(st.integers(0, 40)) :]
    )


CELLS = st.sampled_from(["smiles", "y", "CCO", "C1", "1", "1,5", ">2", "", '"', "2020-01-02", "no"])
TABLES = st.lists(st.lists(CELLS, max_size=4).map(",".join), max_size=6).map("\n".join)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.binary(max_size=200) | damaged() | TABLES)
def test_any_bytes_give_a_table_or_a_clear_error(content):
    try:
        result = prepared(content)
    except InputError as error:
        message = str(error)
    else:
        if dataset := result.dataset:
            assert dataset.account.rows == len(dataset.rows.lines) + len(dataset.account.dropped)
            return
        message = result.problem or result.shortfall
    assert message.rstrip("”").endswith((".", "?"))
