"""A response surface fits one figure as a quadratic in some parameters, with its doubt."""

import numpy as np
from numpy.random import RandomState

from tuner.core.evaluate import Floats

SLOPE, CURVE = 2.5, 0.12
"""The likely size of all slopes together, in spreads of the figure; and of a curve, in slopes."""
ROUGHNESS, FARTHER = 0.02, 0.07
"""In spreads: how far the truth may lie from any quadratic, and more for each unit of distance."""


class Surface:
    """Bayesian regression, solved by designs rather than by terms, which may be far more.

    Dials run from about -1 to 1, with 0 at the design near which the fit matters most.
    """

    def __init__(self, designs: Floats, figures: Floats, errors: Floats) -> None:
        self._designs, self._middle = designs, float(np.median(figures))
        self._figures = figures - self._middle
        self._spread = spread = float(max(figures.std(), errors.mean(), 1e-9))
        self._slope = SLOPE * spread / max(designs.shape[1], 1) ** 0.5
        misfit = spread * (ROUGHNESS + FARTHER * np.linalg.norm(designs, axis=1))
        self._noise = np.hypot(errors, misfit)
        alike = designs @ designs.T
        prior = spread**2 + self._slope**2 * (alike + (CURVE * alike) ** 2)
        self._inverse = np.linalg.inv(prior + np.diag(self._noise**2))

    def drawn(self, rng: RandomState, doubt: float) -> tuple[float, Floats, Floats]:
        """Draw a level, slopes and curves that might be true. No doubt gives the likeliest."""
        designs, parameters, curve = self._designs, self._designs.shape[1], CURVE * self._slope
        level = doubt * self._spread * rng.standard_normal()
        slopes = doubt * self._slope * rng.normal(size=(parameters,))
        curves = doubt * curve * rng.standard_normal((parameters, parameters))
        noise = doubt * self._noise * rng.standard_normal(len(designs))
        guessed = height(designs, level, slopes, curves) + noise
        pull = self._inverse @ (self._figures - guessed)
        return (
            self._middle + level + self._spread**2 * pull.sum(),
            slopes + self._slope**2 * pull @ designs,
            curves + curve**2 * (designs.T * pull) @ designs,
        )


def height(designs: Floats, level: float, slopes: Floats, curves: Floats) -> Floats:
    return np.asarray(level + designs @ slopes + ((designs @ curves) * designs).sum(axis=1))
