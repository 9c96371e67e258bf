"""Checked settings, as the numbers that the compiled rules read."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np

from tuner.core.bots import MIXED
from tuner.core.errors import InputError, KeyPath, Mistake
from tuner.core.expressions import Expression, parse
from tuner.core.game import Player
from tuner.core.setting_types import FACINGS
from tuner.core.style_shares import read_shares
from tuner.engine.records import draft, to_bytes
from tuner.games.us_vs_it import checks
from tuner.games.us_vs_it.bots.mind import habits
from tuner.games.us_vs_it.bots.routes import pack as pack_actions
from tuner.games.us_vs_it.bots.styles import CODES
from tuner.games.us_vs_it.ground import Ground
from tuner.games.us_vs_it.program import bytecode, words
from tuner.games.us_vs_it.settings import MAX_TANK_WEAPONS, Robot, Rows, Rules, Seat, Tanks
from tuner.games.us_vs_it.state import (
    FAR,
    MASK,
    STRIDE,
    UNLIMITED,
    Action,
    Setup,
    TankAction,
    Target,
    Weapon,
)

_ALWAYS = parse("always")
_ACTIONS = {action.name.lower(): action for action in Action}

Armoury = dict[str, Rows | list[int]]
"""Each weapon's grid (a tuple of rows) or line (a list), in the order of `Setup.weapons`."""


@dataclass(frozen=True)
class Packed:
    setup: bytes
    senses: dict[int, Expression]
    """What each sensing instruction reads."""
    triggers: list[tuple[int, int]]
    """Where each order's instructions start and end."""
    cells: int
    """Of all its weapons."""
    tanks_key: object
    """Equal for two setups with the same board, range, hits and ways to drive."""


def armoury(robot: Robot) -> Armoury:
    return {
        "laser": robot.laser,
        "fist": robot.fist,
        "mine": robot.mine.grid,
        "explosion": robot.explosion,
        **{name: weapon.grid or weapon.line or [] for name, weapon in robot.weapons.items()},
    }


class _Routines:
    """A compiler of expressions, which gathers their mistakes so that all are reported together."""

    def __init__(self, knobs: Mapping[str, float]) -> None:
        self.knobs = knobs
        self.assembler = bytecode.Assembler(knobs)
        self.mistakes: list[Mistake] = []
        self.tanks_key: object = None

    def add(
        self, tree: Expression, offered: words.Vocabulary, *path: str | int
    ) -> tuple[int, int, int]:
        try:
            return self.assembler.routine(tree, offered)
        except ValueError as error:
            self.mistakes.append(Mistake(str(error), path))
            return 0, 0, 0

    def fork(self) -> "_Routines":
        twin = _Routines(self.knobs)
        twin.assembler, twin.mistakes = self.assembler.fork(), list(self.mistakes)
        twin.tanks_key = self.tanks_key
        return twin

    def check(self, tree: Expression, offered: words.Vocabulary, *path: str | int) -> None:
        """Check an expression that nothing uses. Packing it would hide that it has no effect."""
        unused = _Routines(self.knobs)
        unused.add(tree, offered, *path)
        self.mistakes += unused.mistakes


def pack(
    rules: Rules, tanks: tuple[bytes, _Routines], ground: Ground, mistakes: Iterable[Mistake]
) -> Packed:
    """Add the rest to `with_tanks`. Raises InputError for the checks' mistakes and its own."""
    setup, routines = draft(Setup, tanks[0]), tanks[1].fork()
    routines.mistakes[:0] = mistakes
    setup["width"], setup["height"] = ground.width, ground.height
    setup["max_turns"], setup["tanks_first"] = rules.max_turns, rules.first == "tanks"
    setup["robot"] = (*checks.robot_start(rules), FACINGS.index("south"), rules.robot.hp)
    return _with_robot(setup, rules.robot, ground, routines, checks.ROBOT_KEY)


def pack_alone(
    robot: Robot, knobs: Mapping[str, float], ground: Ground, targets: int, key: KeyPath
) -> Packed:
    """Pack a robot with no goal line and no start, among `targets` tanks that something else
    moves."""
    setup = draft(Setup)
    routines = _Routines(knobs)
    routines.mistakes += checks.robot_mistakes(robot, key)
    # The goal line lies past row `height`, so this puts it out of reach.
    setup["width"], setup["height"], setup["tank_count"] = ground.width, FAR, targets
    setup["robot"] = (0, 0, FACINGS.index("south"), robot.hp)
    return _with_robot(setup, robot, ground, routines, key)


