"""The language of a robot's program: `[free] ACTION [if CONDITION [else STEP]]`."""

from dataclasses import dataclass, field
from functools import lru_cache

from tuner.core.errors import listed, suggest
from tuner.core.expressions import Expression, Parser

MAX_STEPS = 10
MAX_CLAUSES = 10
ACTIONS = ("move", "laser", "fist", "mine", "rotate", "repair", "shield", "wait", "face", "lock")
TARGETS = ("left", "right", "goal", "home", "nearest", "attacker")
"""Those that a search draws on unasked. No weapon may have one of these names."""
TANKS = ("nearest", "attacker", "target")
"""What can be aimed at, or turned away from."""
TURNS = ("rotate", "face")
DIRECTIONS = (*TARGETS, "target", "away", "around")


@dataclass(frozen=True)
class Clause:
    """An action and its condition. A step has one, and one more for each `else`."""

    action: str
    target: str | None = None
    condition: Expression | None = None
    free: bool = False

    @property
    def deed(self) -> str:
        return " ".join(filter(None, ["free" * self.free, self.action, self.target]))

    @property
    def turns(self) -> bool:
        return self.action in TURNS and self.target is not None

    def __str__(self) -> str:
        if self.condition is None:
            return self.deed
        text = self.condition.text
        return f"{self.deed} if {f'({text})' if self.condition.kind == 'choice' else text}"


@dataclass(frozen=True)
class Step:
    clauses: tuple[Clause, ...]
    written: str = field(default="", compare=False)
    """As it was typed, which may be English."""

    def __str__(self) -> str:
        return " else ".join(map(str, self.clauses))


@lru_cache(maxsize=4096)
def parse_step(text: str) -> Step:
    parser = Parser(text)
    clauses = [_clause(parser)]
    while clauses[-1].condition and parser.take("else"):
        clauses.append(_clause(parser))
    if parser.peek() and not clauses[-1].condition:
        parser.fail("`if` or the end of the step")
    parser.finish()
    if len(clauses) > MAX_CLAUSES:
        raise ValueError(f"expected at most {MAX_CLAUSES} actions in a step, got {len(clauses)}.")
    return Step(tuple(clauses))


def _clause(parser: Parser) -> Clause:
    free = bool(parser.take("free"))
    action = parser.word("an action")
    target = None
    if action in TURNS:
        target = parser.word(f"what to rotate toward ({listed(DIRECTIONS)})")
        if target not in DIRECTIONS:
            raise ValueError(f"cannot rotate toward `{target}`. {suggest(target, DIRECTIONS)}")
        if target == "away" and (tank := parser.take(*TANKS)) not in ("", "nearest"):
            target = f"away {tank}"
    elif parser.peek() in TANKS:
        target = parser.take(*TANKS)
    elif action not in ACTIONS and parser.peek() in TARGETS:
        raise ValueError(f"unknown action `{action}`. Did you mean `rotate`?")
    return Clause(action, target, parser.condition() if parser.take("if") else None, free)
