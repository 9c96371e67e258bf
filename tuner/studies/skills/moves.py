"""The evidence in the moves of games that people played in the workbench."""

from collections.abc import Sequence

import numpy as np
import scipy  # which loads its parts only when they are used

from tuner.core.evaluate import Floats
from tuner.studies.skills.fit import at_skills

UNLIKE = np.array([0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1])
"""The share of decisions that are made in no one style is one of these, each as likely."""


def game_log_likelihood(chances: Floats) -> Floats:
    """Return one game's log-likelihood by `UNLIKE`, skill and style.

    `chances` has the chance that a bot would do as the people did, by decision, style and skill.
    """
    # Without this mixture, a sound move that no bot of one style makes could only count as a slip.
    any_style = (chances[:, :-1].mean(axis=1) + chances[:, -1])[:, None] / 2
    mixtures = ((1 - share) * chances + share * any_style for share in UNLIKE)
    return np.array([np.log(mixture).sum(axis=0).T for mixture in mixtures])


class MoveEvidence:
    """The likelihood of a table's moves, for one skill shared by the whole table.

    Each game has one style, which is the likelier the more of the earlier games had it.
    """

    players = 1

    def __init__(self, games: Sequence[Floats]) -> None:
        """Each of `games` is a `game_log_likelihood` at the skills of `GRID`."""
        counts, total = np.zeros(games[0].shape), np.zeros(games[0].shape[:2])
        for game in games:
            joint = game + np.log(counts + 1 / game.shape[-1])
            own = scipy.special.logsumexp(joint, axis=-1)
            counts, total = counts + np.exp(joint - own[..., None]), total + own
        self._by_skill = scipy.special.logsumexp(total, axis=0)
        self._unlike, self._styles = np.exp(total - self._by_skill), counts / len(games)

    def log_likelihood(self, skills: Floats) -> Floats:
        return at_skills(self._by_skill, skills)

    def styles(self, weights: Floats) -> Floats:
        """Return each style's chance, given the posterior's weight at each skill of `GRID`."""
        return np.tensordot(self._unlike * weights, self._styles, 2)

    def unlike(self, weights: Floats) -> float:
        """Return the expected share of decisions that the game's style does not account for."""
        return float(UNLIKE @ self._unlike @ weights)
