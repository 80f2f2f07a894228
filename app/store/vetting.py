"""A saved study from a visitor is opened in a worker first, where it can do no harm."""

from app.store.saved_study import load
from core.data.options import Limits
from core.data.structures import parse_in_chunks
from core.errors import InputError
from core.tasks import Flow, Given, Task, result_of

_UNPACKED_PER_FILE = 6  # results outweigh the table that they came from


def structures_in(content: bytes, limits: Limits) -> tuple[str, ...]:
    dataset = load(content, _UNPACKED_PER_FILE * limits.file_bytes).study.dataset
    if len(dataset) > limits.molecules:
        raise InputError(
            f"This study has {len(dataset):,} molecules, over the limit of {limits.molecules:,}."
        )
    return tuple(smiles for smiles in dataset.smiles if smiles or dataset.has_structures)


def vet(content: bytes, limits: Limits) -> Flow[bool]:
    texts = yield from result_of(Task(structures_in, (Given(content), limits)), "Opening the study")
    chunks = yield from parse_in_chunks(texts, False, limits.heavy_atoms)
    for chunk in chunks:
        for structure in (yield from result_of(chunk, "Reading structures")):
            if not structure.smiles:
                raise InputError(f"A structure in this study cannot be used. {structure.reason}.")
    return True
