"""Who sits down to each game: a named style, or a fresh draw from the mixed table."""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import below, branch, game_key, uniform
from tuner.games.us_vs_it.bots import styles
from tuner.games.us_vs_it.bots.mind import Mind, Sitter
from tuner.games.us_vs_it.bots.styles import ANY_TABLE, PARTS, SLIPS, Family, LineUp
from tuner.games.us_vs_it.state import NOBODY, Setup, State

_POSTED = [Family.CHASE, Family.CAPTAIN, Family.DECOY, Family.AMBUSH, Family.COPY]
FAMILIES = np.array([Family.STANDARD] * 2 + [Family.WEIGHTED] * 5 + _POSTED, np.int64)
"""A mixed table draws one of these: a share for each named style, and one more for `standard`."""
ONE_MIND = 0.5
"""At this share of mixed tables, all the tanks have the same weights."""
EACH_THEIR_OWN = 0.15
"""This share of mixed tables has each tank draw its own family too."""


@rule
def seat_players(setup: Setup, state: State, mind: Mind) -> None:
    table = setup.tables[state.table] if setup.table_count else ANY_TABLE
    # One draw for all the seats, so that those with the same shares play in the same style.
    mind.draws[0] = branch(state.table_luck[0], 0)
    percentile = below(mind.draws, 0, 100)
    mind.draws[0] = game_key(0, table) if table > ANY_TABLE else state.table_luck[0]
    kind, discord = uniform(mind.draws, 0), uniform(mind.draws, 0)
    drawn = NOBODY
    for seat in range(setup.tank_count):
        crew, sitter = setup.crews[seat], mind.sitters[seat]
        style = wide(crew.styles[percentile])
        style = min(table, ANY_TABLE) if style == ANY_TABLE else style
        if style == ANY_TABLE:
            if discord < ONE_MIND and drawn != NOBODY:
                mind.sitters[seat] = mind.sitters[drawn]
            else:
                own_kind = uniform(mind.draws, 0) if discord > 1 - EACH_THEIR_OWN else kind
                _draw(mind, sitter, own_kind)
            drawn = seat
        else:
            _take_up(sitter, style)
        own = max(sitter.weights[SLIPS], 0.0) if sitter.family == Family.WEIGHTED else 0.0
        sitter.slips = crew.slips + own * (1 - crew.slips)


@inline
def _draw(mind: Mind, sitter: Sitter, kind: float) -> None:
    share = int(kind * len(FAMILIES))
    sitter.family = FAMILIES[share]
    sitter.lines_up = LineUp.BY_WEIGHTS if share else LineUp.NEAR_A_SHOT
    for part in range(PARTS):
        sitter.weights[part] = styles.LOWS[part] + styles.WIDTHS[part] * uniform(mind.draws, 0)


@inline
def _take_up(sitter: Sitter, style: int) -> None:
    sitter.family, sitter.lines_up = styles.FAMILY_OF[style], styles.LINE_UP_OF[style]
    for part in range(PARTS):
        sitter.weights[part] = styles.WEIGHTS_OF[style * PARTS + part]
