"""The keys of a RoboRally 2016 scenario, with their defaults and limits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tuner.core.errors import shorten, suggest
from tuner.core.setting_types import (
    OR_NULL,
    Flag,
    as_list,
    as_mapping,
    list_of,
    mismatch,
    one_of,
    printable,
    read_choice,
    read_whole,
    typed,
    whole,
)
from tuner.games.roborally import settings
from tuner.games.roborally.boards.settings import Board
from tuner.games.roborally.cards import SPAM, WORDS
from tuner.games.roborally.edition_2016.components import BASIC, SLOTS, UPGRADES
from tuner.games.roborally.settings import MAX_SCRIPT, Turn, as_word

BOARD = "loading-dock"
MAX_PLAYERS = 6
MAX_STACKED = 40
MAX_LEVEL = 20
MAX_BARS = 100
SHOPS = {"basic": BASIC, "all": tuple(UPGRADES), "none": ()}

EFFECTS = ("just_in_time", "swap_registers", "keep_cards", "damage_points", "spam_first")
AMOUNTS = {"hand": (-8, 4), "energy": (-20, 20), "spam": (0, 20)}
"""The effects that take a number, with its least and greatest."""
UPGRADE, REMOVE = "upgrade", "remove"


@dataclass(frozen=True)
class Handicap:
    """What one level does."""

    effects: tuple[str, ...] = ()
    hand: int = 0
    """Cards more in each hand."""
    energy: int = 0
    """More at the start."""
    spam: int = 0
    """Cards shuffled into the deck at the start."""
    upgrades: tuple[str, ...] = ()

    def written(self) -> list[Any]:
        """Write the handicap as a scenario has it."""
        amounts = [{key: getattr(self, key)} for key in AMOUNTS if getattr(self, key)]
        return [*self.effects, *amounts, *({UPGRADE: name} for name in self.upgrades)]


HANDICAPS = {
    "-2": Handicap(("just_in_time",)),
    "-1": Handicap(("swap_registers",)),
    "0": Handicap(),
    "1": Handicap(("keep_cards",)),
    "2": Handicap(("damage_points",)),
    "3": Handicap(("damage_points", "spam_first")),
}


def _read_turn(words: Sequence[str]) -> Turn:
    turn = tuple(read_choice(word, WORDS[: SPAM + 1]) for word in words)
    if turn[:1] == ("again",):
        raise ValueError("`again` cannot be the first card of a turn.")
    return turn


def _read_upgrade(value: Any) -> str:
    if (name := as_word(value)) not in UPGRADES:
        raise ValueError(f"there is no upgrade `{shorten(name)}`. {suggest(name, UPGRADES)}")
    return name


def _read_shop(value: Any) -> str | tuple[str, ...]:
    items = as_list(value)
    if len(items) == 1 and as_word(items[0]) in SHOPS:
        return as_word(items[0])
    return tuple(dict.fromkeys(map(_read_upgrade, items))) or "none"


def _effects_in(value: Any) -> Iterator[tuple[str, Any]]:
    """Read each effect's name and amount, from `keep_cards`, `{hand: -1}` or `hand -1`."""
    for item in [value] if isinstance(value, dict) else as_list(value):
        if isinstance(item, dict):
            yield from ((as_word(name), amount) for name, amount in item.items())
            continue
        name, _, amount = str(item).strip().replace(":", " ").partition(" ")
        takes_one = as_word(name) in (*AMOUNTS, UPGRADE) and as_word(item) not in EFFECTS
        yield (as_word(name), amount.strip()) if takes_one else (as_word(item), "")


def _read_amount(name: str, amount: Any) -> int:
    try:
        return read_whole(amount, *AMOUNTS[name])
    except ValueError as error:
        raise ValueError(f"for `{name}`, {error} Write it as `{{{name}: 2}}`.") from None


