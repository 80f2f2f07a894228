"""From a file to a dataset, or to the question that stands in the way."""

from dataclasses import dataclass, field, replace

from core.data import own_predictions, roles
from core.data.assemble import assemble
from core.data.dataset import Dataset
from core.data.ledger import Ledger
from core.data.opening import Opened, open_file, opened
from core.data.options import DataOptions, File, Limits
from core.data.questions import AskError, Question, choice
from core.data.roles import Survey
from core.data.selection import select_rows
from core.data.structures import TREATMENTS, Chunks
from core.data.summary import by_reason
from core.data.target import read_target
from core.data.wording import counted, listed
from core.errors import InputError
from core.reading.table import Table
from core.tasks import Flow, Task, result_of

FEWEST_MOLECULES = 10
PREVIEWED = 6


@dataclass(frozen=True)
class Prepared:
    options: DataOptions  # with every guess filled in
    dataset: Dataset | None
    problem: str = ""  # why there is no dataset, and the remedy
    question: Question | None = None  # the problem, where a choice would solve it
    shortfall: str = ""  # why the dataset, though read, cannot be evaluated
    columns: Survey = ()
    sheets: tuple[str, ...] = ()
    offers: dict[str, tuple[str, ...]] = field(default_factory=dict)  # option -> likely columns
    preview: tuple[str, ...] = ()  # the first few structures, as canonical SMILES
    # For the first lines of each treatment: line -> canonical SMILES before standardising.
    before: dict[str, str] = field(default_factory=dict)


def prepare(
    file: File, options: DataOptions, limits: Limits, prediction_file: File | None = None
) -> Flow[Prepared]:
    """A file that is no table raises `InputError`; what an option could mend is a `problem`."""
    try:
        main = yield from open_file(file, options, limits)
    except InputError as error:
        if options.structure or options.sheet:  # keep the columns at hand, to choose again
            unchosen = replace(options, structure=None, sheet=None)
            other = yield from prepare(file, unchosen, limits)
            return _spoilt(other, str(error))
        raise
    if prediction_file is None:
        return (yield from result_of(Task(clean, (options, *main)), "Cleaning the data"))
    try:
        alike = DataOptions(standardise=options.standardise)
        table, survey, _, chunks = yield from open_file(prediction_file, alike, limits)
    except InputError as error:
        alone = yield from prepare(file, replace(options, predictions=()), limits)
        return _spoilt(alone, f"The prediction file cannot be used. {error}")
    task = Task(clean_and_join, (options, *main, table, survey, chunks))
    return (yield from result_of(task, "Cleaning the data"))


def _spoilt(prepared: Prepared, problem: str) -> Prepared:
    return replace(prepared, dataset=None, problem=problem, question=None, shortfall="")


def clean(
    options: DataOptions, table: Table, survey: Survey, structure: str | None, chunks: Chunks
) -> Prepared:
    return _prepared(opened(table, survey, structure, chunks), options, None)


def clean_and_join(
    options: DataOptions,
    table: Table,
    survey: Survey,
    structure: str | None,
    chunks: Chunks,
    predictions: Table,
    their_survey: Survey,
    their_chunks: Chunks,
) -> Prepared:
    second = opened(predictions, their_survey, None, their_chunks)
    return _prepared(opened(table, survey, structure, chunks), options, second)


def _prepared(file: Opened, options: DataOptions, predictions: Opened | None) -> Prepared:
    table, survey = file.table, file.survey
    drawable = dict.fromkeys(s.smiles for s in file.structures[:200] if s.smiles)
    outcome = Prepared(
        options,
        None,
        columns=survey,
        sheets=table.sheets,
        offers=roles.offers(table, survey),
        preview=tuple(drawable)[:PREVIEWED],
    )
    try:
        if not survey:
            sheets = (choice(sheet, "sheet", sheet) for sheet in table.sheets)
            raise AskError("The workbook has several sheets. Which one holds the data?", sheets)
        options = roles.spelt_as_in_file(survey, options, predictions is None)
        options = replace(options, structure=file.structure_column)
        options = replace(
            options, target=options.target or roles.guess_target(table, survey, options)
        )
        options = _with_other_guesses(file, options)
        dataset = _dataset(file, options, predictions)
    except AskError as asking:
        return replace(outcome, options=options, problem=str(asking), question=asking.question)
    except InputError as error:
        return replace(outcome, options=options, problem=str(error))
    return replace(
        outcome,
        options=options,
        dataset=dataset,
        shortfall=shortfall_of(dataset),
        before=_before_standardising(file, dataset),
    )


def _before_standardising(file: Opened, dataset: Dataset) -> dict[str, str]:
    structures = dict(zip(file.table.lines, file.structures, strict=True))
    treated = by_reason(note for note in dataset.account.changed if note.code in TREATMENTS)
    lines = [note.line for notes in treated.values() for note in notes[:PREVIEWED]]
    return {str(line): structures[line].written for line in lines}


def _with_other_guesses(file: Opened, options: DataOptions) -> DataOptions:
    taken = {options.structure, options.target, options.group, options.split_column}
    taken |= {*options.features, *options.predictions}
    if options.date is None:
        options = replace(options, date=roles.guess_date(file.table, file.survey, taken))
    if options.id_column is None:
        options = replace(options, id_column=roles.guess_id(file.table, file.survey, taken))
    if not options.structure and not options.features:
        options = replace(options, features=roles.default_features(file.survey, options))
        if not options.features:
            raise _no_structures(file.survey)
    return options


def _no_structures(survey: Survey) -> InputError:
    return InputError(
        "No column holds structures. Add a column of SMILES or InChI (names cannot be looked "
        "up), or numeric columns to use as features. The file has "
        f"{listed(column.name for column in survey)}."
    )


def _dataset(file: Opened, options: DataOptions, predictions: Opened | None) -> Dataset:
    assert options.target is not None
    ledger = Ledger(file.table, options)
    if not options.structure:
        features = listed(options.features, 6)
        ledger.notes.append(f"Without structures, the models learn from {features}.")
    select_rows(ledger, file.structures)
    read = read_target(ledger, file.survey, options.target)
    dataset = assemble(ledger, file.survey, file.structures, read)
    if not len(dataset):
        return dataset
    if predictions is None:
        own = own_predictions.from_columns(ledger, dataset, read)
    else:
        own = own_predictions.from_file(ledger, predictions, dataset, read)
    account = replace(dataset.account, notes=tuple(ledger.notes))
    return replace(dataset, own_predictions=tuple(own), account=account)


def shortfall_of(dataset: Dataset) -> str:
    target = dataset.target
    if len(dataset) < FEWEST_MOLECULES:
        why = "".join(
            f" Dropped {counted(len(notes), 'row')}: {reason}."
            for reason, notes in list(by_reason(dataset.account.dropped).items())[:3]
        )
        return (
            f"Only {counted(len(dataset), 'molecule')} can be used. An evaluation needs at least "
            f"{FEWEST_MOLECULES}, and says little with fewer than 50.{why}"
        )
    if dataset.values.min() < dataset.values.max():
        return ""
    if target.task == "regression":
        return (
            f"The target is constant: {listed([target.label])} is {dataset.values[0]:g} for every "
            "molecule. An evaluation needs values that differ."
        )
    return (
        f"The target is constant: every molecule is in the class "
        f"“{target.classes[int(dataset.values[0])]}”. An evaluation needs both classes."
    )
