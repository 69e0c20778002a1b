"""Turns gradients into steps, by Adam (Kingma and Ba 2015)."""

import numpy as np

from . import kernels
from .encoding import Encoding
from .network import Weights, grown

_WARM_UP_STEPS = 20


class Optimiser:
    def __init__(self, weights: Weights) -> None:
        self.weights = Weights(*(layer.copy() for layer in weights))
        self._means = Weights(*map(np.zeros_like, weights))
        self._squares = Weights(*map(np.zeros_like, weights))
        self._steps = 0

    def grow(self, encoding: Encoding) -> None:
        self.weights = grown(self.weights, encoding)
        self._means, self._squares = grown(self._means, encoding), grown(self._squares, encoding)

    def step(self, gradients: Weights, rate: float) -> None:
        self._steps += 1
        rate *= (
            min(1, self._steps / _WARM_UP_STEPS)
            * (1 - (1 - float(kernels.SQUARE_SHARE)) ** self._steps) ** 0.5
        )
        for layers in zip(self.weights, gradients, self._means, self._squares, strict=True):
            kernels.adam_step(*(layer.ravel() for layer in layers), np.float32(rate))
