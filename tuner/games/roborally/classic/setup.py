"""Checking the classic edition's seats, and packing its rules."""

from collections.abc import Iterator, Sequence
from typing import Any

from tuner.core.errors import Mistake
from tuner.games.roborally import decisions
from tuner.games.roborally.boards import checks
from tuner.games.roborally.boards.settings import Pose
from tuner.games.roborally.cards import MOVES, WORDS
from tuner.games.roborally.classic.components import PRIORITIES
from tuner.games.roborally.classic.settings import POWER_DOWN, Rules, Seat
from tuner.games.roborally.setup import Machinery, cell_of
from tuner.games.roborally.state import EXPRESS, NORMAL

WEARY_AT = 4


def machinery(rules: Rules) -> Machinery:
    return Machinery(
        has_archives=True,
        belt_steps=(EXPRESS, EXPRESS | NORMAL, 0),
        belts_push=rules.floor_conflicts == "priority",
        lasers_pierce=rules.lasers == "pierce",
        flags_each_register=rules.flags_count == "register_end",
        # In sixths, which keeps the sums of the bots' tables small.
        card_mix=tuple(len(PRIORITIES.get(action, ())) // 6 for action in range(MOVES)),
    )


def mistakes(rules: Rules, seats: Sequence[Seat]) -> Iterator[Mistake]:
    for index, seat in enumerate(seats):
        if seat.archive:
            path = ("players", index, "archive")
            yield from checks.footing(rules.board, seat.archive, False, path)


def move_of(card: str) -> int:
    """Encode a scripted card. One without a priority of its own has the lowest of its kind."""
    word, _, own = card.partition("@")
    if word == POWER_DOWN:
        return decisions.POWER_DOWN
    action = WORDS.index(word)
    priority = int(own) if own else min(PRIORITIES.get(action, [0]))
    return decisions.LAY | priority * decisions.PRIORITY + action


def fill(packed: Any, rules: Rules, seats: Sequence[Seat], starts: Sequence[Pose]) -> None:
    packed["flags_archive"] = rules.archive_on == "wrench_or_flag"
    packed["flags_repair"] = rules.repair_on == "wrench_or_flag"
    for entrant, seat, start in zip(packed["entrants"], seats, starts, strict=False):
        entrant["damage"], entrant["lives"] = seat.damage, seat.lives or rules.lives
        entrant["archive"] = cell_of(rules.board, seat.archive or start.at)
        entrant["weary_at"] = WEARY_AT
        if seat.script is not None:
            cards = {*WORDS[:MOVES], *(card for turn in seat.script for card in turn)}
            moves = sorted(set(map(move_of, cards - {POWER_DOWN})))
            entrant["repertoire"][: len(moves)] = moves
