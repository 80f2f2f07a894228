"""What Heldout asks when a file can be read in more than one way."""

from collections.abc import Iterable
from dataclasses import dataclass

type Pairs = tuple[tuple[str, str], ...]  # options by their names on the command line and in a URL


@dataclass(frozen=True)
class Choice:
    label: str
    pairs: Pairs


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[Choice, ...]


class AskError(Exception):
    """Stops the reading until the user has answered."""

    def __init__(self, text: str, choices: Iterable[Choice]) -> None:
        super().__init__(text)
        self.question = Question(text, tuple(choices))


def choice(label: str, option: str, value: str) -> Choice:
    return Choice(label, ((option, value),))
