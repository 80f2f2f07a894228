"""A split into training, validation and test."""

from dataclasses import dataclass
from math import ceil

LEAST_TEST_PERCENT = 5


@dataclass(frozen=True)
class Sizes:
    train: int
    validation: int
    test: int
    is_capped: bool  # validation got less than was asked for

    @property
    def slices(self) -> tuple[slice, slice, slice]:
        end = self.train + self.validation
        return slice(self.train), slice(self.train, end), slice(end, None)


def three_way_sizes(count: int, train: float, validation: float) -> Sizes:
    """Validation gives way, so that the test set keeps 5% of the points and at least one."""
    trained, wanted = round(train * count), max(1, round(validation * count))
    validated = min(wanted, count - trained - ceil(count * LEAST_TEST_PERCENT / 100))
    return Sizes(trained, validated, count - trained - validated, validated < wanted)
