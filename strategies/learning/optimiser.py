"""Turns gradients into steps, by Adam (Kingma and Ba 2015)."""

import numpy as np

from . import kernels
from .encoding import Encoding
from .network import Weights, grown

_WARM_UP_STEPS = 80


class Optimiser:
    def __init__(self, weights: Weights) -> None:
        self.weights = Weights(*(layer.copy() for layer in weights))
        self._means = Weights(*map(np.zeros_like, weights))
        self._squares = Weights(*map(np.zeros_like, weights))
        self._steps = 0
        self._pace = 1.0

    def keep_within(self, wanted: float, divergence: float) -> None:
        """Slow down if a round changed the play by more than is wanted, and speed up again if not."""
        self._pace = min(1.0, self._pace * float(np.clip((wanted / (divergence + 1e-9)) ** 0.5, 0.5, 1.1)))

    def grow(self, encoding: Encoding) -> None:
        self.weights = grown(self.weights, encoding)
        self._means, self._squares = grown(self._means, encoding), grown(self._squares, encoding)

    def step(self, gradients: Weights, rate: float) -> None:
        self._steps += 1
        rate *= self._pace * (
            min(1, self._steps / _WARM_UP_STEPS)
            * (1 - (1 - float(kernels.SQUARE_SHARE)) ** self._steps) ** 0.5
        )
        for layers in zip(self.weights, gradients, self._means, self._squares, strict=True):
            kernels.adam_step(*(layer.ravel() for layer in layers), np.float32(rate))
