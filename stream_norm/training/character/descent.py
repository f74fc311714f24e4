"""The optimiser that both networks are trained by."""

import numpy as np
from numpy.typing import NDArray

from stream_norm.board.character_model import Floats


class Weights:
    """An array that moves against its gradients, by AdaGrad.

    With `memory` below 1, old gradients fade, which is RMSProp. Only `free` places ever move.
    """

    def __init__(
        self,
        values: NDArray[np.floating],
        memory: float = 1.0,
        free: NDArray[np.bool_] | None = None,
    ) -> None:
        self.values: Floats = values.astype(np.float32)
        self._memory = memory
        self._squares = np.full_like(self.values, 1.0)
        if free is not None:
            self._squares[~free] = np.inf

    def descend(
        self, gradient: Floats, rate: float, rows: NDArray[np.intp] | slice = np.s_[:]
    ) -> None:
        squares = self._squares[rows] * self._memory + gradient * gradient
        self._squares[rows] = squares
        self.values[rows] -= rate * gradient / np.sqrt(squares + 1e-6)
