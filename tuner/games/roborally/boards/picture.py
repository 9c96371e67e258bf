"""A board as reports and replays draw it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tuner.core import views
from tuner.core.views import Feature, Square
from tuner.games.roborally.boards.settings import (
    BELTS,
    ENERGY,
    GEARS,
    HAMMER,
    PIT,
    SOLID,
    WRENCH,
    Board,
    Pose,
)
from tuner.games.roborally.boards.squares import Geometry


def picture(
    board: Board, starts: Sequence[Pose], antenna: bool, counters: dict[str, str]
) -> views.Board:
    """Draw a board. `antenna` says whether the edition has one, and so which parts count."""
    floor = (_printed(square, token, antenna) for square, token in board.squares())
    features = [*filter(None, floor), *_fittings(board, antenna)]
    features += (Feature("start", s.at, "frame", seat) for seat, s in enumerate(starts, 1))
    features += (
        Feature("start of a riding flag", at, "flag", "grey", text=str(number))
        if board.rides(at)
        else Feature("flag", at, "flag", "orange", text=str(number))
        for number, at in enumerate(board.flags, 1)
    )
    solid = [square for square, token in board.squares() if token == SOLID]
    return views.Board(board.width, board.height, solid, features=features, counters=counters)


def as_painted(board: Board, antenna: bool) -> views.Board:
    """Draw a board with every one of its starts, each with its number and the way that it faces."""
    drawn = picture(board, [], antenna, {})
    starts = [
        part
        for number, start in enumerate(board.starts, 1)
        for part in (
            Feature("start", start.at, "frame", "blue", text=str(number)),
            Feature("start", start.at, "piston", "blue", start.facing),
        )
    ]
    return replace(drawn, features=[*drawn.features, *starts])


def flag_marks(board: Board, flags: Sequence[Square]) -> list[dict[str, Any]]:
    """Mark the flags that ride the belts, from where each now is."""
    flag = {"kind": "flag", "shape": "flag", "colour": "orange"}
    return [
        {**flag, "at": list(at), "text": str(number)}
        for number, (start, at) in enumerate(zip(board.flags, flags, strict=False), 1)
        if board.rides(start)
    ]


def _printed(at: Square, token: str, antenna: bool) -> Feature | None:
    if token in BELTS:
        facing, speed = BELTS[token]
        if speed == 1:
            return Feature("belt", at, "arrow", "green", facing)
        return Feature("express belt", at, "double-arrow", "blue", facing)
    if token in GEARS:
        return Feature("gear", at, "clockwise" if GEARS[token] > 0 else "anticlockwise", "purple")
    if token == PIT:
        return Feature("pit", at, "disc")
    sites = {ENERGY: "energy space"} if antenna else {WRENCH: "wrench", HAMMER: "wrench"}
    return Feature(sites[token], at, "plus", "grey") if token in sites else None


def _fittings(board: Board, antenna: bool) -> Iterator[Feature]:
    ground = Geometry(board, antenna)
    for laser in board.lasers:
        for index, square in enumerate(ground.beam(laser.at, laser.facing)):
            beams = f"×{laser.beams}" if laser.beams > 1 and not index else ""
            yield Feature("laser", square, "beam", "red", laser.facing, beams)
    for pusher in board.pushers:
        yield Feature("pusher", pusher.at, "piston", "grey", pusher.facing, _on(pusher.registers))
    if antenna:
        yield from (
            Feature("reboot token", r.at, "arrow", "purple", r.facing) for r in board.reboots
        )
        if board.antenna:
            yield Feature("antenna", board.antenna.at, "star")
    else:
        for crusher in board.crushers:
            yield Feature("crusher", crusher.at, "cross", "red", text=_on(crusher.registers))
    yield from (Feature("wall", wall.at, "edge", facing=wall.side) for wall in board.walls)


def _on(registers: list[int]) -> str:
    return "".join(map(str, sorted(set(registers))))
