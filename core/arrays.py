"""Names for the array types that the engine passes around."""

lazy import numpy as np
lazy from numpy.typing import NDArray

type Floats = NDArray[np.floating]
type Ints = NDArray[np.integer]
type Bools = NDArray[np.bool_]
