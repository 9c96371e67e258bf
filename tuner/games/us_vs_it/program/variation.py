"""How a search varies a robot's program and triggers, in words that people can run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress, pairwise
from random import Random
from typing import Any

from tuner.core.errors import KeyPath, suggest
from tuner.core.expressions import Expression, parse
from tuner.core.setting_types import as_list, fold_keys, mismatch, read_whole
from tuner.core.variation import Choices, Variation
from tuner.games.us_vs_it.obstacles import Obstacles
from tuner.games.us_vs_it.program import vocabulary
from tuner.games.us_vs_it.program.kinds import Draft, kinds
from tuner.games.us_vs_it.program.steps import MAX_STEPS, Clause, Step, parse_step
from tuner.games.us_vs_it.settings import Rules

Program = list[str]


def variation(rules: Rules, path: KeyPath, how: Any) -> Variation | None:
    if path == ("rules", "board", "blocked") and isinstance(how, dict) and "any" in fold_keys(how):
        return Obstacles(rules, fold_keys(how))
    robot, key = rules.robot, path[2:] if path[:2] == ("rules", "robot") else ()
    anything = isinstance(how, str) and how.strip().casefold() == "any"
    if key == ("program",) and (anything or _gives_limits(how)):
        return Programs(rules, {} if anything else fold_keys(how))
    if anything and key == ("mine", "explodes"):
        return _choices(robot.mine.explodes.text, vocabulary.MINE_TRIGGERS)
    if anything and len(key) == 2 and key[0] == "triggers":
        own = robot.triggers.get(str(key[1]))
        offered = vocabulary.conditions(rules, None).for_action(str(key[1]))
        return _choices(own.text if own else "always", ["always", *offered])
    return None


def _gives_limits(how: Any) -> bool:
    """Any other mapping gives labels to whole programs."""
    keys = [key.casefold() for key in how] if isinstance(how, dict) else []
    return any(suggest(key, ("keep", "actions", "conditions")).startswith("Did") for key in keys)


def _choices(own: str, offered: Sequence[str]) -> Choices:
    return Choices(list(dict.fromkeys([own, *offered])), own)


@lru_cache(maxsize=8192)
def _undoes(first: str, second: str) -> bool:
    """Whether the second step always follows the first, and turns the robot straight back."""
    (turn, *others), back = parse_step(first).clauses, parse_step(second).clauses[0]
    if others or not (turn.turns and back.turns) or turn.target == back.target:
        return False
    follows = back.condition is None or back.condition.text == getattr(turn.condition, "text", "")
    return follows and ({turn.target, back.target} == {"left", "right"} or back.target == "goal")


class Programs:
    """Steps under `keep` stay as they are and in their order. All else may change."""

    parts = 4 * MAX_STEPS

    def __init__(self, rules: Rules, limits: dict[str, Any]) -> None:
        robot, self._last_row = rules.robot, rules.board.size[1]
        for key in limits.keys() - {"keep", "actions", "conditions"}:
            raise ValueError(
                f"unknown key `{key}`. {suggest(key, ('keep', 'actions', 'conditions'))}"
            )
        self._own = [str(step) for step in robot.program]
        kept = {read_whole(n, 1, len(self._own)) - 1 for n in as_list(limits.get("keep"))}
        self.kept = [self._own[index] for index in sorted(kept)]
        self._deeds = vocabulary.deeds(robot, limits.get("actions"))
        self._allowed = {(deed.action, deed.target) for deed in self._deeds}
        self._conditions = vocabulary.conditions(rules, limits.get("conditions"))
        self._weapons = {"laser", "fist", *robot.weapons}
        self._has_shields = Clause("shield") in self._deeds
        self._kinds = kinds(self._has_shields)
        self.kinds, self._tank_hp = len(self._kinds), rules.tanks.hp
        if not self._deeds:
            raise mismatch("at least one action", limits.get("actions"))
        self.start = [
            str(step)
            for index, step in enumerate(robot.program)
            if index in kept or all(map(self._allows, step.clauses))
        ]

    def _allows(self, clause: Clause) -> bool:
        deed = clause.action, clause.target
        return deed in self._allowed and self._conditions.allows(clause.condition)

    def _keeps(self, program: Program) -> bool:
        steps = iter(program)
        undoing = compress(pairwise(program), map(_undoes, program, program[1:]))
        sound = all(set(pair) <= set(self.kept) for pair in undoing)
        return sound and len(program) <= MAX_STEPS and all(step in steps for step in self.kept)

    def options(self, most: int) -> None:
        return None

    def samples(self) -> list[Program]:
        """Programs that between them use every condition that the designer offered."""
        return [[f"wait if {text}"] for text in self._conditions.given]

    def random(self, rng: Random) -> Program:
        if rng.random() < 0.6:
            return self._drafted(rng)
        return self._round_the_kept([], rng)

    def of_kind(self, kind: int, rng: Random) -> tuple[Program, dict[KeyPath, float]]:
        """Draft a program, less any steps that the designer does not allow, and a body for it."""
        weapons = [deed.deed for deed in self._deeds if deed.action in self._weapons]
        steps, hp = self._kinds[kind](Draft(self._last_row, weapons, self._has_shields, rng))
        allowed = [step for step in steps if all(map(self._allows, parse_step(step).clauses))]
        fist = rng.choice((1, self._tank_hp))
        body = {"hp": hp, "max_actions": MAX_STEPS, "laser": self._tank_hp, "fist": fist}
        suited: dict[KeyPath, float] = {("rules", "robot", key): n for key, n in body.items()}
        return self._round_the_kept(allowed, rng), suited

    def _drafted(self, rng: Random) -> Program:
        return self.of_kind(rng.randrange(self.kinds), rng)[0]

    def _round_the_kept(self, steps: Program, rng: Random) -> Program:
        """These steps, or else random ones, with those under `keep` somewhere among them."""
        steps = steps or [str(self._clause(rng)) for _ in range(rng.randint(4, MAX_STEPS))]
        program, place = list(self.kept), 0
        for step in steps:
            place = min(place + (rng.random() < len(self.kept) / len(steps)), len(program))
            longer = [*program[:place], step, *program[place:]]
            if self._keeps(longer):
                program, place = longer, place + 1
        return program

    def _clause(self, rng: Random) -> Clause:
        deed = rng.choice(self._deeds)
        return replace(deed, condition=self._condition(deed, rng) if rng.random() < 0.6 else None)

    def _new_step(self, program: Program, rng: Random) -> str:
        """One from a draft, one that waits on a test that the program has already, or any."""
        roll, clause = rng.random(), self._clause(rng)
        if roll < 0.35:
            return rng.choice(self._drafted(rng) or [str(clause)])
        conditions = [c.condition for step in program for c in parse_step(step).clauses]
        tests = [test for each in conditions for test in vocabulary.tests_in(each)]
        if roll < 0.6 and tests and (test := rng.choice(tests)) != "would_hit":
            borrowed = replace(clause, condition=parse(test))
            clause = borrowed if self._allows(borrowed) else clause
        return str(clause)

    def _condition(self, clause: Clause, rng: Random) -> Expression | None:
        text = self._conditions.random(clause.action, rng)
        return parse(text) if text else None

    def nudged(self, value: Program, rng: Random) -> Program:
        for _ in range(20):
            program = self._edited(self._mended(value), rng)
            if program != value and self._keeps(program):
                return program
        return value

    def _mended(self, value: Program) -> Program:
        """A copy. Only the designer's own program may have a step that the next one undoes."""
        undone = {n for n, pair in enumerate(pairwise(value)) if _undoes(*pair)}
        return [step for n, step in enumerate(value) if n not in undone or step in self.kept]

    def _edited(self, program: Program, rng: Random) -> Program:
        edit = rng.choice(("add", "copy", "drop", "move", "swap", "alter", "alter") * 2 + ("add",))
        if edit == "add" or not program:
            if len(program) == MAX_STEPS:
                program.pop(rng.randrange(MAX_STEPS))
            program.insert(rng.randint(0, len(program)), self._new_step(program, rng))
            return program
        index, other = rng.randrange(len(program)), rng.randrange(len(program))
        step = parse_step(program[index])
        if edit == "drop":
            del program[index]
        elif edit == "move":
            program.insert(other, program.pop(index))
        elif edit == "swap" or not all(map(self._allows, step.clauses)):
            program[index] = self._new_step(program, rng)
        elif edit == "copy":
            program.insert(rng.choice((index, other)), program[index])
            if len(program) > MAX_STEPS:
                program.pop(rng.randrange(len(program)))
        else:
            old, new = program[index], str(self._altered(step, rng))
            program[index] = new
            # The copies of a step work as one, such as the moves of a sprint.
            if rng.random() < 0.5:
                return [new if each == old else each for each in program]
        return program

    def _altered(self, step: Step, rng: Random) -> Step:
        clauses = list(step.clauses)
        index = rng.randrange(len(clauses))
        clause, roll = clauses[index], rng.random()
        if roll < 0.15:
            clauses[index] = replace(rng.choice(self._deeds), condition=clause.condition)
        elif clause.condition is None or roll < 0.35:
            clauses[index] = replace(clause, condition=self._condition(clause, rng))
        elif roll < 0.42:
            clauses[index:] = [replace(clause, condition=None)]
        elif roll < 0.47 and len(clauses) == 1:
            clauses.append(self._clause(rng))
        else:
            text = self._conditions.nudged(clause.condition, clause.action, rng)
            clauses[index] = replace(clause, condition=parse(text))
        # A clause with no condition ends its step.
        last = next((n for n, each in enumerate(clauses) if not each.condition), len(clauses))
        return Step(tuple(clauses[: last + 1]))

    def crossed(self, value: Program, other: Program, rng: Random) -> Program:
        cut = rng.random()
        program = value[: round(cut * len(value))] + other[round(cut * len(other)) :]
        return program if self._keeps(program) else value

    def simpler(self, value: Program) -> Iterator[Program]:
        if value == self.start:
            return
        yield self.start
        shorter = [value[:index] + value[index + 1 :] for index in reversed(range(len(value)))]
        for index, text in enumerate(value):
            for step in dict.fromkeys(self._simpler_steps(parse_step(text))):
                if self._effort(step) < self._effort(text):
                    shorter.append([*value[:index], step, *value[index + 1 :]])
        yield from filter(self._keeps, shorter)

    def _effort(self, step: str) -> tuple[int, bool, int]:
        """How hard a step is to run: its tests, whether it is new to the designer, its length."""
        clauses = parse_step(step).clauses
        tests = sum(len(vocabulary.tests_in(c.condition)) for c in clauses) + len(clauses)
        return tests, step not in self._own, len(step)

    def _simpler_steps(self, step: Step) -> Iterator[str]:
        first, *rest = step.clauses
        if rest:
            yield from (str(Step(part)) for part in (step.clauses[:-1], step.clauses[1:]))
        yield first.deed
        yield from (own for own in self.start if parse_step(own).clauses[0].deed == first.deed)
        for index, clause in enumerate(step.clauses):
            for text in self._conditions.simpler(clause.condition, clause.action):
                changed = replace(clause, condition=parse(text))
                yield str(Step((*step.clauses[:index], changed, *step.clauses[index + 1 :])))
