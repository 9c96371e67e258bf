"""Monte Carlo tree search over what a player knows.

Each simulation starts from a fresh guess at what is hidden, with fresh dice. So a node stands for
a sequence of moves rather than a position, and counts how often its move was there to be chosen.
"""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

from tuner.adapters.python.referee import ClassBot, Referee
from tuner.adapters.python.state import State
from tuner.adapters.python.watchdog import Watch
from tuner.adapters.python.words import defines
from tuner.core.contest import Sides

MOST_SIMULATIONS = 200
EXPLORATION = 0.7
LONGEST_PLAYOUT = 1000
_PLAIN = frozenset({str, int})


class _Node:
    __slots__ = ("children", "offered", "reward", "visits")

    def __init__(self) -> None:
        self.children: dict[Any, _Node] = {}
        self.reward, self.visits, self.offered = 0.0, 0, 0

    def child(self, seat: int, move: Any) -> "_Node":
        key = (seat, move if type(move) in (str, int) else _name(move))
        return self.children.get(key) or self.children.setdefault(key, _Node())


def _name(move: Any) -> Any:
    """Return a name that is the same for a move and its copy."""
    if isinstance(move, str | int):
        return move
    if type(move) is tuple:
        return move if _PLAIN.issuperset(map(type, move)) else tuple(map(_name, move))
    has_no_repr = not defines(move, "__repr__") and hasattr(move, "__dict__")
    return (type(move), repr(vars(move))) if has_no_repr else repr(move)


class Search(ClassBot):
    is_entrant = False

    def simulations(self, skill: float) -> int:
        """Count the simulations for each move. They grow geometrically from none at skill 0."""
        tries: int = round(MOST_SIMULATIONS**skill)
        return tries - 1

    def choose(self, referee: Referee, seat: int, moves: list[Any], watch: Watch) -> Any:
        simulations, rng = self.simulations(referee.skills[seat]), referee.rngs[seat]
        if len(moves) == 1 or not simulations:
            return rng.choice(moves)
        return _best_move(referee.state, seat, moves, simulations, rng, watch)


BOT = Search("search", "It imagines many games from each position, and needs no training.")


def _best_move(
    state: State, seat: int, moves: list[Any], simulations: int, rng: Random, watch: Watch
) -> Any:
    root, finals = _Node(), list[float]()
    by_score = state.scoring.together or state.scoring.for_score
    sides = state.scoring.sides
    for _ in range(simulations):
        watch.beats += 1
        imagined = state.as_seen_by(seat, rng)
        imagined.choose_first(seat)
        path = _descend(root, imagined, rng)
        imagined.play_at_random(rng, LONGEST_PLAYOUT)
        scores = imagined.standings()
        rewards = (
            [_rank(each, finals) for each in scores] if by_score else _win_shares(scores, sides)
        )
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
    path: list[tuple[_Node, int]] = []
    new, chosen = False, 0
    while (seat := state.to_move()) is not None:
        moves = state.legal_moves(seat)
        children = [node.child(seat, move) for move in moves]
        for child in children:
            child.offered += 1
        untried = [index for index, child in enumerate(children) if not child.visits]
        best = rng.choice(untried) if untried else _most_promising(children)
        state.play(moves[best])
        path.append((children[best], seat))
        new, chosen = new or bool(untried), chosen + 1
        # Seats that move at once all choose at one node, so that none answers another's move.
        if state.waiting:
            continue
        if new:
            break
        together = frozenset(path[-chosen:]) if chosen > 1 else None
        node = node.children.setdefault(together, _Node()) if together else children[best]
        chosen = 0
    return path


def _most_promising(nodes: list[_Node]) -> int:
    promises = [
        node.reward / node.visits + EXPLORATION * math.sqrt(math.log(node.offered) / node.visits)
        for node in nodes
    ]
    return promises.index(max(promises))


def _win_shares(scores: Sequence[float], sides: Sides) -> list[float]:
    best = max(scores)
    level = sum(scores[side[0]] == best for side in sides)
    return [(score == best) / level for score in scores]


def _rank(score: float, finals: list[float]) -> float:
    """Put a solo or shared score on the scale of those that the search has seen."""
    finals.append(score)
    low, high = min(finals), max(finals)
    return (score - low) / (high - low) if high > low else 0.5
