"""An arena's settings, checked and turned into the numbers that the compiled rules read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from tuner.core.errors import InputError, KeyPath, Mistake
from tuner.core.expressions import check_new_name
from tuner.core.setting_types import FACINGS
from tuner.engine.records import blank, from_bytes, to_bytes
from tuner.games.us_vs_it import checks
from tuner.games.us_vs_it import state as battle
from tuner.games.us_vs_it.arena import sides
from tuner.games.us_vs_it.arena.settings import Entrant, Rules, Seat
from tuner.games.us_vs_it.arena.state import Setup
from tuner.games.us_vs_it.ground import Ground
from tuner.games.us_vs_it.program.certainty import Limits
from tuner.games.us_vs_it.program.words import ALL
from tuner.games.us_vs_it.setup import Packed, pack_alone


@dataclass(frozen=True)
class Fighter:
    name: str
    robot: Entrant
    edge: int
    ground: Ground
    """The board as it looks from its edge."""
    packed: Packed


def enter(
    rules: Rules, seats: Sequence[Seat], knobs: Mapping[str, float], ground: Ground
) -> list[Fighter]:
    """Enter each seat's robot. Raises InputError with every mistake that it finds."""
    if len(seats) not in sides.EDGES:
        raise InputError(Mistake(f"an arena takes 2 or 4 robots, got {len(seats)}.", ("players",)))
    mistakes = [*checks.board_mistakes(rules.board, ground), *_room(ground, len(seats))]
    fighters, names = [], _names(seats)
    for index, (seat, side) in enumerate(zip(seats, sides.EDGES[len(seats)], strict=True)):
        robot, edge, key = seat.robot, FACINGS.index(side), ("players", index, "robot")
        if names[index] in names[:index]:
            message = f"another robot is called `{seat.name}`."
            mistakes.append(Mistake(message, ("players", index, "name")))
        mistakes += _knob_mistakes(robot, key)
        seen = sides.ground_from(edge, ground)
        try:
            packed = pack_alone(robot, {**knobs, **robot.knobs}, seen, len(seats), key)
        except InputError as error:
            mistakes += error.mistakes
        else:
            fighters.append(Fighter(names[index], robot, edge, seen, packed))
    if mistakes:
        raise InputError(*mistakes)
    return fighters


def _names(seats: Sequence[Seat]) -> list[str]:
    """Name the seats. One without a name takes its scenario's, numbered if that is in use."""
    names = [seat.name or "" for seat in seats]
    for index, seat in enumerate(seats):
        if not seat.name:
            plain = seat.robot.taken_from or f"Robot {index + 1}"
            tries = (plain if number == 1 else f"{plain} {number}" for number in count(1))
            names[index] = next(name for name in tries if name not in names)
    return names


def _room(ground: Ground, robots: int) -> Iterator[Mistake]:
    if (least := 2 if robots == 2 else 3) > ground.height or (robots == 4 and ground.width < least):
        size = "2 rows" if robots == 2 else "3 rows and 3 columns"
        yield Mistake(f"{robots} robots need at least {size}.", ("rules", "board"))
        return
    for side in sides.EDGES[robots]:
        if not sides.start_columns(sides.ground_from(FACINGS.index(side), ground), robots):
            where = " between its corners" * (robots == 4)
            message = f"a robot starts on the {side} edge, which has no open square{where}."
            yield Mistake(message, ("rules", "board"))


def _knob_mistakes(robot: Entrant, key: KeyPath) -> Iterator[Mistake]:
    for name in robot.knobs:
        try:
            check_new_name(name, ALL)
        except ValueError as error:
            yield Mistake(str(error), (*key, "knobs", name))


def warnings(rules: Rules, seats: Sequence[Seat], knobs: Mapping[str, float]) -> Iterator[Mistake]:
    side = max(rules.board.size)
    for index, seat in enumerate(seats):
        robot, key = seat.robot, ("players", index, "robot")
        limits = Limits(robot.hp, side, side, rules.max_turns, len(seats) - 1)
        yield from checks.robot_warnings(robot, key, limits, [*knobs, *robot.knobs])
        conditions = [clause.condition for step in robot.program for clause in step.clauses]
        trees = [robot.max_actions, robot.mine.explodes, *robot.triggers.values(), *conditions]
        used = {name for tree in trees if tree for name in tree.names()}
        for name in [name for name in robot.knobs if name not in used]:
            yield Mistake("this robot uses no such knob.", (*key, "knobs", name))


def pack(rules: Rules, fighters: Sequence[Fighter]) -> bytes:
    arena: Any = blank(Setup)
    arena["robots"], arena["max_turns"] = len(fighters), rules.max_turns
    arena["edge_turnaround"] = rules.edge_turnaround
    for seat, fighter in enumerate(fighters):
        side, ground = arena["sides"][seat], fighter.ground
        columns = sides.start_columns(ground, len(fighters))
        side["edge"], side["width"], side["height"] = fighter.edge, ground.width, ground.height
        side["start_count"], side["start_columns"][: len(columns)] = len(columns), columns
        arena["setups"][seat] = from_bytes(battle.Setup, fighter.packed.setup)
    return to_bytes(arena)
