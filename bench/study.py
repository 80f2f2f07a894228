"""`heldout evaluate` beside the yardstick, on the same data and numbers of folds.

python -m bench.study FILE SMILES_COLUMN TARGET_COLUMN REPEATS [FOLDS] [SPLIT] [MODEL]

Name a split and a model to compare only their accuracy.
"""

import json
import sys

from bench.processes import HELDOUT, run


def main(file: str, column: str, target: str, repeats: str, folds: str = "5", *only: str) -> None:
    printed, theirs = run(
        sys.executable, "-m", "bench.yardstick", file, column, target, repeats, folds, *only
    )
    expected = json.loads(printed)
    options = [f"--structure={column}", f"--target={target}", "--test-fraction=0"]
    options += [f"--repeats={repeats}", f"--folds={folds}", *(f"--split={s}" for s in expected)]
    options += [f"--model={model}" for model in only[1:]]
    printed, ours = run(HELDOUT, "evaluate", file, *options, "--json")
    print(
        f"Yardstick {theirs.seconds:.1f} s, {theirs.peak_gb:.1f} GB. Heldout {ours.seconds:.1f} s, "
        f"{ours.peak_gb:.1f} GB. {theirs.seconds / ours.seconds:.1f} times as fast."
    )
    for score in json.loads(printed)["scores"]:
        split, model, error = score["split"], score["model"], score["mean"]
        if score["metric"] == "rmse" and (other := expected[split].get(model)):
            print(f"{split:9} {model:9} {error:.3f} against {other:.3f}: {error / other - 1:+.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
