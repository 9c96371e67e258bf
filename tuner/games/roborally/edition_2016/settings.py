"""The keys of a RoboRally 2016 scenario, with their defaults and limits."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tuner.core.errors import listed
from tuner.core.setting_types import (
    OR_NULL,
    Flag,
    as_list,
    as_mapping,
    list_of,
    one_of,
    read_choice,
    read_whole,
    typed,
    whole,
)
from tuner.games.roborally import settings
from tuner.games.roborally.boards.settings import Board
from tuner.games.roborally.cards import SPAM, WORDS
from tuner.games.roborally.edition_2016.components import NOT_BUILT, SLOTS, UPGRADES
from tuner.games.roborally.settings import MAX_SCRIPT, Turn, as_word

BOARD = "loading-dock"
MAX_PLAYERS = 6
MAX_STACKED = 40
MAX_LEVEL = 20

EFFECTS = ("just_in_time", "swap_registers", "keep_cards", "damage_points", "spam_first")
REMOVE = "remove"
HANDICAPS = {
    "-2": ("just_in_time",),
    "-1": ("swap_registers",),
    "0": (),
    "1": ("keep_cards",),
    "2": ("damage_points",),
    "3": ("damage_points", "spam_first"),
}


def _read_turn(words: Sequence[str]) -> Turn:
    turn = tuple(read_choice(word, WORDS[: SPAM + 1]) for word in words)
    if turn[:1] == ("again",):
        raise ValueError("`again` cannot be the first card of a turn.")
    return turn


def _read_upgrade(value: Any) -> str:
    if as_word(value) in NOT_BUILT:
        built = listed(UPGRADES, "and")
        raise ValueError(f"the upgrade `{as_word(value)}` is not built. Those that are: {built}.")
    return read_choice(as_word(value), UPGRADES)


def _read_shop(value: Any) -> str | tuple[str, ...]:
    items = as_list(value)
    if len(items) == 1 and as_word(items[0]) in ("basic", "none"):
        return as_word(items[0])
    return tuple(dict.fromkeys(map(_read_upgrade, items))) or "none"


def _read_effects(value: Any) -> tuple[str, ...]:
    words = [as_word(item) for item in as_list(value)]
    if words == [REMOVE]:
        return (REMOVE,)
    return tuple(dict.fromkeys(read_choice(word, EFFECTS) for word in words if word != "none"))


def _with_the_defaults(value: Any) -> dict[str, Any]:
    own = {str(read_whole(k, -MAX_LEVEL, MAX_LEVEL)): v for k, v in as_mapping(value).items()}
    return dict(sorted({**HANDICAPS, **own}.items(), key=lambda level: int(level[0])))


Upgrade = Annotated[str, typed(_read_upgrade, {"enum": list(UPGRADES)})]
Shop = Annotated[
    str | tuple[str, ...],
    typed(
        _read_shop,
        {"anyOf": [{"enum": ["basic", "none", *UPGRADES]}, {"type": "array"}]},
        lambda shop: shop if isinstance(shop, str) else list(shop),
    ),
]
Effects = Annotated[tuple[str, ...], typed(_read_effects, {"type": ["array", "string"]}, list)]
Card = Annotated[str, one_of(*(word for word in WORDS if word != "wait"))]
Script = Annotated[
    list[Annotated[Turn, settings.turn_of(_read_turn)]], list_of(0, MAX_SCRIPT, "turns")
]


class Rules(settings.Rules):
    board: Annotated[Board, settings.over_board(BOARD)] = settings.board_field(BOARD)
    upgrades: Shop = Field(
        "basic", title="Upgrades", description="What the shop sells: `basic`, `none`, or a list."
    )
    virus_gives: Annotated[str, one_of("virus", "spam")] = Field(
        "virus", title="A Virus gives", description="What a played Virus deals to robots nearby."
    )
    handicaps: Annotated[dict[str, Effects], BeforeValidator(_with_the_defaults)] = Field(
        HANDICAPS,
        title="Handicap level",
        description="Each level's effects, over the usual six. `remove` takes a level out.",
    )
    damage_points: Annotated[str, one_of("per_hit", "per_card")] = Field(
        "per_hit",
        title="Damage points",
        description="A point for each hit, or for each damage card that it deals.",
    )
    recharge: Flag = Field(
        True,
        title="Battery recharge",
        description="Entering a flag's square refills the energy spaces of its plate.",
    )

    @property
    def levels(self) -> dict[int, tuple[str, ...]]:
        return {int(level): does for level, does in self.handicaps.items() if REMOVE not in does}

    @property
    def for_sale(self) -> tuple[str, ...]:
        if isinstance(self.upgrades, tuple):
            return self.upgrades
        return tuple(UPGRADES) if self.upgrades == "basic" else ()


class Seat(settings.Seat):
    script: Annotated[Script | None, OR_NULL] = Field(
        None, title="Script", description="Each turn's cards, played in place of a bot's."
    )
    handicap: Annotated[int, whole(-MAX_LEVEL, MAX_LEVEL)] = Field(
        0, title="Handicap", description="A level of `rules.handicaps`. Below 0 it is a help."
    )
    energy: Annotated[int, whole(0, 1000)] = Field(5, title="Energy", description="At the start.")
    upgrades: Annotated[list[Upgrade], list_of(0, 2 * SLOTS, "upgrades")] = Field(
        [], title="Upgrades", description="Held from the start, for nothing."
    )
    deck: Annotated[list[Card], list_of(0, MAX_STACKED, "cards")] = Field(
        [], title="Top of the deck", description="The first is drawn first."
    )
