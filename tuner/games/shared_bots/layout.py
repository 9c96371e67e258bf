"""What is fixed on the board before a game, and how much is left to be placed at random."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tuner.core.errors import KeyPath, Mistake
from tuner.core.views import Square
from tuner.games.shared_bots.settings import Board, Rules

_BOARD = ("rules", "board")
Located = list[tuple[Square, KeyPath]]


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    barriers: frozenset[Square]
    items: Counter[Square]
    zones: list[list[Square]]
    random_barriers: int
    random_items: int
    free: list[Square]
    """Where random barriers, items and robots may go."""


def _given(board: Board, key: str, letter: str) -> Located:
    listed = getattr(board, key)
    listed = [] if isinstance(listed, int) else listed
    return [
        *(
            ((column, row), (*_BOARD, "map"))
            for row, line in enumerate(board.map or (), 1)
            for column, square in enumerate(line, 1)
            if square == letter
        ),
        *((at, (*_BOARD, key, index)) for index, at in enumerate(listed)),
    ]


def _ring(board: Board, players: int) -> list[list[Square]]:
    """Lay out zones of 2 by 2 at equal angles round the middle, clockwise from the top."""

    def first(side: int, share: float) -> int:
        middle = (side - 2) / 2
        # Halfway to the edge, but on a small board far enough out to keep apart.
        offset = round(share * max(middle / 2, min(middle, 2)), 6)
        # A tie rounds outward, so that the left mirrors the right.
        return 1 + math.floor(middle + offset + (0.5 if offset > 0 else 0.499))

    angles = [math.tau * seat / players for seat in range(players)]
    corners = [(first(board.width, math.sin(a)), first(board.height, -math.cos(a))) for a in angles]
    return [[(x + east, y + south) for south in (0, 1) for east in (0, 1)] for x, y in corners]


def lay_out(rules: Rules, players: int) -> Layout:
    board = rules.board
    barriers = frozenset(at for at, _ in _given(board, "blocked", "X"))
    items = Counter(at for at, _ in _given(board, "items", "*"))
    zones = rules.zones[:players] if rules.zones else _ring(board, players)
    taken = {*barriers, *items, *(at for zone in zones for at in zone)}
    taken |= {robot.at for robot in rules.robots or ()}
    squares = ((x, y) for y in range(1, board.height + 1) for x in range(1, board.width + 1))
    barrier_count, item_count = (
        n if isinstance(n, int) else 0 for n in (board.blocked, board.items)
    )
    free = [at for at in squares if at not in taken]
    return Layout(
        board.width, board.height, barriers, items, zones, barrier_count, item_count, free
    )


def mistakes(rules: Rules, layout: Layout, players: int) -> Iterator[Mistake]:
    board = rules.board
    if board.map and (len(board.map[0]), len(board.map)) != (board.width, board.height):
        size = f"{len(board.map[0])} by {len(board.map)}"
        yield Mistake(f"the map is {size}, so leave out `width` and `height`.", _BOARD)
        return
    yield from _zone_mistakes(rules, layout, players)
    yield from _square_mistakes(rules, layout)
    robots = 0 if rules.robots else rules.robot_count(players)
    if layout.random_barriers + layout.random_items + robots > len(layout.free):
        yield Mistake(
            f"there is no room: barriers ({layout.random_barriers}), items ({layout.random_items}) "
            f"and robots ({robots}) each need a free square, and there are {len(layout.free)}.",
            _BOARD,
        )
    loads = [robot.carrying for robot in rules.robots or ()]
    if not (layout.items or layout.random_items or any(loads)):
        yield Mistake("there are no items to play for.", (*_BOARD, "items"))
    for index, load in enumerate(loads):
        if load > (rules.carry_limit or load):
            path = ("rules", "robots", index, "carrying")
            yield Mistake(f"this is above the `carry_limit` of {rules.carry_limit}.", path)


def _trouble(layout: Layout, at: Square) -> str:
    if not (1 <= at[0] <= layout.width and 1 <= at[1] <= layout.height):
        return f"is off the board, which is {layout.width} by {layout.height}"
    return "has a barrier" * (at in layout.barriers)


def _zone_mistakes(rules: Rules, layout: Layout, players: int) -> Iterator[Mistake]:
    if len(layout.zones) < players:
        message = f"{players} players need {players} zones, got {len(layout.zones)}."
        yield Mistake(message, ("rules", "zones"))
    owners: dict[Square, int] = {}
    for seat, zone in enumerate(layout.zones):
        for index, at in enumerate(zone):
            shared = owners.setdefault(at, seat) != seat
            trouble = _trouble(layout, at) or f"is in seat {owners[at] + 1}'s zone too" * shared
            if trouble and rules.zones:
                yield Mistake(f"{list(at)} {trouble}.", ("rules", "zones", seat, index))
            elif trouble:
                message = f"seat {seat + 1}'s zone would cover {list(at)}, which {trouble}."
                yield Mistake(f"{message} Change the board, or give `rules.zones`.", _BOARD)
                return


def _square_mistakes(rules: Rules, layout: Layout) -> Iterator[Mistake]:
    for at, path in _given(rules.board, "blocked", "X"):
        if at[0] > layout.width or at[1] > layout.height:
            yield Mistake(f"{list(at)} {_trouble(layout, at)}.", path)
    owners = {at: seat for seat, zone in enumerate(layout.zones, 1) for at in zone}
    for at, path in _given(rules.board, "items", "*"):
        if trouble := _trouble(layout, at):
            yield Mistake(f"{list(at)} {trouble}.", path)
        elif at in owners:
            yield Mistake(f"the item at {list(at)} is already in seat {owners[at]}'s zone.", path)
        elif layout.items[at] > (rules.square_limit or layout.items[at]):
            yield Mistake(f"{list(at)} has more items than `square_limit` allows.", path)
    starts = [robot.at for robot in rules.robots or ()]
    for index, at in enumerate(starts):
        if trouble := _trouble(layout, at) or "has another robot" * (at in starts[:index]):
            yield Mistake(f"{list(at)} {trouble}.", ("rules", "robots", index))
