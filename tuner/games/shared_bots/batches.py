"""The door from Python to the compiled game. Importing it imports Numba."""

from typing import Any

import numpy as np

from tuner.core.game import Columns, Played
from tuner.core.views import Square
from tuner.engine.records import blank, from_bytes
from tuner.games.shared_bots import engine, moments
from tuner.games.shared_bots.metrics import columns_of
from tuner.games.shared_bots.state import OVER, SCORES, STRIDE, Game, Setup


def _call(setup: Any, game: Any, seed: int, games: range, shared: int, mode: int) -> Any:
    results = np.empty((SCORES + setup["players"], len(games)))
    # Run uncompiled, NumPy would warn of the wrap-around on which random streams rely.
    with np.errstate(all="ignore"):
        engine.play(setup, game, seed, games.start, shared, mode, results)
    return results


def _columns(setup: Any, results: Any) -> Columns:
    return columns_of(results, setup["items"], setup["seats"]["scripted"].any())


def play(
    packed: bytes, seed: int, games: range, shared: int = 0, rounds: int = engine.WHOLE_GAMES
) -> Played:
    """Given `rounds`, all these games open with that many rounds of game `shared`."""
    setup: Any = from_bytes(Setup, packed)
    game: Any = blank(Game)
    results = _call(setup, game, seed, games, shared, rounds)
    board = np.s_[1 : setup["height"] + 1, 1 : setup["width"] + 1]
    counts = {k: game[k].reshape(STRIDE, STRIDE)[board].copy() for k in ("crashes", "leftovers")}
    return Played(_columns(setup, results), counts)


def record(
    packed: bytes, seed: int, number: int
) -> tuple[Columns, list[Square], list[moments.Moment]]:
    """One game's figures, its barriers, and how it stood at the start and after every step."""
    setup, game = from_bytes(Setup, packed), blank(Game)
    seen: list[moments.Moment] = []
    while not seen or seen[-1].phase != OVER:
        mode = engine.ONE_STEP if seen else engine.SET_UP
        results = _call(setup, game, seed, range(number, number + 1), 0, mode)
        seen.append(moments.snapshot(setup, game))
    return _columns(setup, results), moments.barriers(setup, game), seen
