"""Kinds of robot for a search to start from, since most random programs never reach the goal line.

Each function drafts the steps and the hit points of one kind, with its numbers drawn at random.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from tuner.games.us_vs_it.program.steps import MAX_STEPS

Drafted = tuple[list[str], int]


@dataclass(frozen=True)
class Draft:
    """A draft draws on the board's last row, the robot's weapons, any shields, and luck."""

    last_row: int
    weapons: list[str]
    has_shields: bool
    rng: Random

    def hurt(self, hp: int) -> str:
        """Draw a condition that holds once the tanks are getting the better of the robot."""
        low = f"hp <= {self.rng.randint(max(hp // 3, 1), max(2 * hp // 3, 1))}"
        hit = f"damage_last_turn > {self.rng.choice((0, 0, 1, 2))}"
        nearly_dead = f"hp <= damage_last_turn + {self.rng.randint(1, 2)}"
        return self.rng.choice((low, low, low, hit, nearly_dead))

    def short_of_the_line(self, rows: int = 1) -> str:
        return f"row <= {max(self.last_row - rows, 1)}"

    def last_step(self) -> str:
        """Draw a step that crosses the line: at once, when hit, or when another such hit kills."""
        there, nearly_dead = f"row > {max(self.last_row - 1, 1)}", "hp <= damage_last_turn"
        hit = (f"{there} and damage_last_turn > 0", f"{there} and {nearly_dead}", nearly_dead)
        return f"move if {self.rng.choice((there, *hit, *hit[1:]))}"

    def attacks(self, fewest: int, most: int, when: str = "") -> list[str]:
        whens = [when] if when else ["", "would_hit", "damage_last_turn > 1", "tanks_alive > 2"]
        count = self.rng.randint(fewest, most) if self.weapons else 0
        picks = [(self.rng.choice(self.weapons), self.rng.choice(whens)) for _ in range(count)]
        return [f"{weapon} if {test}" if test else weapon for weapon, test in picks]


def _first_of(*clauses: str) -> str:
    return " else ".join(clauses)


def marcher(draft: Draft) -> Drafted:
    """A marcher walks on whatever happens, and faster when it is hurt."""
    hp = draft.rng.randint(4, 20)
    hurried = [f"move if {draft.hurt(hp)}"] * draft.rng.randint(1, 2)
    steps = ["move", *hurried, *draft.attacks(1, 3)]
    return draft.rng.sample(steps, len(steps)), hp


def goaded(draft: Draft) -> Drafted:
    """A goaded robot plods to the last row, and only pain makes it hurry or take the last step."""
    hp, short = draft.rng.randint(3, 12), draft.short_of_the_line(draft.rng.choice((1, 1, 2)))
    hurried = [f"move if {draft.hurt(hp)}"] * draft.rng.randint(1, 3)
    return [*draft.attacks(0, 3), *hurried, f"move if {short}"], hp


def bolter(draft: Draft) -> Drafted:
    """A bolter plods until it is hurt or has come far enough, and then runs to the last row.

    The run may have two speeds, and clears its path so that no tank can hold it up. A swing of the
    fist in every turn keeps it fighting while it stands on the last row.
    """
    rng, short, hp = draft.rng, draft.short_of_the_line(), draft.rng.randint(5, 10)
    far, clear = f"row > {rng.randint(1, draft.last_row // 2 + 1)}", draft.attacks(1, 1, "blocked")
    swings = "fist" in draft.weapons and rng.random() < 0.7
    steps = [draft.last_step(), *(["fist"] if swings else draft.attacks(0, 1))]
    for strides in (rng.randint(3, 7), rng.randint(0, 4)):
        run = f"move if {draft.hurt(hp) if rng.random() < 0.9 else far} and {short}"
        steps += [_first_of(*clear, run) if rng.random() < 0.7 else run] * strides
    last = [*rng.choice((clear, [])), f"move if {short}"]
    return steps[: MAX_STEPS - len(last)] + last, hp


def armoured(draft: Draft) -> Drafted:
    """An armoured robot walks behind its shields, and has none left for the last row."""
    rng, short = draft.rng, draft.short_of_the_line()
    steps = [f"move if {short}"] * rng.randint(1, 3)
    for attack in draft.attacks(1, 2, rng.choice(("blocked", "blocked", "tanks_alive > 1"))):
        steps.insert(rng.randint(0, len(steps)), attack)
    return [draft.last_step(), *steps, *[f"shield if {short}"] * 6], rng.randint(1, 4)


def hunter(draft: Draft) -> Drafted:
    """A hunter turns on the tanks until one is left, and then runs for the last row.

    Until then, any step that finds nothing to hit raises a shield, if it has them.
    """
    rng, many, short = draft.rng, "tanks_alive > 1", draft.short_of_the_line()
    guard = [f"shield if {many}"] if draft.has_shields else []

    def strikes(fewest: int, tanks: int) -> list[str]:
        aimed = rng.choice(("would_hit and ", "would_hit and ", ""))
        blows = draft.attacks(fewest, 1, f"{aimed}tanks_alive > {tanks}")
        return [_first_of(blow, *guard) for blow in blows]

    turn = f"rotate {rng.choice(('attacker', 'nearest'))} if {many}"
    steps = [*strikes(0, 1), turn, *strikes(1, 1), "rotate goal", draft.last_step()]
    steps += [f"move if {short}"] * rng.choice((1, 1, 2)) + strikes(1, rng.randint(1, 2))
    run = (
        _first_of(*guard, f"move if {short}") if guard else f"move if tanks_alive <= 1 and {short}"
    )
    steps += [run] * (MAX_STEPS - len(steps))
    return steps, rng.randint(1, 4) if guard else rng.randint(4, 12)


def kinds(has_shields: bool) -> list[Callable[[Draft], Drafted]]:
    return [hunter, bolter, goaded, marcher, *([armoured] if has_shields else [])]
