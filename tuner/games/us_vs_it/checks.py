"""What is wrong or doubtful about settings that are each valid alone."""

from collections.abc import Collection, Iterator, Sequence

from tuner.core.errors import KeyPath, Mistake, suggest
from tuner.core.evaluate import evaluate
from tuner.core.expressions import Expression, check_new_name
from tuner.core.views import Square
from tuner.games.us_vs_it.ground import Ground
from tuner.games.us_vs_it.program import words
from tuner.games.us_vs_it.program.certainty import Limits, foregone
from tuner.games.us_vs_it.program.steps import ACTIONS, TARGETS, TURNS, Clause
from tuner.games.us_vs_it.settings import (
    MAX_INVENTED,
    MAX_TANK_WEAPONS,
    TANK_ACTIONS,
    Board,
    Robot,
    Rules,
    Seat,
)

ROBOT_KEY = ("rules", "robot")
_ON_ITS_TARGET = {"has_target", "facing_target", "target_range"}


def tank_names(seats: Sequence[Seat]) -> list[str]:
    return [seat.name or f"Tank {number}" for number, seat in enumerate(seats, 1)]


def robot_start(rules: Rules) -> Square:
    return rules.robot.start or (rules.board.size[0] // 2 + 1, 1)


def mistakes(rules: Rules, seats: Sequence[Seat], ground: Ground) -> Iterator[Mistake]:
    yield from board_mistakes(rules.board, ground)
    yield from _starts(rules, seats, ground)
    yield from _tank_mistakes(rules, seats)
    yield from robot_mistakes(rules.robot, ROBOT_KEY)
    names = ["robot"]
    for index, name in enumerate(tank_names(seats)):
        if name in names:
            yield Mistake(f"another piece is called `{name}`.", ("players", index, "name"))
        names.append(name)


def board_mistakes(board: Board, ground: Ground) -> Iterator[Mistake]:
    for key, size in (("width", ground.width), ("height", ground.height)):
        if getattr(board, key) not in (None, size):
            message = f"the board has a `map`, which makes its {key} {size}."
            yield Mistake(message, ("rules", "board", key))
    for index, square in enumerate(board.blocked):
        if not ground.holds(square):
            yield Mistake(_off_board(square, ground), ("rules", "board", "blocked", index))


def _starts(rules: Rules, seats: Sequence[Seat], ground: Ground) -> Iterator[Mistake]:
    wanted: list[tuple[str, Square, KeyPath]] = [
        ("the robot", robot_start(rules), (*ROBOT_KEY, "start"))
    ]
    for index, (name, seat) in enumerate(zip(tank_names(seats), seats, strict=True)):
        if seat.start:
            wanted.append((name, seat.start.at, ("players", index, "start", "at")))
    taken: dict[Square, str] = {}
    for name, square, path in wanted:
        if not ground.holds(square):
            yield Mistake(_off_board(square, ground), path)
        elif square in ground.walls:
            yield Mistake(f"{name} would start on {list(square)}, which is blocked.", path)
        elif square in taken:
            yield Mistake(f"{taken[square]} already starts on {list(square)}.", path)
        taken[square] = name
    room = len(ground.edge(rules.tanks.edges).keys() - taken)
    if (choosers := sum(seat.start is None for seat in seats)) > room:
        yield Mistake(
            f"{choosers} tanks need a square on the {' or '.join(rules.tanks.edges)} edge, "
            f"which has room for {room}.",
            ("players",),
        )


def _tank_mistakes(rules: Rules, seats: Sequence[Seat]) -> Iterator[Mistake]:
    tanks, key = rules.tanks, ("rules", "tanks", "weapons")
    if len(tanks.weapons) > MAX_TANK_WEAPONS:
        yield Mistake(f"expected at most {MAX_TANK_WEAPONS} weapons.", key)
    for name in tanks.weapons:
        try:
            check_new_name(name, TANK_ACTIONS)
        except ValueError as error:
            yield Mistake(str(error), (*key, name))
    for index, seat in enumerate(seats):
        for turn, actions in enumerate(seat.script or ()):
            for place, action in enumerate(actions):
                if problem := _script_problem(action, place, tanks.allowed):
                    yield Mistake(problem, ("players", index, "script", turn, place))


def _script_problem(action: str, place: int, allowed: list[str]) -> str:
    if action in allowed:
        return "`later` must come first in its turn." if action == "later" and place else ""
    if needed := {"reverse": "reverse: true", "later": "order: any"}.get(action):
        return f"`{action}` needs `{needed}` under `rules.tanks`."
    return f"unknown action `{action}`. {suggest(action, allowed)}"


def _off_board(square: Square, ground: Ground) -> str:
    return (
        f"{list(square)} is off the board, which is {ground.width} wide and {ground.height} high."
    )


def robot_mistakes(robot: Robot, key: KeyPath) -> Iterator[Mistake]:
    if len(robot.weapons) > MAX_INVENTED:
        yield Mistake(f"expected at most {MAX_INVENTED} weapons.", (*key, "weapons"))
    for name, weapon in robot.weapons.items():
        try:
            check_new_name(name, (*ACTIONS, *TARGETS, "free", "explosion"))
        except ValueError as error:
            yield Mistake(str(error), (*key, "weapons", name))
        if (weapon.grid is None) == (weapon.line is None):
            yield Mistake("expected either a `grid` or a `line`.", (*key, "weapons", name))
    actions = [*ACTIONS, *robot.weapons]
    for name in robot.triggers:
        if name not in actions:
            yield Mistake(_unknown(name, actions), (*key, "triggers", name))
    for index, step in enumerate(robot.program):
        for clause in step.clauses:
            if problem := clause_problem(clause, robot):
                yield Mistake(problem, (*key, "program", index))


def _unknown(action: str, actions: Sequence[str]) -> str:
    return f"unknown action `{action}`. {suggest(action, actions)}"


def clause_problem(clause: Clause, robot: Robot) -> str:
    """Say why this robot cannot obey this clause, if it cannot."""
    action, target, own = clause.action, clause.target, robot.weapons.get(clause.action)
    if action not in (actions := [*ACTIONS, *robot.weapons]):
        return _unknown(action, actions)
    if action == "lock" and target not in ("nearest", "attacker"):
        return "say which tank to remember: `lock nearest` or `lock attacker`."
    if target and action not in (*TURNS, "laser", "lock") and not (own and own.line):
        return (
            f"`{action}` cannot be aimed; only the laser and weapons with a `line` can. "
            f"Write `face {target}` as a step before it."
        )
    return ""


def warnings(rules: Rules, seats: Sequence[Seat], knobs: Collection[str]) -> Iterator[Mistake]:
    yield from _amount(rules.tanks.hit, ("rules", "tanks", "hit"))
    for index, seat in enumerate(seats):
        yield from _amount(seat.hit, ("players", index, "hit"))
        for turn, actions in enumerate(seat.script or ()):
            if len(actions) - actions.count("later") > rules.tanks.actions:
                message = f"a tank has {rules.tanks.actions} actions a turn; the rest are dropped."
                yield Mistake(message, ("players", index, "script", turn))
    limits = Limits(rules.robot.hp, *rules.board.size, rules.max_turns, len(seats))
    yield from robot_warnings(rules.robot, ROBOT_KEY, limits, knobs)


def _amount(tree: Expression | None, path: KeyPath) -> Iterator[Mistake]:
    """Warn of amounts such as `1 or 2` and `1-2`, which are valid but do not mean what they seem
    to."""
    if tree and tree.kind in ("or", "-") and all(part.kind == "number" for part in tree.parts):
        value = max(float(evaluate(tree, {})), 0)
        message = f"`{tree.text}` always comes to {value:g}. For 1 or 2 at random, write `d2`."
        yield Mistake(message, path)


def robot_warnings(
    robot: Robot, key: KeyPath, limits: Limits, knobs: Collection[str]
) -> Iterator[Mistake]:
    yield from _amount(robot.max_actions, (*key, "max_actions"))
    armed = {"laser", "fist", "mine", *robot.weapons, *(["move"] if robot.push else [])}
    clauses = [(index, c) for index, step in enumerate(robot.program) for c in step.clauses]
    locks = any(clause.action == "lock" and clause.target for _, clause in clauses)
    for index, clause in clauses:
        condition = clause.condition or robot.triggers.get(clause.action)
        names = set(condition.names() if condition else ()).difference(knobs)
        if clause.action not in armed and "would_hit" in names:
            message = f"`would_hit` is never true here, since `{clause.action}` does no damage."
            yield Mistake(message, (*key, "program", index))
        if not locks and ("target" in str(clause.target) or names & _ON_ITS_TARGET):
            message = "it never has a target. Give it a step such as `lock nearest`."
            yield Mistake(message, (*key, "program", index))
    tests: list[tuple[Expression, KeyPath]] = [
        *((tree, ("triggers", name)) for name, tree in robot.triggers.items()),
        *((c.condition, ("program", index)) for index, c in clauses if c.condition),
    ]
    for tree, path in tests:
        for message in foregone(tree, words.TRIGGER, limits, tuple(knobs)):
            yield Mistake(message, (*key, *path))
    # In the arena a mine outlives its robot.
    limits = limits._replace(least_hp=0)
    for message in foregone(robot.mine.explodes, words.MINE_TRIGGER, limits, tuple(knobs)):
        yield Mistake(message, (*key, "mine", "explodes"))
