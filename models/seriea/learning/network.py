"""The trained network, run with NumPy so that forecasting needs no TensorFlow."""

from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

from models.learning.scaling import standardised
from models.seriea.records import EVENTS

# The output's columns: two sinh-arcsinh heads, the events' log rates, and the log odds of a clean sheet.
VOTE, FANTA, LOG_RATES, CLEAN_SHEET = slice(0, 4), slice(4, 8), slice(8, 8 + len(EVENTS)), 8 + len(EVENTS)
OUTPUTS = CLEAN_SHEET + 1

Matrix = list[list[float]]


def shape_of(raw: Any, maths: ModuleType = np) -> Any:
    """A head's four free numbers as location, scale, skewness and tail weight. `maths` may be `keras.ops`."""
    parts = [raw[..., 0], 0.05 + maths.exp(raw[..., 1]), raw[..., 2], 1.4 + 0.9 * maths.tanh(raw[..., 3])]
    return maths.stack(parts, axis=-1)


@dataclass(frozen=True)
class Design:
    widths: tuple[int, ...]
    dropout: float
    decay: float
    batch: int
    learning_rate: float = 0.003
    epochs: int = 60
    patience: int = 6


@dataclass(frozen=True)
class Dense:
    kernel: Matrix
    bias: list[float]

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        return inputs @ np.array(self.kernel) + self.bias


@dataclass(frozen=True)
class Network:
    centre: list[float]
    scale: list[float]
    hidden: list[Dense]
    output: Dense  # reads the inputs as well as the last hidden layer

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        flowing = plain = standardised(inputs, np.array(self.centre), np.array(self.scale)).astype(np.float32)
        for layer in self.hidden:
            flowing = np.maximum(layer(flowing), 0)
        return self.output(np.hstack([plain, flowing]))