def _with_robot(
    setup: Any, robot: Robot, ground: Ground, routines: _Routines, key: KeyPath
) -> Packed:
    setup["open"], setup["sight"] = ground.open.ravel(), ground.sight.ravel()
    spans = _pack_program(setup, robot, routines, key)
    if routines.mistakes:
        raise InputError(*routines.mistakes)
    cells = _pack_weapons(setup, robot)
    assembler = routines.assembler
    _fill(setup["code"], assembler.code, np.uint16)
    setup["registers"][: len(assembler.registers)] = assembler.registers
    return Packed(to_bytes(setup), assembler.senses, spans, cells, routines.tanks_key)


def _fill(records: Any, rows: Sequence[tuple[int, ...]], kind: type) -> None:
    """Fill records whose fields are all of one kind. NumPy is far slower to take them as rows."""
    numbers: Any = np.fromiter(chain.from_iterable(rows), kind)
    records.view(kind)[: len(numbers)] = numbers


_last_tanks: list[tuple[Any, bytes, _Routines]] = []
"""A search packs thousands of robots against the same tanks."""


def with_tanks(
    rules: Rules,
    seats: Sequence[Seat],
    players: Sequence[Player],
    knobs: Mapping[str, float],
    ground: Ground,
) -> tuple[bytes, _Routines]:
    """Pack the tanks' part of a setup."""
    key = [rules.tanks, seats, players, knobs, ground]
    for had, data, routines in _last_tanks[:]:
        if had == key:
            return data, routines
    setup, routines = draft(Setup), _Routines(knobs)
    _pack_tanks(setup, rules, seats, players, ground, routines)
    _last_tanks[:] = [(key, data := to_bytes(setup), routines), *_last_tanks[:3]]
    return data, routines


def _pack_tanks(
    setup: Any,
    rules: Rules,
    seats: Sequence[Seat],
    players: Sequence[Player],
    ground: Ground,
    routines: _Routines,
) -> None:
    tanks = rules.tanks
    setup["tank_count"], setup["tank_actions"] = len(seats), tanks.actions
    setup["tank_range"], setup["damaged_moves"] = min(tanks.range or FAR, FAR), tanks.damaged_moves
    setup["repeat"], setup["stun"] = tanks.repeat, tanks.stun
    _pack_house_rules(setup, tanks)
    edge = ground.edge(tanks.edges)
    setup["edge_count"] = len(edge)
    setup["edge_poses"][: len(edge)] = [(y * STRIDE + x) * 4 + f for (x, y), f in edge.items()]
    if all(seat.hit for seat in seats):
        routines.check(tanks.hit, words.HIT, "rules", "tanks", "hit")
    numbers = {name: n for n, name in enumerate(tanks.action_names[: MASK + 1])}
    for index, (seat, player) in enumerate(zip(seats, players, strict=True)):
        crew = setup["crews"][index]
        start = (*seat.start.at, FACINGS.index(seat.start.facing)) if seat.start else (0, 0, 0)
        crew["start"] = (*start, seat.hp or tanks.hp)
        path: KeyPath = ("players", index, "hit") if seat.hit else ("rules", "tanks", "hit")
        crew["hit"] = routines.add(seat.hit or tanks.hit, words.HIT, *path)
        crew["scripted"] = seat.script is not None
        for turn, actions in enumerate(seat.script or ()):
            crew["script"][turn] = pack_actions([numbers.get(name, 0) for name in actions])
        if seat.script is None or seat.start is None:
            crew["slips"], crew["care"], crew["foresight"] = habits(player.skill)
            crew["styles"] = _codes(player.style or MIXED)
    # The tanks' expressions are compiled first, so the code so far is theirs alone.
    code = (routines.assembler.code, routines.assembler.registers, setup["crews"]["hit"].tobytes())
    key = (code, len(seats), tanks.range, tanks.reverse, tanks.actions, edge)
    routines.tanks_key = repr(key).encode() + ground.open.tobytes()


@lru_cache(maxsize=256)
def _codes(style: str) -> Any:
    percents = read_shares(style, CODES)
    return np.repeat([CODES[name] for name in percents], list(percents.values()))


def _pack_house_rules(setup: Any, tanks: Tanks) -> None:
    setup["reverse"], setup["any_order"] = tanks.reverse, tanks.order == "any"
    weapons = [
        (w.damage, min(w.range or FAR, FAR), UNLIMITED if w.uses is None else w.uses, w.straight)
        for w in tanks.weapons.values()
    ][:MAX_TANK_WEAPONS]
    setup["tank_weapon_count"], setup["tank_weapons"][: len(weapons)] = len(weapons), weapons
    choices = [
        *range(TankAction.SHOOT, TankAction.REVERSE + tanks.reverse),
        *range(TankAction.FIRST_WEAPON, TankAction.FIRST_WEAPON + len(weapons)),
    ]
    setup["choice_count"], setup["choices"][: len(choices)] = len(choices), choices


