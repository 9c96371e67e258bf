"""The keys of a classic RoboRally scenario, with their defaults and limits."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tuner.core.setting_types import OR_NULL, Cell, list_of, one_of, read_choice, read_whole, whole
from tuner.games.roborally import settings
from tuner.games.roborally.boards.settings import Board
from tuner.games.roborally.cards import WAIT, WORDS
from tuner.games.roborally.classic.components import DESTROYED
from tuner.games.roborally.settings import MAX_SCRIPT, Turn

BOARD = "assembly-hall"
POWER_DOWN = "power_down"
MAX_PRIORITY = 9999


def _read_card(text: str) -> str:
    name, at, priority = text.partition("@")
    word = read_choice(name, (*WORDS[: WAIT + 1], POWER_DOWN))
    return f"{word}@{read_whole(priority, 0, MAX_PRIORITY)}" if at else word


def _read_turn(words: Sequence[str]) -> Turn:
    turn = tuple(map(_read_card, words))
    if turn != (POWER_DOWN,) and any(card.startswith(POWER_DOWN) for card in turn):
        raise ValueError(f"`{POWER_DOWN}` takes a whole turn, so it must stand alone.")
    return turn


BOTS = settings.catalogue(name for name in settings.STYLES if name != "shopper")
Style = Annotated[Annotated[str, one_of(*BOTS.named)] | None, OR_NULL]
Lives = Annotated[int, whole(1, 1000)]
Script = Annotated[
    list[Annotated[Turn, settings.turn_of(_read_turn)]], list_of(0, MAX_SCRIPT, "turns")
]


class Rules(settings.Rules):
    board: Annotated[Board, settings.over_board(BOARD)] = settings.board_field(BOARD)
    lasers: Annotated[str, one_of("pierce", "first_robot")] = Field(
        "pierce", title="Lasers", description="Only walls stop a beam, or robots do too."
    )
    floor_conflicts: Annotated[str, one_of("priority", "stay")] = Field(
        "priority",
        title="Floor conflicts",
        description="Robots that the floor moves into each other push by priority, or stay.",
    )
    flags_count: Annotated[str, one_of("turn_end", "register_end")] = Field(
        "turn_end", title="Flags count at", description="When a robot must be on its flag."
    )
    archive_on: Annotated[str, one_of("wrench", "wrench_or_flag")] = Field(
        "wrench", title="Archive on", description="Where ending a register moves a robot's archive."
    )
    repair_on: Annotated[str, one_of("wrench", "wrench_or_flag")] = Field(
        "wrench", title="Repair on", description="Where ending a turn repairs 1 damage."
    )
    lives: Lives = Field(3, title="Lives", description="A robot that loses its last one is out.")


class Seat(settings.Seat):
    style: Style = settings.style_field("In place of the scenario's.")
    script: Annotated[Script | None, OR_NULL] = Field(
        None, title="Script", description="Each turn's cards, played in place of a bot's."
    )
    damage: Annotated[int, whole(0, DESTROYED - 1)] = Field(
        0, title="Damage", description="At the start."
    )
    lives: Annotated[Lives | None, OR_NULL] = Field(
        None, title="Lives", description="In place of `rules.lives`."
    )
    archive: Annotated[Cell | None, OR_NULL] = Field(
        None, title="Archive", description="Where it first returns, in place of its start."
    )