def _read_handicap(value: Any) -> Handicap:
    if isinstance(value, Handicap):
        return value
    given = [(name, amount) for name, amount in _effects_in(value) if name != "none"]
    if given == [(REMOVE, "")]:
        return Handicap((REMOVE,))
    effects, upgrades, amounts = list[str](), list[str](), dict[str, int]()
    for word, amount in given:
        name = UPGRADE if word == "upgrades" else read_choice(word, (*EFFECTS, *AMOUNTS, UPGRADE))
        if name == UPGRADE:
            upgrades += map(_read_upgrade, as_list(amount) or [""])
        elif name in amounts:
            raise ValueError(f"`{name}` is here twice.")
        elif name in AMOUNTS:
            amounts[name] = _read_amount(name, amount)
        elif amount == "" or read_choice(amount, ("true", "false")) == "true":
            effects.append(name)
    return Handicap(tuple(dict.fromkeys(effects)), upgrades=tuple(upgrades), **amounts)


def buying(upgrade: str) -> str:
    """Put buying an upgrade into the game's words."""
    return f"buy {UPGRADES[upgrade][0]}"


def purchases(rules: "Rules") -> dict[str, str]:
    """List the purchases that `tuner cards` may bar. A bar is written as the move is."""
    return {buying(name).casefold(): buying(name).casefold() for name in rules.for_sale}


def barred_by(pattern: str) -> list[str]:
    """Return the upgrades that a seat with this bar may not buy."""
    return [name for name in UPGRADES if fnmatchcase(f"buy_{name}", as_word(pattern))]


def _read_bar(value: Any) -> str:
    if not isinstance(value, str):
        raise mismatch("a move, such as `buy firewall`", value)
    if not barred_by(value):
        hint = suggest(value, (f"buy {name}" for name in UPGRADES))
        hint = hint if hint.startswith("Did") else "Try `buy firewall` or `buy *`."
        raise ValueError(
            f"only buying can be barred, and `{shorten(value)}` matches no purchase. {hint}"
        )
    return printable(str(value))


def _with_the_defaults(value: Any) -> dict[str, Any]:
    own = {str(read_whole(k, -MAX_LEVEL, MAX_LEVEL)): v for k, v in as_mapping(value).items()}
    return dict(sorted({**HANDICAPS, **own}.items(), key=lambda level: int(level[0])))


BOTS = settings.catalogue(settings.STYLES)
Style = Annotated[Annotated[str, one_of(*BOTS.named)] | None, OR_NULL]
Upgrade = Annotated[str, typed(_read_upgrade, {"enum": list(UPGRADES)})]
Shop = Annotated[
    str | tuple[str, ...],
    typed(
        _read_shop,
        {"anyOf": [{"enum": [*SHOPS, *UPGRADES]}, {"type": "array"}]},
        lambda shop: shop if isinstance(shop, str) else list(shop),
    ),
]
Level = Annotated[
    Handicap, typed(_read_handicap, {"type": ["array", "string", "object"]}, Handicap.written)
]
Bar = Annotated[str, typed(_read_bar, {"type": "string"})]
Card = Annotated[str, one_of(*(word for word in WORDS if word != "wait"))]
Script = Annotated[
    list[Annotated[Turn, settings.turn_of(_read_turn)]], list_of(0, MAX_SCRIPT, "turns")
]


class Rules(settings.Rules):
    board: Annotated[Board, settings.over_board(BOARD)] = settings.board_field(BOARD)
    upgrades: Shop = Field(
        "basic",
        title="Upgrades",
        description="What the shop sells: `basic`, `all`, `none`, or a list.",
    )
    virus_gives: Annotated[str, one_of("virus", "spam")] = Field(
        "virus", title="A Virus gives", description="What a played Virus deals to robots nearby."
    )
    handicaps: Annotated[dict[str, Level], BeforeValidator(_with_the_defaults)] = Field(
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
    def levels(self) -> dict[int, Handicap]:
        return {int(n): does for n, does in self.handicaps.items() if REMOVE not in does.effects}

    @property
    def for_sale(self) -> tuple[str, ...]:
        return self.upgrades if isinstance(self.upgrades, tuple) else SHOPS[self.upgrades]


class Seat(settings.Seat):
    style: Style = settings.style_field("In place of the scenario's.")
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
    barred: Annotated[list[Bar], list_of(0, MAX_BARS, "moves")] = Field(
        [], title="Barred moves", description="What it may never buy: `buy firewall`, or `buy *`."
    )
