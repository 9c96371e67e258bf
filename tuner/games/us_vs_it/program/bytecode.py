"""Expressions as instructions, so that a new program is new data and nothing is recompiled."""

from collections.abc import Mapping
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from tuner.core.expressions import DICE, MATH, Expression, check_words, parse
from tuner.games.us_vs_it.program.words import Vocabulary, spelled_out
from tuner.games.us_vs_it.state import MAX_INSTRUCTIONS

MAX_DICE = 100
MAX_FACES = 10_000


class Op(IntEnum):
    # Senses, each named as its word in an expression.
    WOULD_HIT = 0
    TANK_AHEAD = auto()
    TANK_ADJACENT = auto()
    BLOCKED = auto()
    FACING_GOAL = auto()
    FACING_ATTACKER = auto()
    RANGE_AHEAD = auto()
    NEAREST_TANK = auto()
    HP = auto()
    DAMAGE_LAST_TURN = auto()
    TURN = auto()
    ROW = auto()
    COLUMN = auto()
    TANKS_ALIVE = auto()
    ACTIONS_LEFT = auto()
    TANK_AT = auto()
    TANKS_WITHIN = auto()
    TANKS_IN_LINE = auto()
    CHANCE = auto()
    DICE = auto()
    TANK_ON_MINE = auto()
    ROBOT_ON_MINE = auto()
    AGE = auto()
    DAMAGED = auto()
    RANGE = auto()
    MAX_HP = auto()
    MINES = auto()
    TANK_DAMAGED = auto()
    HAS_TARGET = auto()
    FACING_TARGET = auto()
    TARGET_RANGE = auto()
    ROBOT_RANGE = auto()
    # Everything from here on only computes.
    COPY = auto()
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    QUOTIENT = auto()
    REMAINDER = auto()
    POWER = auto()
    MIN = auto()
    MAX = auto()
    ABS = auto()


LESS, EQUAL, MORE = 1, 2, 4
NEVER = 2


class Instruction(NamedTuple):
    """A `state.Instruction`, which reads or computes a value, may compare it, and may then skip."""

    op: int
    into: int
    a: int = 0
    b: int = 0
    holds_if: int = 0
    """With any of `LESS`, `EQUAL` and `MORE`, the value becomes whether it is so to `against`."""
    against: int = 0
    skips_if: int = NEVER
    """1 to skip if the value is true, 0 if it is false."""
    skips_to: int = 0


_SIGNS = {
    "+": Op.ADD,
    "-": Op.SUBTRACT,
    "*": Op.MULTIPLY,
    "/": Op.DIVIDE,
    "//": Op.QUOTIENT,
    "%": Op.REMAINDER,
    "**": Op.POWER,
}
_COMPARISONS = {
    **{"<": LESS, "==": EQUAL, ">": MORE},
    **{"<=": LESS | EQUAL, "!=": LESS | MORE, ">=": MORE | EQUAL},
}


class Assembler:
    """A collector of the instructions and registers of all a scenario's expressions."""

    def __init__(self, knobs: Mapping[str, float]) -> None:
        self.code: list[tuple[int, ...]] = []
        """Each has the fields of an `Instruction`."""
        self.registers: list[float] = []
        self.senses: dict[int, Expression] = {}
        """What each sensing instruction reads, so that a replay can say why a step fired."""
        self._knobs = tuple(knobs.items())
        self._constants: dict[float, int] = {}
        self._done: dict[tuple[str, int], tuple[int, int, int]] = {}

    def fork(self) -> "Assembler":
        """Make an assembler that goes on from here, and leaves this one as it is."""
        twin = Assembler({})
        twin.code, twin.registers, twin.senses = [*self.code], [*self.registers], {**self.senses}
        twin._knobs, twin._constants, twin._done = self._knobs, {**self._constants}, {**self._done}
        return twin

    def routine(self, tree: Expression, vocabulary: Vocabulary) -> tuple[int, int, int]:
        """Compile to (start, end, result). Raises ValueError if that cannot be done."""
        key = (tree.text, id(vocabulary))
        if key not in self._done:
            found = self._append(_compiled(tree.text, vocabulary, self._knobs))
            if max(len(self.code), len(self.registers)) > MAX_INSTRUCTIONS:
                raise ValueError(
                    f"the scenario's conditions have over {MAX_INSTRUCTIONS} parts in all. "
                    "Shorten them."
                )
            self._done[key] = found
        return self._done[key]

    def _append(self, routine: "_Compiler") -> tuple[int, int, int]:
        """Put a routine after the others, with registers of its own but for shared constants."""
        start, registers, moved = len(self.code), self.registers, list[int]()
        for own, value in enumerate(routine.registers):
            place = len(registers)
            if routine.constants.get(value) == own:
                place = self._constants.setdefault(value, place)
            if place == len(registers):
                registers.append(value)
            moved.append(place)
        self.code += [
            (op, moved[into], moved[a], moved[b], holds_if, moved[against], skips_if, start + to)
            for op, into, a, b, holds_if, against, skips_if, to in routine.code
        ]
        for place, node in routine.senses.items():
            self.senses[start + place] = node
        return start, len(self.code), moved[routine.result]


@lru_cache(maxsize=8192)
def _compiled(text: str, words: Vocabulary, knobs: tuple[tuple[str, float], ...]) -> "_Compiler":
    """Compile an expression with its knobs filled in, once, since a search meets it often."""
    tree = spelled_out(parse(text), dict(knobs), words)
    dice = [name for name in tree.names() if DICE.fullmatch(name)]
    check_words(tree, [*words.names, *dict(knobs), *dice], words.functions)
    return _Compiler(tree.given({"always": 1}))


