"""`heldout evaluate`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from app.cli.data_options import DataRequest, data_json, load_dataset, with_data_options
from core.models.catalogue import MODELS
from core.splits.catalogue import SPLITS
from core.study.settings import Clustering, Representation, StudySettings
lazy from app.cli import study_folder, study_output, terminal
lazy from app.jobs.engine import library_versions
lazy from app.jobs.local import local_runner
lazy from app.store.saved_study import SavedStudy
lazy from core.study.choice import featured_model
lazy from core.study.description import Origin
lazy from core.study.final import final_test
lazy from core.study.plan import run_study

_DEFAULTS = StudySettings()


def _option(text: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel="Study")


@with_data_options
def evaluate_command(
    request: DataRequest,
    split: Annotated[
        list[str] | None,
        _option(
            f"{', '.join(SPLITS)}. Repeats; the first is the headline. By default all that apply.",
            metavar="NAME",
        ),
    ] = None,
    headline: Annotated[
        str | None, _option("The split that the verdict speaks for.", metavar="NAME")
    ] = None,
    model: Annotated[
        list[str] | None,
        _option(f"{', '.join(MODELS)}. Repeats; the baseline always runs.", metavar="NAME"),
    ] = None,
    folds: Annotated[int, _option("Folds per split.")] = _DEFAULTS.folds,
    repeats: Annotated[int | None, _option("By default 5, or 1 above 5,000 molecules.")] = None,
    test_fraction: Annotated[
        float, _option("The share to seal for a final test; 0 seals nothing.")
    ] = _DEFAULTS.test_fraction,
    seed: Annotated[int, _option("Decides folds and fits.")] = _DEFAULTS.seed,
    representation: Annotated[
        Representation, _option("What describes a structure.")
    ] = _DEFAULTS.representation,
    clustering: Annotated[Clustering, _option("For the cluster split.")] = _DEFAULTS.clustering,
    single_split: Annotated[
        bool, _option("One 80/20 split in file order, as in the lessons.", "--single-split")
    ] = False,
    margin: Annotated[
        float | None, _option("A difference in RMSE or ROC-AUC that is too small to matter.")
    ] = None,
    assay_error: Annotated[
        float | None, _option("Standard deviation of one measurement. By default from replicates.")
    ] = None,
    diagnose: Annotated[
        bool,
        _option("Add a learning curve, complexity, y-scrambling and importance.", "--diagnose"),
    ] = False,
    open_test: Annotated[
        list[str] | None,
        _option("Score this model, or 'chosen', on the sealed test set.", metavar="MODEL"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Write the report, CSVs and the saved study here."),
    ] = None,
) -> None:
    """Cross-validate models on a file, and say whether they can be trusted."""
    settings = StudySettings(
        headline=headline,
        splits=tuple(split or ()),
        models=tuple(model or ()),
        folds=folds,
        repeats=repeats,
        test_fraction=test_fraction,
        seed=seed,
        representation=representation,
        clustering=clustering,
        single_split=single_split,
        margin=margin,
        assay_error=assay_error,
        diagnose=diagnose,
    )
    if out:
        study_folder.make(out)
    with local_runner() as runner, terminal.progress_on_stderr() as show_progress:
        prepared = load_dataset(request, runner)
        assert prepared.dataset is not None
        study = runner.run(run_study(prepared.dataset, settings), show_progress)
        to_open = (featured_model(study) if m == "chosen" else m for m in open_test or ())
        tests = [runner.run(final_test(study, str(name))) for name in dict.fromkeys(to_open)]
    openings = len(tests) + (study_folder.earlier_openings(out, study.dataset) if out else 0)
    study = replace(study, final_tests=tuple(tests), openings=openings)
    if out:  # before printing, which a closed pipe cuts short
        second = request.prediction_file.name if request.prediction_file else None
        origin = Origin(request.source_name, prepared.options, second, library_versions())
        study_folder.write(out, SavedStudy(study, origin))
    if as_json:
        terminal.print_json({"data": data_json(prepared), **study_output.study_json(study)})
    else:
        study_output.show_study(study)
