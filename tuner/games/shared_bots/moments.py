"""A game in play as plain Python, hidden cards and all, for telling and checking it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from tuner.core.game import Story
from tuner.core.views import Square
from tuner.games.shared_bots.scripts import Line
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
    drew: int
    play: Line
    refused: int
    result: int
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
    """Frames show the board. Whether a card has gone missing takes the moments behind them."""

    moments: list[Moment]


def _square(number: int) -> Square:
    return int(number) % STRIDE, int(number) // STRIDE


def barriers(setup: Any, game: Any) -> list[Square]:
    walls = map(_square, (game["table"]["floor"]["closed"] == WALL).nonzero()[0])
    return [(x, y) for x, y in walls if 1 <= x <= setup["width"] and 1 <= y <= setup["height"]]


def snapshot(setup: Any, game: Any) -> Moment:
    table, cards, news = game["table"], game["cards"], game["news"]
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
        drew=int(news["drew"]),
        play=Line(*news["play"].tolist()),
        refused=int(news["refused"]),
        result=int(news["result"]),
        robots=list(map(_square, robots["square"])),
        loads=robots["load"].tolist(),
        halted=robots["halted"].tolist(),
        programs=[
            [Slot._make((*fields, guard)) for fields, guard in zip(*program, strict=True)]
            for program in zip(laid, guards, strict=True)
        ],
        items={_square(at): int(floor["items"][at]) for at in floor["items"].nonzero()[0]},
        scores=floor["scores"][:players].tolist(),
        hands=[
            Counter({card: count for card, count in enumerate(hand) if count})
            for hand in cards["hands"]["cards"][:players].tolist()
        ],
        deck=Counter(cards["deck"][: cards["deck_count"]].tolist()),
        discards=Counter(cards["discards"][: cards["discard_count"]].tolist()),
    )
