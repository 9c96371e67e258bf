"""The keys of a Robotron scenario, with their defaults and limits."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tuner.core import game
from tuner.core.bots import PERSON, SCRIPT, Catalogue, Style
from tuner.core.maps import map_of
from tuner.core.setting_types import (
    OR_NULL,
    Cell,
    Flag,
    Settings,
    list_of,
    mismatch,
    one_of,
    read_whole,
    typed,
    whole,
)
from tuner.games.robotron.orders import MAX_STEPS, OrderSetting

CORNERS = 4
MIN_SIDE, USUAL_SIDE, MAX_SIDE = 3, 14, 40
MAX_CHIPS = 200
MAX_BONUSES = 40
MAX_FIXED_DICE = 200
MAX_ORDERS = 200
MAX_TURNS = 2000
MAX_DIE = 100
BONUS_KINDS = ("roll", "move")
BOTS = Catalogue(
    Style("balanced", "They get big robots in whichever way the rules make cheaper."),
    Style("rush", "They send small robots straight at a rival, and hardly defend."),
    Style("bigs", "They skip launches to save up for big robots."),
    Style("merge", "They go out of their way to merge small robots into big ones."),
    Style("turtle", "They keep guards at home, and turn early on an intruder."),
    SCRIPT,
    PERSON,
    usual="balanced",
)


def _read_first(value: Any) -> int | str:
    if str(value).strip().lower() == "random":
        return "random"
    try:
        return read_whole(value, 1, CORNERS)
    except ValueError:
        raise mismatch("a seat's number, or `random`", value) from None


Map = Annotated[tuple[str, ...], map_of(".X", range(MIN_SIDE, MAX_SIDE + 1))]
Side = Annotated[int, whole(MIN_SIDE, MAX_SIDE)]
Speed = Annotated[int, whole(0, MAX_STEPS)]
Wait = Annotated[int, whole(0, 100)]
First = Annotated[int | str, typed(_read_first, {"enum": [*range(1, CORNERS + 1), "random"]})]


class Bonus(Settings):
    at: Cell = Field(title="Bonus square", description="The first robot to enter it takes it.")
    kind: Annotated[str, one_of(*BONUS_KINDS)] = Field(
        "roll", title="Bonus kind", description="+1 to the robot's die, or +1 to its speed."
    )


class Board(Settings):
    width: Annotated[Side | None, OR_NULL] = Field(
        None, title="Board width", description="Columns; null is 14, or as the map has."
    )
    height: Annotated[Side | None, OR_NULL] = Field(
        None, title="Board height", description="Rows; null is 14, or as the map has."
    )
    blocked: Annotated[list[Cell], list_of(0, MAX_SIDE**2, "squares")] = Field(
        [], title="Blocked squares", description="Rivers and mountains. A launch flies over them."
    )
    map: Annotated[Map | None, OR_NULL] = Field(
        None, title="Map", description="Rows of `.` (open) and `X` (a river or a mountain)."
    )
    bonuses: Annotated[list[Bonus], list_of(0, MAX_BONUSES, "bonuses")] = Field(
        [], title="Bonuses", description="Upgrades that lie on the board."
    )


class Chips(Settings):
    small: Annotated[int, whole(0, MAX_CHIPS)] = Field(
        30, title="Small chips", description="The most small robots that a player can field."
    )
    big: Annotated[int, whole(0, MAX_CHIPS)] = Field(
        10, title="Big chips", description="The most big robots that a player can field."
    )


class Rules(Settings):
    board: Board = Field(default_factory=Board)
    chips: Chips = Field(default_factory=Chips)
    # A die of one face could tie for ever.
    die: Annotated[int, whole(2, MAX_DIE)] = Field(
        6, title="Die", description="Faces of the die for launches and fights."
    )
    small_speed: Speed = Field(1, title="Small robot's speed", description="Steps in a move.")
    big_speed: Speed = Field(3, title="Big robot's speed", description="Steps in a move.")
    big_multiplier: Annotated[int, whole(1, 100)] = Field(
        2, title="Big robot's multiplier", description="Multiplies its roll in a fight."
    )
    big_wait: Wait = Field(
        3, title="Wait for a big launch", description="Turns skipped before a big launch."
    )
    big_wait_skips: Annotated[str, one_of("launch", "turn")] = Field(
        "launch",
        title="What waiting skips",
        description="That headquarters' launch, or the player's whole turn.",
    )
    moves: Annotated[str, one_of("all", "one")] = Field(
        "all", title="Robots that move", description="Every robot may move in a turn, or only one."
    )
    hq_multiplier: Annotated[int, whole(0, 100)] = Field(
        1, title="Headquarters' multiplier", description="Multiplies its roll when it defends."
    )
    merge: Flag = Field(
        True, title="Merging", description="Two adjacent small robots may become a big one."
    )
    merge_wait: Wait = Field(
        1, title="Wait for a merge", description="Further turns that a merging pair sits out."
    )
    white_hqs: Flag = Field(
        True, title="White headquarters", description="Empty corners hold one, free to take."
    )
    first_player: First = Field(
        1, title="First player", description="The seat that starts, or `random`."
    )
    max_turns: Annotated[int, whole(1, MAX_TURNS)] = Field(
        200, title="Turn limit", description="After this many turns the game is a timeout."
    )
    fixed_dice: Annotated[
        list[Annotated[int, whole(1, MAX_DIE)]], list_of(0, MAX_FIXED_DICE, "rolls")
    ] = Field([], title="Fixed dice", description="The first rolls of every game, in order.")


class Start(Settings):
    at: Cell = Field(title="Square", description="Any free square.")
    big: Flag = Field(False, title="Big", description="A big robot, not a small one.")

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        return value if isinstance(value, dict) else {"at": value}


Starts = Annotated[
    list[Annotated[Start, BeforeValidator(OR_NULL.func, json_schema_input_type=Start | Cell)]],
    list_of(0, MAX_CHIPS, "robots"),
]
Script = Annotated[
    list[Annotated[list[OrderSetting], list_of(0, MAX_ORDERS, "orders")]],
    list_of(0, MAX_TURNS, "turns"),
]


class Seat(game.Seat):
    style: Annotated[Annotated[str, one_of(*BOTS.named)] | None, OR_NULL] = Field(
        None, title="Style", description="In place of the scenario's."
    )
    robots: Annotated[Starts | None, OR_NULL] = Field(
        None, title="Starting robots", description="On the board at the start, from its chips."
    )
    script: Annotated[Script | None, OR_NULL] = Field(
        None, title="Script", description="A list of orders for each turn, in place of a bot."
    )
