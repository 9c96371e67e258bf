"""The handicaps: what each level does in words, and what a new ladder may be made of."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tuner.core.errors import KeyPath, listed
from tuner.core.ladder import Effect, Ladder, LevelEffects, Start
from tuner.games.roborally.boards import checks
from tuner.games.roborally.edition_2016.components import HAND, UPGRADES
from tuner.games.roborally.edition_2016.settings import HANDICAPS, REMOVE, Rules, Seat

_DOES = {
    "just_in_time": "chooses each card just before its register runs",
    "swap_registers": "may swap a register with a later one just before it runs",
    "keep_cards": "puts unused cards back on top of the deck",
    "damage_points": "draws one card fewer for each hit taken since the last reboot",
    "spam_first": "plays SPAM in the first registers when short of cards",
}
_FREE_UPGRADES = ("firewall", "hover_unit", "rear_laser", "double_barrel_laser")
_EFFECTS = (
    Effect("just_in_time", "timing", helps=True, complexity=1.5),
    Effect("swap_registers", "timing", helps=True, complexity=1.5),
    Effect("keep_cards", "keeping", helps=False, complexity=1.5),
    Effect("damage_points", "points", helps=False, complexity=2),
    *(Effect({"hand": n}, "hand", helps=n > 0) for n in range(-4, 5) if n),
    *(Effect({"energy": n}, "energy", helps=n > 0) for n in (-5, -3, 3)),
    # Six players may all be at one level, and the box has 38 SPAM.
    *(Effect({"spam": n}, "spam", helps=False) for n in range(1, 7)),
    *(Effect({"upgrade": name}, "upgrade", helps=True) for name in _FREE_UPGRADES),
)


def _clauses(rules: Rules, level: int) -> Iterator[str]:
    handicap = rules.levels[level]
    hand, energy = HAND + handicap.hand, handicap.energy
    if hand != HAND:
        yield f"draws {hand} card{'s' * (hand > 1)} instead of {HAND}"
    if energy:
        yield f"begins with {abs(energy)} {'more' if energy > 0 else 'less'} energy"
    if handicap.spam:
        yield f"begins with {handicap.spam} SPAM shuffled into the deck"
    if free := [f"a free {UPGRADES[name][0]}" for name in handicap.upgrades]:
        yield f"begins with {listed(free, 'and')}"
    for effect in handicap.effects:
        by_card = effect == "damage_points" and rules.damage_points == "per_card"
        yield _DOES[effect].replace("hit", "damage card") if by_card else _DOES[effect]


def _does(rules: Rules, level: int) -> str:
    return ", and ".join(_clauses(rules, level)) or "plays by the usual rules"


def _starts(rules: Rules, seats: Sequence[Seat]) -> list[Start]:
    taken = checks.starts(rules.board, [seat.start for seat in seats])
    spare = [pose for pose in rules.board.starts if pose.at not in {each.at for each in taken}]
    return [
        Start(f"column {pose.at[0]}, row {pose.at[1]}", {"start": pose.model_dump()})
        for pose in (*taken, *spare)
    ]


def _built(design: LevelEffects) -> tuple[dict[KeyPath, Any], list[int]]:
    levels = {str(n): [effect.written for effect in effects] for n, effects in design.items()}
    return {("rules", "handicaps"): dict.fromkeys(HANDICAPS, REMOVE) | levels}, list(design)


def ladder(rules: Rules) -> Ladder:
    does, starts = partial(_does, rules), partial(_starts, rules)
    return Ladder("handicap", list(rules.levels), does, starts, _EFFECTS, _built)
