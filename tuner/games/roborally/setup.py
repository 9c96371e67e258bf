"""From checked settings to the `Setup` that the rules read. Nothing here imports Numba."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np

from tuner.core.bots import MIXED, Catalogue
from tuner.core.errors import InputError, Mistake
from tuner.core.game import Player
from tuner.core.setting_types import FACINGS
from tuner.core.views import Square
from tuner.engine.records import blank, draft, to_bytes
from tuner.games.roborally import state
from tuner.games.roborally.boards import checks
from tuner.games.roborally.boards import settings as keys
from tuner.games.roborally.boards.settings import REGISTERS, Board, Pose
from tuner.games.roborally.boards.squares import Geometry, beside
from tuner.games.roborally.bots.records import skill_of
from tuner.games.roborally.cards import WAIT
from tuner.games.roborally.decisions import LAY
from tuner.games.roborally.settings import STYLES, Rules, Seat
from tuner.games.roborally.state import Floor, Setup, Tile

FLOORS_KEPT = 64
_TILES = {
    keys.PIT: Tile.PIT,
    keys.WRENCH: Tile.WRENCH,
    keys.HAMMER: Tile.WRENCH,
    keys.ENERGY: Tile.ENERGY,
}


@dataclass(frozen=True)
class Machinery:
    """How an edition runs the floor, mostly as `Floor` names it."""

    has_archives: bool
    """If not, it has an antenna and reboot tokens, and no crushers."""
    belt_steps: tuple[int, int, int]
    """The speeds that move in each step of a register."""
    belts_push: bool
    lasers_pierce: bool
    flags_each_register: bool
    card_mix: tuple[int, ...]


@dataclass(frozen=True)
class Course:
    """A checked board, with each seat's start."""

    floor: bytes
    starts: list[Pose]
    warnings: list[Mistake]


@dataclass(frozen=True)
class _Wanted:
    """The settings of a course, with their text as a cache's key, since they hold lists."""

    text: str
    machinery: Machinery
    by_path: bool
    board: Board = field(compare=False)
    own: list[Pose | None] = field(compare=False)


def cell_of(board: Board, square: Square) -> int:
    return square[1] * (board.width + 2) + square[0]


def square_of(board: Board, cell: int) -> Square:
    row, column = divmod(cell, board.width + 2)
    return column, row


def course(rules: Rules, seats: Sequence[Seat], machinery: Machinery) -> Course:
    own = [seat.start for seat in seats]
    text = f"{rules.board.model_dump_json()} {own}"
    return _course(_Wanted(text, machinery, rules.distance == "path", rules.board, own))


@lru_cache(FLOORS_KEPT)
def _course(wanted: _Wanted) -> Course:
    board, antenna = wanted.board, not wanted.machinery.has_archives
    if mistakes := checks.mistakes(board, wanted.own, antenna):
        raise InputError(*mistakes)
    starts, ground = checks.starts(board, wanted.own), Geometry(board, antenna)
    floor: Any = blank(Floor)
    for name, value in vars(wanted.machinery).items():
        if name != "belt_steps":
            floor[name] = value
    floor.stride, floor.cells = board.width + 2, (board.width + 2) * (board.height + 2)
    floor["step"] = [cell_of(board, beside((0, 0), facing)) for facing in FACINGS]
    floor.first_start = cell_of(board, starts[0].at)
    _lay(floor, board, ground, wanted.machinery.belt_steps)
    _fit(floor, board, ground, antenna)
    _measure(floor, board, ground, wanted.by_path, wanted.machinery.belt_steps)
    if board.antenna and antenna:
        _divide(floor, board, board.antenna)
    unused = (state.CELLS - floor.cells) * floor["squares"].itemsize
    packed = to_bytes(floor)[: floor.itemsize - unused]
    counted = range(1 if wanted.machinery.flags_each_register else REGISTERS, REGISTERS + 1)
    warnings = list(checks.warnings(board, antenna, counted))
    if wanted.by_path and floor.riding:
        message = "the distance to a flag that rides the belts is always columns plus rows."
        warnings.append(Mistake(message, ("rules", "distance")))
    return Course(packed, starts, warnings)


def _cells(board: Board) -> list[int]:
    return [cell_of(board, square) for square, _ in board.squares()]


def _lay(floor: Any, board: Board, ground: Geometry, belt_steps: Sequence[int]) -> None:
    rows, always = [], _works(0, range(1, REGISTERS + 1))
    for at, token in board.squares():
        facing, speed = keys.BELTS.get(token, ("north", 0))
        machines = sum(1 << step for step, speeds in enumerate(belt_steps) if speed & speeds)
        machines |= (token in keys.GEARS) << state.GEARS
        rows.append(
            (
                *at,
                Tile.SOLID if at in ground.solids else _TILES.get(token, Tile.PLAIN),
                sum(ground.blocked(at, side) << bit for bit, side in enumerate(FACINGS)),
                machines * always,
                FACINGS.index(facing),
                speed > 0 and at not in board.straight,
                keys.GEARS.get(token, 0),
            )
        )
    names = ("column", "row", "tile", "walls", "works", "belt", "curved", "gear")
    cells = _cells(board)
    for name, values in zip(names, zip(*rows, strict=True), strict=True):
        floor["squares"][name][cells] = values


