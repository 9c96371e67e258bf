"""The settings of a training, which depend on how far the game calls for bluffing."""

from dataclasses import astuple, dataclass

import numpy as np

from tuner.adapters.learner.survey import Survey


@dataclass(frozen=True)
class Recipe:
    """A pair is for the start of a training and for its end."""

    rate: tuple[float, float]
    small_boost: float
    """A network with few inputs bears a higher rate, and then needs more entropy at the end."""
    short_game_rate: float
    short_game_entropy: float
    """Factors for a game of only two or three decisions. The second is for the entropy at the end,
    which damps the circles that a mixture goes round in."""
    entropy_bonus: tuple[float, float]
    margin_share: tuple[float, float]
    """Of the reward. Below 0 it counts as 0."""
    patience: tuple[float, float]
    quirky_games: float
    """The share of games that have a rival who plays oddly."""
    averaged: float
    """About this share of the training so far counts in the average weights."""
    sharpness: float
    least: float
    """These two are as in `Weights`."""


BEST_MOVE = Recipe(
    rate=(0.004, 0.0006),
    small_boost=4,
    short_game_rate=1.0,
    short_game_entropy=1.0,
    entropy_bonus=(0.1, 0.004),
    margin_share=(1.0, -0.7),
    patience=(0.9, 0.35),
    quirky_games=0.0,
    averaged=0.15,
    sharpness=4.0,
    least=0.0,
)
MIXED_MOVES = Recipe(
    rate=(0.003, 0.0006),
    small_boost=1,
    short_game_rate=0.2,
    short_game_entropy=1.6,
    entropy_bonus=(0.1, 0.05),
    margin_share=(1.0, 0.5),
    patience=(0.9, 0.9),
    quirky_games=0.25,
    averaged=0.5,
    sharpness=1.0,
    least=0.1,
)
"""Among secrets, a predictable player is beaten, and self-play goes round in circles."""


def recipe_for(survey: Survey) -> Recipe:
    pairs = zip(astuple(BEST_MOVE), astuple(MIXED_MOVES), strict=True)
    mixed = (np.add(a, survey.bluffing * np.subtract(b, a)).tolist() for a, b in pairs)
    return Recipe(*mixed)
