"""A game in play as plain Python, hidden cards and all, for telling and checking it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tuner.core.game import Story
from tuner.core.views import Square
from tuner.games.shared_bots.cards import EMPTY
from tuner.games.shared_bots.moves import Play, play_of
from tuner.games.shared_bots.state import STRIDE, WALL


class Slot(NamedTuple):
    """An `Instruction`'s fields, and the seat whose firewall guards it."""

    card: int
    action: int
    squares: int
    last: int
    laid_by: int
    expected: int
    firewall: int


@dataclass(frozen=True)
class Moment:
    """The game after one step. `phase` is the one that comes next."""

    round: int
    phase: int
    order: list[int]
    seat: int
    turns: int
    play: Play
    result: int
    """The card drawn before a play, or what came of an instruction."""
    refused: list[tuple[int, Play]]
    """Lines of scripts, each with its seat."""
    robots: list[Square]
    loads: list[int]
    halted: list[int]
    programs: list[list[Slot]]
    items: dict[Square, int]
    scores: list[int]
    hands: list[Counter[int]]
    deck: Counter[int]
    discards: Counter[int]


@dataclass(frozen=True, kw_only=True)
class Retold(Story):
    """A story with the moments behind its frames, which show whether a card has gone missing."""

    moments: list[Moment]


def square_of(number: int) -> Square:
    return int(number) % STRIDE, int(number) // STRIDE


def barriers(setup: Any, state: Any) -> list[Square]:
    walls = map(square_of, (state["table"]["floor"]["closed"] == WALL).nonzero()[0])
    return [(x, y) for x, y in walls if 1 <= x <= setup["width"] and 1 <= y <= setup["height"]]


def snapshot(
    setup: Any,
    state: Any,
    move: int = EMPTY,
    result: int = 0,
    refused: Sequence[tuple[int, Play]] = (),
) -> Moment:
    table, cards = state["table"], state["cards"]
    players, slots, floor = setup["players"], setup["slots"], table["floor"]
    robots = floor["robots"][: setup["robots"]]
    programs = table["programs"][: setup["robots"]]
    laid, guards = (programs[key][:, :slots].tolist() for key in ("slots", "firewalls"))
    return Moment(
        round=int(table["round_number"]),
        phase=int(table["phase"]),
        order=table["order"][:players].tolist(),
        seat=int(table["turn"]["seat"]),
        turns=int(table["turns"]),
        play=play_of(move),
        result=int(result),
        refused=list(refused),
        robots=list(map(square_of, robots["square"])),
        loads=robots["load"].tolist(),
        halted=robots["halted"].tolist(),
        programs=[
            [Slot._make((*fields, guard)) for fields, guard in zip(*program, strict=True)]
            for program in zip(laid, guards, strict=True)
        ],
        items={square_of(at): int(floor["items"][at]) for at in floor["items"].nonzero()[0]},
        scores=floor["scores"][:players].tolist(),
        hands=[
            Counter({card: count for card, count in enumerate(hand) if count})
            for hand in cards["hands"]["cards"][:players].tolist()
        ],
        deck=Counter(cards["deck"][: cards["deck_count"]].tolist()),
        discards=Counter(cards["discards"][: cards["discard_count"]].tolist()),
    )