class _Compiler:
    """One expression's instructions and registers, each numbered from 0."""

    def __init__(self, tree: Expression) -> None:
        self.code: list[Instruction] = []
        self.registers: list[float] = []
        self.senses: dict[int, Expression] = {}
        self.constants: dict[float, int] = {}
        self._sealed = 0
        """How many instructions are past changing, since a skip lands after them."""
        self.result = self._compile(tree)

    def _compile(self, node: Expression) -> int:
        if node.kind == "number":
            return self._constant(node.value)
        if node.kind in ("and", "or"):
            return self._short_circuit(node)
        if node.kind == "compare":
            return self._comparison(node)
        if node.kind == "choice":
            return self._choice(node)
        if node.name == "one_of":
            return self._one_of(node)
        values = [self._compile(part) for part in node.parts]
        if node.kind == "negate":
            return self._emit(Op.SUBTRACT, self._constant(0), values[0])
        if node.kind == "not":
            return self._test(values[0], EQUAL, self._constant(0), self._register())
        if node.kind in _SIGNS:
            return self._emit(_SIGNS[node.kind], *values)
        if node.name in MATH:
            result = self._emit(Op[node.name.upper()], *values[:2])
            for value in values[2:]:
                result = self._emit(Op[node.name.upper()], result, value)
            return result
        return self._sense(node, values)

    def _sense(self, node: Expression, values: list[int]) -> int:
        self.senses[len(self.code)] = node
        if dice := DICE.fullmatch(node.name):
            count, faces = int(dice[1] or 1), int(dice[2])
            if not (1 <= count <= MAX_DICE and 1 <= faces <= MAX_FACES):
                raise ValueError(
                    f"expected 1 to {MAX_DICE} dice with 1 to {MAX_FACES:,} faces, "
                    f"got `{node.text}`."
                )
            return self._emit(Op.DICE, self._constant(count), self._constant(faces))
        if node.name == "chance" and node.parts[0].kind == "number" and node.parts[0].value > 1:
            raise ValueError(f"a chance runs from 0 to 1, as in `chance(0.25)`; got `{node.text}`.")
        return self._emit(Op[node.name.upper()], *values)

    def _short_circuit(self, node: Expression) -> int:
        result, zero = self._register(), self._constant(0)
        self._test(self._compile(node.parts[0]), LESS | MORE, zero, result)
        skip = self._skip(node.kind == "or")
        self._test(self._compile(node.parts[1]), LESS | MORE, zero, result)
        self._land(skip)
        return result

    def _comparison(self, node: Expression) -> int:
        result, skips = self._register(), []
        left = self._compile(node.parts[0])
        for link, (sign, part) in enumerate(zip(node.signs, node.parts[1:], strict=True)):
            if link:
                skips.append(self._skip(False))
            right = self._compile(part)
            self._test(left, _COMPARISONS[sign], right, result)
            left = right
        for skip in skips:
            self._land(skip)
        return result

    def _one_of(self, node: Expression) -> int:
        result, value, skips = self._register(), self._compile(node.parts[0]), []
        # The value is compared more than once, so no comparison may take its place.
        self._sealed = len(self.code)
        for part in node.parts[1:]:
            self._test(value, EQUAL, self._compile(part), result)
            skips.append(self._skip(True))
        for skip in skips:
            self._land(skip)
        return result

    def _choice(self, node: Expression) -> int:
        condition, yes, no = node.parts
        result = self._register()
        self._test(self._compile(condition), LESS | MORE, self._constant(0), result)
        to_no = self._skip(False)
        self.code.append(Instruction(Op.COPY, result, self._compile(yes)))
        self._emit(Op.COPY, self._constant(1))
        to_end = self._skip(True)
        self._land(to_no)
        self.code.append(Instruction(Op.COPY, result, self._compile(no)))
        self._land(to_end)
        # A routine's value is that of the last instruction that it runs.
        return self._emit(Op.COPY, result)

    def _emit(self, op: Op, a: int = 0, b: int = 0) -> int:
        into = self._register()
        self.code.append(Instruction(op, into, a, b))
        return into

    def _test(self, value: int, holds_if: int, against: int, into: int) -> int:
        """Emit a test. Most are one reading and one comparison, and so one instruction."""
        last = self.code[-1] if len(self.code) > self._sealed else None
        if last and last.into == value and not last.holds_if:
            self.code[-1] = last._replace(into=into, holds_if=holds_if, against=against)
        else:
            self.code.append(Instruction(Op.COPY, into, value, 0, holds_if, against))
        return into

    def _skip(self, if_true: bool) -> int:
        """Skip on the value of the last instruction."""
        self.code[-1] = self.code[-1]._replace(skips_if=int(if_true))
        self._sealed = len(self.code)
        return len(self.code) - 1

    def _land(self, skip: int) -> None:
        """Make a skip land here. It only leads forward, so routines end."""
        self._sealed = len(self.code)
        self.code[skip] = self.code[skip]._replace(skips_to=len(self.code))

    def _register(self, value: float = 0.0) -> int:
        self.registers.append(value)
        return len(self.registers) - 1

    def _constant(self, value: float) -> int:
        if value not in self.constants:
            self.constants[value] = self._register(value)
        return self.constants[value]