def _works(machine: int, registers: Sequence[int]) -> int:
    return sum(1 << (register - 1) * state.MACHINES + machine for register in set(registers))


def _fit(floor: Any, board: Board, ground: Geometry, antenna: bool) -> None:
    squares, crushers = floor["squares"], [] if antenna else board.crushers
    floor.timed, floor.laser_count = bool(board.pushers or crushers), len(board.lasers)
    for pusher in board.pushers:
        square = squares[cell_of(board, pusher.at)]
        square.pusher = FACINGS.index(pusher.facing)
        square.works |= _works(state.PUSHERS, pusher.registers)
    for crusher in crushers:
        squares[cell_of(board, crusher.at)].works |= _works(state.CRUSHERS, crusher.registers)
    for number, laser in enumerate(board.lasers):
        floor["lasers"][number] = cell_of(board, laser.at), FACINGS.index(laser.facing), laser.beams
        lit = [cell_of(board, at) for at in ground.beam(laser.at, laser.facing)]
        squares["beams"][lit] += laser.beams
        squares["lasers"][lit] |= 1 << number % state.LASER_BITS


def _measure(
    floor: Any, board: Board, ground: Geometry, by_path: bool, belt_steps: Sequence[int]
) -> None:
    squares, cells, floor.flag_count = floor["squares"], _cells(board), len(board.flags)
    for number, flag in enumerate(board.flags):
        floor["flag_cells"][number] = cell_of(board, flag)
        floor.riding |= board.rides(flag) << number
        haunts = ground.circuit(flag, belt_steps) if board.rides(flag) else [flag]
        squares["haunts"][[cell_of(board, at) for at in haunts]] |= 1 << number
        walks = ground.walks(*haunts)
        direct = {at: abs(at[0] - flag[0]) + abs(at[1] - flag[1]) for at, _ in board.squares()}
        walk = [walks.get(at, state.CUT_OFF + steps) for at, steps in direct.items()]
        squares["walk"][cells, number] = walk
        squares["distance"][cells, number] = walk if by_path else list(direct.values())
    for at, _ in board.squares() if floor.riding else ():
        there = ground.carried(at, belt_steps)
        squares["drift"][cell_of(board, at)] = cell_of(board, there) if there else state.NOWHERE


def _divide(floor: Any, board: Board, antenna: Pose) -> None:
    """Lay out the plates, their reboot tokens, and the order in which the antenna serves the
    cells."""

    def served(at: Square) -> tuple[int, float]:
        east, south = at[0] - antenna.at[0], at[1] - antenna.at[1]
        x, y = beside((0, 0), antenna.facing)
        clockwise = math.atan2(south * x - east * y, east * x + south * y) % math.tau
        return abs(east) + abs(south), clockwise

    squares, cells, places = floor["squares"], _cells(board), [at for at, _ in board.squares()]
    last_first = [cell_of(board, at) for at in sorted(places, key=served, reverse=True)]
    squares["nearness"][last_first] = range(len(places))
    plates = np.array([checks.plate_of(board, at) for at in places])
    squares["plate"][cells] = plates
    for token in board.reboots:
        plate = np.array(cells)[plates == checks.plate_of(board, token.at)]
        squares["token"][plate] = cell_of(board, token.at)
        squares["arrow"][plate] = FACINGS.index(token.facing)


def style_code(style: str | int) -> int:
    """Return the code of a style, or of the number of one draw of `MIXED`."""
    if isinstance(style, str):
        return state.ANY_STYLE if style == MIXED else list(STYLES).index(style)
    return state.ANY_STYLE + 1 + style


def seated(
    kind: type[Setup],
    rules: Rules,
    seats: Sequence[Seat],
    players: Sequence[Player],
    bots: Catalogue,
    starts: Sequence[Pose],
    move_of: Callable[[str], int],
) -> Any:
    """Make a draft of an edition's `Setup`. `move_of` reads a card of a script."""
    packed = draft(kind)
    packed["seats"], packed["max_turns"] = len(seats), rules.max_turns
    packed["style_count"] = len(bots.styles)
    for entry, seat, player, start in zip(packed["entries"], seats, players, starts, strict=False):
        entry["start"] = cell_of(rules.board, start.at)
        entry["facing"] = FACINGS.index(start.facing)
        if seat.script is None:
            entry["skill"] = skill_of(player.skill)
            entry["style"] = style_code(player.style or MIXED)
            continue
        entry["scripted"], entry["script"] = 1, LAY | WAIT
        for number, turn in enumerate(seat.script):
            for register, card in enumerate(turn):
                entry["script"][number * REGISTERS + register] = move_of(card)
    return packed


def with_floor(packed: Any, floor: bytes) -> bytes:
    start = packed.dtype.fields["floor"][1]
    return bytes(np.frombuffer(packed, np.uint8, start)) + floor
