"""Kinds of robot for a search to start from, since most random programs never reach the goal line.

Each function drafts the steps of one kind, with its numbers drawn at random.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Draft:
    """What the drafts draw on: the board's last row, the robot's weapons, and luck."""

    last_row: int
    weapons: list[str]
    rng: Random

    def hurt(self) -> str:
        """A condition that holds once the tanks are getting the better of the robot."""
        if self.rng.random() < 0.5:
            return f"hp <= {self.rng.randint(2, 7)}"
        return f"damage_last_turn > {self.rng.choice((0, 0, 1, 2))}"

    def short_of_the_line(self) -> str:
        return f"row <= {max(self.last_row - self.rng.choice((1, 1, 1, 2)), 1)}"

    def last_step(self) -> str:
        """A step that crosses the line: at once, or only when the robot has been hit."""
        there = f"move if row > {max(self.last_row - 1, 1)}"
        return self.rng.choice((there, *[f"{there} and damage_last_turn > 0"] * 2))

    def attacks(self, fewest: int, most: int, when: str = "") -> list[str]:
        whens = [when] if when else ["", "would_hit", "damage_last_turn > 1", "tanks_alive > 2"]
        count = self.rng.randint(fewest, most) if self.weapons else 0
        picks = [(self.rng.choice(self.weapons), self.rng.choice(whens)) for _ in range(count)]
        return [f"{weapon} if {test}" if test else weapon for weapon, test in picks]


def marcher(draft: Draft) -> list[str]:
    """It walks on whatever happens, and faster when it is hurt."""
    hurried = [f"move if {draft.hurt()}"] * draft.rng.randint(1, 2)
    steps = ["move", *hurried, *draft.attacks(1, 3)]
    return draft.rng.sample(steps, len(steps))


def goaded(draft: Draft) -> list[str]:
    """It plods to the last row, and only pain makes it hurry or take the last step."""
    hurried = [f"move if {draft.hurt()}"] * draft.rng.randint(1, 3)
    return [*draft.attacks(0, 3), *hurried, f"move if {draft.short_of_the_line()}"]


def bolter(draft: Draft) -> list[str]:
    """It plods, and then clears its path and bolts for the last row, where it stops for a turn.

    It bolts when it is hurt, or when it has come far enough.
    """
    rng, short = draft.rng, f"row <= {max(draft.last_row - 1, 1)}"
    when = (
        draft.hurt() if rng.random() < 0.7 else f"row > {rng.randint(1, draft.last_row // 2 + 1)}"
    )
    clears = draft.attacks(1, 2, rng.choice((when, f"{when} and {short}", "blocked")))
    bolt = [f"move if {when} and {short}"] * rng.randint(4, 6)
    cut = rng.choice((0, 0, len(bolt) - 1, len(bolt)))
    return [draft.last_step(), *bolt[:cut], *clears, *bolt[cut:], f"move if {short}"]


def armoured(draft: Draft) -> list[str]:
    """It walks behind its shields, and has none left for the last row."""
    rng, short = draft.rng, draft.short_of_the_line()
    steps = [f"move if {short}"] * rng.randint(1, 3)
    for attack in draft.attacks(1, 2, rng.choice(("blocked", "blocked", "tanks_alive > 1"))):
        steps.insert(rng.randint(0, len(steps)), attack)
    return [draft.last_step(), *steps, *[f"shield if {short}"] * rng.randint(3, 6)]


def hunter(draft: Draft) -> list[str]:
    """It turns on the tanks until few are left, and then makes for the last row."""
    rng, few = draft.rng, draft.rng.choice((1, 1, 1, 2))
    many, short = f"tanks_alive > {few}", draft.short_of_the_line()
    turn = f"rotate {rng.choice(('attacker', 'nearest'))} if {many}"
    hunt = [turn, *draft.attacks(1, 2, many), "rotate goal", *draft.attacks(0, 1, many)]
    hurry = f"move if {rng.choice((draft.hurt(), f'tanks_alive <= {few}'))} and {short}"
    guard = f"shield if {rng.choice((many, short, draft.short_of_the_line()))}"
    rest = [rng.choice((hurry, guard, guard))] * rng.randint(1, 4)
    return [*hunt, draft.last_step(), f"move if {short}", *rest]


KINDS: tuple[Callable[[Draft], list[str]], ...] = (hunter, armoured, bolter, goaded, marcher)
