"""Loading an OpenSpiel game, and finding out whether its bots can search it."""

import contextlib
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from importlib import import_module
from random import Random
from typing import Any

import pyspiel

from tuner.core import confinement
from tuner.core.contest import Sides, apart
from tuner.core.scoring import sides_in
from tuner.core.setting_types import printable

TRIAL_GAMES, LONGEST_TRIAL, SCORED_GAMES = 4, 2000, 20

Parameters = tuple[tuple[str, Any], ...]


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """Hide standard error meanwhile, since OpenSpiel prints each error as it raises it."""
    kept = os.dup(2)
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def register(name: str) -> None:
    """Import OpenSpiel's games in Python, which is slow, only if this may be one of them."""
    if name not in pyspiel.registered_names():
        import_module("open_spiel.python.games")


@lru_cache(maxsize=64)
def loaded(name: str, parameters: Parameters) -> Any:
    """Load a game with these parameters. Raises ValueError."""
    register(name)
    if confinement.is_confined() and re.search("file|path", f"{name} {parameters}", re.IGNORECASE):
        raise ValueError("the workbench does not let OpenSpiel open files.")
    try:
        with quietly():
            game = pyspiel.load_game(name, dict(parameters))
            game.new_initial_state()
    except (RuntimeError, ValueError, IndexError, MemoryError) as error:
        raise ValueError(f"OpenSpiel cannot set up `{name}` so: {printable(str(error))}") from None
    return game


def hides_information(game: Any) -> bool:
    kind = game.get_type()
    return bool(kind.information != kind.Information.PERFECT_INFORMATION)


def dealt_afresh(state: Any, seat: int, rng: Random) -> Any:
    dice = pyspiel.UniformProbabilitySampler(rng.getrandbits(31), 0.0, 1.0)
    return state.resample_from_infostate(seat, dice)


def cannot_search(name: str, parameters: Parameters) -> str:
    """Say why OpenSpiel's search cannot play this game, if it cannot."""
    kind = loaded(name, parameters).get_type()
    if kind.dynamics == kind.Dynamics.SIMULTANEOUS:
        return "its players move at once, and OpenSpiel's search needs them to take turns"
    if kind.reward_model != kind.RewardModel.TERMINAL:
        return "it scores as it goes, and OpenSpiel's search needs one score at the end"
    return cannot_deal(name, parameters)


@lru_cache(maxsize=64)
def cannot_deal(name: str, parameters: Parameters) -> str:
    """Say why what is hidden cannot be dealt afresh, if a few random games show a cause."""
    game, rng = loaded(name, parameters), Random(1)
    if not hides_information(game):
        return ""
    if game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS:
        return "its players move at once"
    try:
        with quietly():
            if all(_deals_soundly(game, rng) for _ in range(TRIAL_GAMES)):
                return ""
    except RuntimeError:
        return "it hides information, and OpenSpiel cannot deal that afresh for a bot to search"
    return "it hides information, and OpenSpiel's fresh deals of it leave a player with no move"


def _deals_soundly(game: Any, rng: Random) -> bool:
    """Try fresh deals in Python, since one that leaves no legal move would crash the search."""
    state = game.new_initial_state()
    for number, seat in enumerate(_at_random(state, rng), 1):
        # Decisions 1, 2, 4, 8 and so on, which reach each phase of a long game cheaply.
        if number.bit_count() == 1:
            guess = dealt_afresh(state, seat, rng)
            if not all(guess.legal_actions() for _ in _at_random(guess, rng)):
                return False
    return True


def _at_random(state: Any, rng: Random) -> Iterator[int]:
    """Play on at random, and yield the seat before each decision."""
    for _ in range(LONGEST_TRIAL):
        if state.is_terminal():
            return
        if state.is_chance_node():
            outcomes, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choices(outcomes, odds)[0])
        else:
            yield state.current_player()
            state.apply_action(rng.choice(state.legal_actions()))


@lru_cache
def sides_of(name: str, seats: int) -> Sides:
    """Infer who wins together from random games, with the usual parameters, which are safe."""
    game = loaded(name, ())
    kind = game.get_type()
    if kind.utility == kind.Utility.IDENTICAL:
        return (tuple(range(seats)),)
    if seats != game.num_players() or seats < 3:
        return apart(seats)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(seats)]
    try:
        games = (game.new_initial_state() for _ in range(SCORED_GAMES))
        sides = sides_in([pyspiel.evaluate_bots(each, bots, n) for n, each in enumerate(games)])
    except RuntimeError:
        return apart(seats)
    return sides if len(sides) > 1 else apart(seats)
