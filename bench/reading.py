"""`heldout inspect` on each form of file, beside pandas and RDKit reading the CSV with no checks.

python -m bench.reading
"""

import gzip
import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from rdkit import Chem

from app.examples import example_file
from bench.processes import HELDOUT, run

PLAIN = """import sys, pandas; from rdkit import Chem
[Chem.CanonSmiles(smiles) for smiles in pandas.read_csv(sys.argv[1])["smiles"]]"""


def save(table: pd.DataFrame, folder: Path) -> list[Path]:
    paths = [folder / f"table.{form}" for form in ("csv", "csv.gz", "smi", "xlsx", "sdf")]
    csv, packed, smi, workbook, sdf = paths
    table.to_csv(csv, index=False)
    packed.write_bytes(gzip.compress(csv.read_bytes()))
    table.to_csv(smi, sep=" ", index=False, header=False)
    table.to_excel(workbook, index=False)
    with sdf.open("w") as records:
        for smiles, value in table.itertuples(index=False):
            block = Chem.MolToMolBlock(Chem.MolFromSmiles(smiles))
            records.write(f"{block}>  <logD>\n{value}\n\n$$$$\n")
    return paths


def main() -> None:
    table = pd.read_csv(io.BytesIO(example_file("lipophilicity").content))
    table = table[["smiles", *table.select_dtypes("number")]]
    # A chain on the first atom, where that can take one, makes more distinct molecules.
    chained = table[table["smiles"].str.match("C[CNOc]")]
    more = pd.concat(chained.assign(smiles="C" * n + chained["smiles"]) for n in range(6))
    for rows in (table.head(1000), more.head(10_000)):
        with TemporaryDirectory() as folder:
            paths = save(rows, Path(folder))
            plain = run(sys.executable, "-c", PLAIN, paths[0])[1].seconds
            print(f"{len(rows):,} rows: pandas and RDKit {plain:.1f} s")
            for path in paths:
                seconds = run(HELDOUT, "inspect", path)[1].seconds
                print(f"  {path.name:13}{seconds:5.1f} s, {seconds / plain:.1f} times as long")


if __name__ == "__main__":
    main()
