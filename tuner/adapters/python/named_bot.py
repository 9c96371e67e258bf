"""A designer's own bot: a method of the game's class whose name starts with `bot_`."""

from dataclasses import dataclass
from typing import Any

from tuner.adapters.python.referee import ClassBot, Referee
from tuner.adapters.python.state import State, parameters
from tuner.adapters.python.turn_state import TurnState
from tuner.adapters.python.watchdog import Broke, Watch
from tuner.core.errors import shorten


@dataclass(frozen=True)
class NamedBot(ClassBot):
    method: str = ""
    has_skill, imagines = False, False

    def choose(self, referee: Referee, seat: int, moves: list[Any], watch: Watch) -> Any:
        """Ask the method. If it picks a barred move, a legal one is drawn at random."""
        state, rng = referee.state, referee.rngs[seat]
        wanted = parameters(ask := getattr(type(state.game), self.method))
        if isinstance(state, TurnState):
            given = (seat, state.question, [option for _, option in moves], rng)
            move = state.question, ask(state.game, *given[: len(wanted)])
        elif any(each.name == "seat" for each in wanted[:2]):
            move = ask(state.game, *(seat if each.name == "seat" else rng for each in wanted[:2]))
        else:
            move = ask(state.game, rng) if wanted else ask(state.game)
        if move in moves:
            return moves[moves.index(move)] if isinstance(state, TurnState) else move
        if move not in state.offered(seat):
            raise Broke(f"has `{self.method}` {_wrong(state, seat, move)}")
        return rng.choice(moves)


def _wrong(state: State, seat: int, move: Any) -> str:
    if not isinstance(state, TurnState):
        return f"choose `{shorten(repr(move))}`, which is not legal."
    options = shorten(repr(state.offers[seat]))
    return f"answer `{shorten(repr(move[1]))}` to `{move[0]}`. Expected one of `{options}`."


def named_bots(game: type) -> list[NamedBot]:
    return [NamedBot(n[4:].casefold(), method=n) for n in dir(game) if n.startswith("bot_")]
