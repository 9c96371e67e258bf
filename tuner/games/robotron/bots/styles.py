"""A bot's style and skill, as the numbers that it plays by."""

from dataclasses import dataclass, replace
from functools import cache

from tuner.games.robotron.settings import Rules

MOST_WORTH = 20.0


@dataclass(frozen=True)
class Style:
    saves: bool
    """It waits for big launches, while its headquarters is safe."""
    pairing: int
    """How many squares away a small robot looks for a partner. At 0 it never merges."""
    alarm: int
    """It turns on an enemy that is this many turns from its headquarters."""
    guards: int
    """Robots that stay by each headquarters, unless a white one is there for the taking."""
    detour: int
    """Turns that a robot will go out of its way for a bonus."""


STYLES = {
    "balanced": Style(saves=False, pairing=3, alarm=3, guards=0, detour=4),
    "rush": Style(saves=False, pairing=0, alarm=1, guards=0, detour=0),
    "bigs": Style(saves=True, pairing=0, alarm=3, guards=0, detour=4),
    "merge": Style(saves=False, pairing=6, alarm=3, guards=0, detour=4),
    "turtle": Style(saves=False, pairing=3, alarm=5, guards=2, detour=2),
}


@cache
def big_worth(die: int, multiplier: int) -> float:
    """Return how many small robots a big one beats, on average, before it falls."""
    scores = [face * multiplier for face in range(1, die + 1)]
    wins = sum(min(score - 1, die) for score in scores)
    losses = sum(max(die - score, 0) for score in scores)
    return min(wins / losses, MOST_WORTH) if losses else MOST_WORTH


def _balanced(rules: Rules) -> Style:
    """Work out the style that gets big robots in the cheaper way, if at all. Prices are in
    launches."""
    style, worth = STYLES["balanced"], big_worth(rules.die, rules.big_multiplier)
    may_save = rules.big_wait_skips == "launch" and rules.chips.big > 0
    if rules.moves == "one" and may_save and rules.big_wait + 1 < 2 * worth:
        # Moves are then scarcer than launches, and a merge takes several.
        return replace(style, saves=True, pairing=0)
    merges = rules.merge and (worth > 2 or rules.big_speed > 2 * rules.small_speed)
    # Two robots, their time frozen, and half a turn to meet: as `bigs` against `merge` bears out.
    limit = min(worth, 2.5 + rules.merge_wait) if merges else worth
    saves = may_save and rules.big_wait + 1 < limit
    return replace(style, saves=saves, pairing=style.pairing * merges)


def parameters_of(style: str | None, skill: float, rules: Rules) -> dict[str, float]:
    """Return a bot's numbers. A slip is a random choice. To overlook is to miss a threat or a
    move."""
    chosen = _balanced(rules) if style in (None, "balanced") else STYLES[style]
    # With few chips, guards would leave it nothing to attack with.
    chosen = replace(chosen, guards=min(chosen.guards, (rules.chips.small + rules.chips.big) // 4))
    return {**vars(chosen), "slips": (1 - skill) ** 3, "overlooks": (1 - skill) ** 2}
