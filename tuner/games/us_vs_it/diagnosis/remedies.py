"""Single changes to a robot that a group could make with a pencil."""

from collections.abc import Iterator
from dataclasses import replace

from tuner.core.diagnosis import Remedy
from tuner.core.expressions import parse
from tuner.games.us_vs_it.checks import ROBOT_KEY, robot_start
from tuner.games.us_vs_it.diagnosis.causes import Record
from tuner.games.us_vs_it.program import english
from tuner.games.us_vs_it.program.steps import MAX_STEPS, Step, parse_step
from tuner.games.us_vs_it.setup import armoury

WEAKER, STRONGER = (0.25, 0.4, 0.55, 0.7, 0.85), (1.15, 1.3, 1.5, 1.75, 2, 2.5)
"""Times its hit points."""
_STEERING = (
    "rotate goal",
    "rotate goal if not facing_goal else rotate left if blocked",
    "rotate goal if not facing_goal else rotate right if blocked",
)


def remedies(record: Record, strong: bool) -> Iterator[Remedy]:
    """Yield changes that might help a robot, which is `strong` if it mostly escapes."""
    robot = record.robot
    scales = (*WEAKER, *STRONGER) if record.erratic else WEAKER if strong else STRONGER
    for hp in dict.fromkeys(round(robot.hp * times) for times in scales):
        said = f"give it {hp:,} hit point{'s' * (hp != 1)} instead of {robot.hp:,}"
        yield Remedy(said, (*ROBOT_KEY, "hp"), hp, "hp")
    if robot.max_actions.kind == "number":
        now = int(robot.max_actions.value)
        more = (now + 1, now + 2) if record.cut_off.any() or robot.repeat else ()
        for actions in (n for n in ((now - 1, now - 2) if strong else more) if n > 0):
            said = f"give it {actions} action{'s' * (actions != 1)} a turn instead of {now}"
            yield Remedy(said, (*ROBOT_KEY, "max_actions"), actions, "actions")
    if record.rules.board.walls:
        column, row = robot_start(record.rules)
        for beside in (column - 1, column + 1):
            said = f"start it in column {beside} instead of {column}"
            yield Remedy(said, (*ROBOT_KEY, "start"), [beside, row], "start")
    for said, kind, steps in _programs(record, strong):
        if len(steps) <= MAX_STEPS:
            yield Remedy(said, (*ROBOT_KEY, "program"), [str(step) for step in steps], kind)


def _programs(record: Record, strong: bool) -> Iterator[tuple[str, str, list[Step]]]:
    """Yield changed programs, each with its words and its kind."""
    steps = record.robot.program
    first_move = record.moves[0] if record.moves else len(steps)
    for n, step in enumerate(steps):
        others, name = [*steps[:n], *steps[n + 1 :]], record.named(n)
        if record.fired[n]:
            yield f"leave out {name}", f"step {n}", others
        if record.fired[n] and n < first_move:
            yield f"put {name} last", f"step {n}", [*others, step]
        if n in record.moves and n:
            yield f"put {name} first", "moving", [step, *others]
        for condition in _conditions(record, n, strong):
            changed = Step((replace(step.clauses[0], condition=parse(condition)),))
            said = f"change step {n + 1} to {_quoted(changed)}"
            yield said, f"step {n}", [*steps[:n], changed, *steps[n + 1 :]]
    additions = [("move if hp <= " + str(max(record.robot.hp // 2, 1)), len(steps), "moving")]
    additions += [("move", at, "moving") for at in dict.fromkeys((len(steps), 0))]
    additions += [(text, first_move, "steering") for text in _STEERING]
    additions += [(f"{weapon} if would_hit", 0, weapon) for weapon in ("laser", "fist")]
    for text, at, kind in [("wait if damage_last_turn > 0", 0, "flaw")] if strong else additions:
        step = parse_step(text)
        where = f"before step {at + 1}" if at < len(steps) else "at the end"
        yield f"add {_quoted(step)} {where}", kind, [*steps[:at], step, *steps[at:]]


def _conditions(record: Record, step: int, strong: bool) -> list[str]:
    """List conditions to try in place of a step's own."""
    clause, *others = record.robot.program[step].clauses
    if others:
        return []
    if clause.action in armoury(record.robot):
        return ["would_hit"] if record.missed[step] and not strong else []
    if clause.action != "move":
        return []
    # An even stride may carry it past the last row every time.
    uneven = ["damage_last_turn == 0", "d6 >= 4"] if step in record.moves[1:][-1:] else []
    return uneven + ["always"] * bool(clause.condition and not strong)


def _quoted(step: Step) -> str:
    return f"“{english.step(list(step.clauses)).removesuffix('.')}”"
