"""Fit the network with Keras. This is the only Fantacalcio module that needs TensorFlow."""

import math
from typing import Any

import keras
import numpy as np
import pandas as pd
from keras import layers, ops

from models.learning.scaling import scaling, standardised
from models.seriea.learning.network import (
    CLEAN_SHEET,
    FANTA,
    LOG_RATES,
    OUTPUTS,
    VOTE,
    Dense,
    Design,
    Network,
    shape_of,
)
from models.seriea.records import EVENTS

HELD_OUT_EVERY = 6  # matchdays, for early stopping
_HALF_STEP = 0.25


def _sinh_arcsinh_loss(actual: Any, raw: Any) -> Any:
    """Negative log-likelihood of the half-point step, since votes take no values in between."""
    location, scale, skewness, tail = ops.unstack(shape_of(raw, ops), axis=-1)

    def beyond(value: Any) -> Any:
        normal = ops.sinh(ops.arcsinh((value - location) / scale) / tail - skewness)
        return 0.5 - 0.5 * ops.erf(normal / math.sqrt(2))

    return -ops.log(ops.maximum(beyond(actual - _HALF_STEP) - beyond(actual + _HALF_STEP), 0) + 1e-6)


def loss(targets: Any, raw: Any) -> Any:
    """`targets` are the vote, the fanta-vote, the events and the clean sheet."""
    events = ops.sum(ops.exp(raw[:, LOG_RATES]) - targets[:, 2:-1] * raw[:, LOG_RATES], axis=1)
    clean_sheet = ops.softplus(raw[:, CLEAN_SHEET]) - targets[:, -1] * raw[:, CLEAN_SHEET]
    heads = _sinh_arcsinh_loss(targets[:, 0], raw[:, VOTE]) + _sinh_arcsinh_loss(targets[:, 1], raw[:, FANTA])
    return heads + events + clean_sheet


def _starting_bias(targets: np.ndarray) -> np.ndarray:
    """The outputs of a network that knows only the averages, so that training starts close."""
    heads = [(np.median(column), np.log(0.4 * column.std()), 0, 0) for column in targets.T[:2]]
    means = targets.mean(axis=0).clip(1e-5)
    return np.r_[np.ravel(heads), np.log(means[2:-1]), np.log(means[-1] / (1 - means[-1]))]


def fit_network(inputs: np.ndarray, rows: pd.DataFrame, design: Design) -> Network:
    keras.backend.clear_session()
    keras.utils.set_random_seed(0)
    targets = rows[["vote", "fanta", *EVENTS, "clean_sheets"]].to_numpy(np.float32)
    centre, scale = scaling(inputs)
    plain = standardised(inputs, centre, scale).astype(np.float32)

    flowing = entry = keras.Input((inputs.shape[1],))
    penalty = keras.regularizers.L2(design.decay)
    hidden = [layers.Dense(width, "relu", kernel_regularizer=penalty) for width in design.widths]
    for layer in hidden:
        flowing = layer(layers.Dropout(design.dropout)(flowing))
    output = layers.Dense(OUTPUTS, kernel_initializer="zeros", kernel_regularizer=penalty)
    model = keras.Model(entry, output(layers.Concatenate()([entry, flowing])))
    output.bias.assign(_starting_bias(targets))

    # Whole matchdays are held out, as team-mates' votes are too alike to test each other.
    held = (rows.matchday % HELD_OUT_EVERY == HELD_OUT_EVERY // 2).to_numpy()
    steps = math.ceil((~held).sum() / design.batch)
    pace = keras.optimizers.schedules.ExponentialDecay(design.learning_rate, steps, 0.88)
    model.compile(
        keras.optimizers.Nadam(pace, global_clipnorm=1.0), loss, steps_per_execution=32, jit_compile=False
    )
    model.fit(
        plain[~held],
        targets[~held],
        batch_size=design.batch,
        epochs=design.epochs,
        validation_data=(plain[held], targets[held]),
        validation_batch_size=8192,
        callbacks=[
            keras.callbacks.EarlyStopping(patience=design.patience, min_delta=1e-4, restore_best_weights=True)
        ],
        verbose=0,
    )
    *inner, last = (
        Dense(*(part.astype(float).round(6).tolist() for part in layer.get_weights()))
        for layer in (*hidden, output)
    )
    return Network(centre.tolist(), scale.tolist(), inner, last)