def _pack_program(
    setup: Any, robot: Robot, routines: _Routines, key: KeyPath
) -> list[tuple[int, int]]:
    """Pack the program, and return where each order's trigger starts and ends."""
    first = len(routines.assembler.code)
    setup["goes_round"] = robot.repeat
    setup["push"] = -1 if robot.push is None else robot.push
    setup["max_actions"] = routines.add(robot.max_actions, words.ACTION_LIMIT, *key, "max_actions")
    setup["mine_trigger"] = routines.add(
        robot.mine.explodes, words.MINE_TRIGGER, *key, "mine", "explodes"
    )
    setup["mines_hurt_robot"] = robot.mine.hurts_robot
    setup["mines_need_contact"] = robot.mine.explodes.name == "tank_on_mine"
    weapons, orders, ends, used = tuple(armoury(robot)), [], [], set()
    for index, step in enumerate(robot.program):
        for clause in step.clauses:
            name = clause.action
            if clause.condition is None and name in robot.triggers:
                used.add(name)
                trigger = routines.add(robot.triggers[name], words.TRIGGER, *key, "triggers", name)
            else:
                condition = clause.condition or _ALWAYS
                trigger = routines.add(condition, words.TRIGGER, *key, "program", index)
            orders.append((*_order(name, clause.target, weapons), clause.free, *trigger))
        ends.append(len(orders))
    setup["first_order"][1 : len(ends) + 1] = ends
    ops = {instruction[0] for instruction in routines.assembler.code[first:]}
    setup["robot_rolls"] = bool(ops & {bytecode.Op.CHANCE, bytecode.Op.DICE})
    setup["lays_mines"] = Action.MINE in [order[0] for order in orders]
    setup["step_count"] = len(robot.program)
    _fill(setup["orders"], orders, np.int64)
    for name in [name for name in robot.triggers if name not in used]:
        routines.check(robot.triggers[name], words.TRIGGER, *key, "triggers", name)
    return [order[-3:-1] for order in orders]


@lru_cache(maxsize=256)
def _order(name: str, aim: str | None, weapons: tuple[str, ...]) -> tuple[int, int, int]:
    """Give the action, weapon and target of an `Order`."""
    target = Target[aim.upper().replace(" ", "_")] if aim else 0
    if name in weapons and name != "mine":
        return Action.AIM if aim else Action.STRIKE, weapons.index(name), target
    return _ACTIONS.get(name, Action.WAIT), 0, target


def _pack_weapons(setup: Any, robot: Robot) -> int:
    clauses = [clause for step in robot.program for clause in step.clauses]
    used = {clause.action for clause in clauses if not clause.target} - {"mine"}
    aimed = {clause.action for clause in clauses if clause.target}
    lines, grids, aims = list[Any](), list[Any](), list[Any]()
    weapons, cells = setup["weapons"], 0
    for index, (name, values) in enumerate(armoury(robot).items()):
        is_line = isinstance(values, list)
        weapons[index] = _worst((tuple(values),), is_line)
        weapons[index]["first_cell"] = cells
        cells += len(values) ** (1 if is_line else 2)
        if name in used:
            (lines if is_line else grids).append(tuple(values))
        if name in aimed:
            aims.append(tuple(values))
    setup["feared_line"] = _worst(tuple(lines), True)
    setup["feared_grid"] = _worst(tuple(grids), False)
    setup["feared_aim"] = _worst(tuple(aims), True)
    setup["fears_key"] = _key_of((tuple(lines), tuple(grids), tuple(aims)))
    return cells


@lru_cache(maxsize=4096)
def _key_of(weapons: tuple[Any, ...]) -> int:
    return int.from_bytes(hashlib.sha256(repr(weapons).encode()).digest()[:7])


@lru_cache(maxsize=4096)
def _worst(weapons: tuple[Any, ...], is_line: bool) -> Any:
    """Return one weapon that does, on each square, the most that any of these does."""
    size = max(map(len, weapons), default=0 if is_line else 1)
    damage = np.zeros(size if is_line else (size, size), int)
    for values in weapons:
        margin = (size - len(values)) // 2
        inner = slice(margin, size - margin)
        covered = damage[: len(values)] if is_line else damage[inner, inner]
        covered[...] = np.maximum(covered, values)
    weapon = draft(Weapon)
    weapon["is_line"], weapon["reach"] = is_line, size if is_line else size // 2
    weapon["damage"][: damage.size] = damage.ravel()
    return weapon
