"""Experiments on a class game, which show where it deals cards and whether it can be copied."""

import contextlib
import inspect
import sys
from collections.abc import Iterator
from random import Random
from types import SimpleNamespace
from typing import Any

from tuner.adapters.python import features
from tuner.adapters.python.copying import copied
from tuner.adapters.python.setup import Setup
from tuner.adapters.python.state import State

IMAGINED_MOVES = 30
DEALS, OTHER_DICE, LONGEST_LOOK = 2, 4, 500


class Dealer(Random):
    """Dice that note being used as a pack of cards would be."""

    dealt = False

    def shuffle(self, *arguments: Any, **keywords: Any) -> None:
        self.dealt = True
        super().shuffle(*arguments, **keywords)

    def sample(self, *arguments: Any, **keywords: Any) -> Any:
        self.dealt = True
        return super().sample(*arguments, **keywords)


def imagine(state: State, seat: int) -> None:
    """Play on in a copy, as a bot does. A fault in that is left for the bot to meet."""
    with state.keeping_luck(), contextlib.suppress(Exception):
        state.as_seen_by(seat, rng := Random(state.moves)).play_at_random(rng, IMAGINED_MOVES)


def deals(setup: Setup, game: int) -> Iterator[list[State]]:
    """Each of a random game's first moves that shuffle cards, as made with several other dice."""
    dice, rng = Dealer(game), Random(game)
    state, dealing = setup.deal(dice), list[int]()
    while len(dealing) < DEALS and state.moves < LONGEST_LOOK:
        if (seat := state.to_move()) is None:
            break
        dice.dealt, before = False, state.moves
        state.play(rng.choice(state.legal_moves(seat)))
        dealing += [before] if dice.dealt else []
    # Copying the game before every move would cost more than playing it again.
    state, rng = setup.deal(Dealer(game)), Random(game)
    while dealing and state.moves <= dealing[-1] and (seat := state.to_move()) is not None:
        move = rng.choice(state.legal_moves(seat))
        if state.moves in dealing:
            yield [_after(state, move, Random(luck)) for luck in range(OTHER_DICE)]
        state.play(move)


def _after(state: State, move: Any, dice: Random) -> State:
    memo: dict[int, Any] = {}
    after = state.copy(dice, memo)
    after.play(copied(move, memo))
    return after


def in_play(setup: Setup, games: int) -> Iterator[State]:
    """Random games, each stopped after a different number of moves."""
    for game in range(games):
        state = setup.deal(dice := Random(game))
        state.play_at_random(dice, 1 + game * game // 4)
        if state.to_move() is not None:
            yield state


def shared_state(state: State) -> str:
    """In words: what changes in this game when a copy of it is played."""
    names: dict[str, None] = {}
    for _ in range(IMAGINED_MOVES):
        if names or (seat := state.to_move()) is None:
            break
        before = dict(_everything(state.game))
        imagine(state, seat)
        names |= {n: None for n, now in _everything(state.game) if now != before.get(n)}
        if not names:
            state.play(state.legal_moves(seat)[0])
    held = [f"`{name}`" for name, part in features.attributes(state.game).items() if _closes(part)]
    said = ", ".join(f"`{name}`" for name in list(names)[:4]) or "some of its state"
    if held and any(name.startswith("self.") for name in names):
        return (
            f"{said}, since the functions in {', '.join(held)} still act on the real game. "
            "Use methods, or plain data, in their place"
        )
    return f"{said}. Keep all that changes in attributes of `self`, set in `__init__`"


def _everything(game: Any) -> Iterator[tuple[str, Any]]:
    """Its attributes, its class's and its module's, each as something that can be compared."""
    kind = type(game)
    module = vars(sys.modules[kind.__module__]) if kind.__module__ in sys.modules else {}
    homes = {"self.": features.attributes(game), f"{kind.__name__}.": vars(kind), "": module}
    for prefix, home in homes.items():
        for name in (name for name in home if not name.startswith("__")):
            yield prefix + name, features.sight(SimpleNamespace(it=home[name]), 0, 1, None)


def _closes(part: Any) -> bool:
    """Whether it is, or holds, a function that remembers where it was made."""
    parts = (
        part.values() if isinstance(part, dict) else part if isinstance(part, list | tuple) else ()
    )
    return (inspect.isfunction(part) and bool(part.__closure__)) or any(
        inspect.isfunction(each) and each.__closure__ for each in parts
    )
