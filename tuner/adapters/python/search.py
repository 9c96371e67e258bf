"""Monte Carlo tree search over what a player knows.

Each simulation starts from a fresh guess at what is hidden, with fresh dice. So a node stands for
a sequence of moves rather than a position, and counts how often its move was there to be chosen.
"""

import math
from random import Random
from typing import Any

from tuner.adapters.python.state import State, defines
from tuner.adapters.python.watchdog import Watch

MOST_SIMULATIONS = 200
EXPLORATION = 0.7
LONGEST_PLAYOUT = 1000


class _Node:
    __slots__ = ("children", "offered", "reward", "visits")

    def __init__(self) -> None:
        self.children: dict[Any, _Node] = {}
        self.reward, self.visits, self.offered = 0.0, 0, 0

    def child(self, seat: int, move: Any) -> "_Node":
        key = (seat, _name(move))
        return self.children.get(key) or self.children.setdefault(key, _Node())

    def promise(self) -> float:
        doubt = math.sqrt(math.log(self.offered) / self.visits)
        return self.reward / self.visits + EXPLORATION * doubt


def _name(move: Any) -> Any:
    """The same for a move and its copy."""
    if isinstance(move, str | int):
        return move
    if type(move) is tuple:
        return tuple(map(_name, move))
    has_no_repr = not defines(move, "__repr__") and hasattr(move, "__dict__")
    return (type(move), repr(vars(move))) if has_no_repr else repr(move)


def choose(
    state: State, seat: int, moves: list[Any], skill: float, rng: Random, watch: Watch
) -> Any:
    """Skill 0 moves at random. From there the simulations grow geometrically."""
    simulations = round(MOST_SIMULATIONS**skill) - 1
    if len(moves) == 1 or not simulations:
        return rng.choice(moves)
    root, alone, finals = _Node(), len(state.barred) == 1, list[float]()
    for _ in range(simulations):
        watch.beats += 1
        imagined = state.as_seen_by(seat, rng)
        path = _descend(root, imagined, rng)
        scores = _play_out(imagined, rng)
        rewards = [_rank(scores[0], finals)] if alone else _win_shares(scores)
        for node, mover in path:
            node.visits += 1
            node.reward += rewards[mover]
    moves = moves.copy()
    rng.shuffle(moves)
    # One win and one loss are assumed, so that a move tried once does not look certain.
    nodes = [root.child(seat, move) for move in moves]
    worth = [(node.reward + 1) / (node.visits + 2) for node in nodes]
    return moves[worth.index(max(worth))]


def _descend(node: _Node, state: State, rng: Random) -> list[tuple[_Node, int]]:
    path = []
    while (seat := state.to_move()) is not None:
        moves = state.legal_moves(seat)
        children = [node.child(seat, move) for move in moves]
        for child in children:
            child.offered += 1
        untried = [index for index, child in enumerate(children) if not child.visits]
        best = rng.choice(untried) if untried else children.index(max(children, key=_Node.promise))
        node = children[best]
        state.play(moves[best])
        path.append((node, seat))
        if untried:
            break
    return path


def _play_out(state: State, rng: Random) -> list[float]:
    for _ in range(LONGEST_PLAYOUT):
        if (seat := state.to_move()) is None:
            break
        moves = state.legal_moves(seat)
        state.play(moves[int(rng.random() * len(moves))])
    return state.scores()


def _win_shares(scores: list[float]) -> list[float]:
    best = max(scores)
    return [(score == best) / scores.count(best) for score in scores]


def _rank(score: float, finals: list[float]) -> float:
    """A solo score, on the scale of those that the search has seen."""
    finals.append(score)
    low, high = min(finals), max(finals)
    return (score - low) / (high - low) if high > low else 0.5
