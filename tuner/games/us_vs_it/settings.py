"""The keys of an Us vs. It scenario, with their defaults and limits."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from tuner.core import bots, game
from tuner.core.expressions import Formula, parse
from tuner.core.maps import map_of
from tuner.core.setting_types import (
    NAMED,
    OR_NULL,
    Cell,
    Facing,
    Flag,
    Settings,
    Text,
    as_list,
    fold_keys,
    is_nothing,
    list_of,
    mismatch,
    one_of,
    read_whole,
    typed,
    whole,
)
from tuner.core.style_shares import read_shares, write_shares
from tuner.games.us_vs_it.program.reading import (
    Amount,
    MineTrigger,
    StepSetting,
    Trigger,
    as_on_the_sheet,
)
from tuner.games.us_vs_it.program.steps import MAX_STEPS, parse_step

MAX_SIDE = 40
MAX_TANKS = 8
MAX_TANK_ACTIONS = 8
MAX_TURNS = 1000
MAX_SCRIPT = 200
MAX_POINTS = 10_000
MAX_GRID = 15
MAX_INVENTED = 8
MAX_TANK_WEAPONS = 4
MAX_USES = 100
TANK_ACTIONS = ("wait", "shoot", "move", "left", "right", "reverse", "later")
"""In the order of `state.TankAction`."""

Rows = tuple[tuple[int, ...], ...]


def _lines(text: str) -> list[list[str]]:
    """A block of text as rows of tokens. A line without spaces has a token in each letter."""
    rows = [line.replace(",", " ").split() for line in text.splitlines() if line.strip()]
    packed = len(rows) > 1 and all(len(row) == 1 for row in rows)
    return [list(row[0]) for row in rows] if packed else rows


def _read_grid(value: Any) -> Rows:
    if isinstance(value, dict):
        raise mismatch("a grid", value)
    if isinstance(value, list | tuple):
        rows = [
            row.replace(",", " ").split() if isinstance(row, str) else as_list(row) for row in value
        ]
    else:
        rows = _lines(str(value))
    size = len(rows)
    if size % 2 == 0 or size > MAX_GRID or any(len(row) != size for row in rows):
        widths = " and ".join(map(str, sorted({len(row) for row in rows}) or [0]))
        hint = " Start a block of text with `|`." if size == 1 else ""
        raise ValueError(
            f"expected an odd square grid, such as 3 by 3, of at most {MAX_GRID} by {MAX_GRID}; "
            f"got {size} row{'s' * (size != 1)} of {widths}.{hint}"
        )
    return tuple(
        tuple(0 if cell == "." else read_whole(cell, 0, MAX_POINTS) for cell in row) for row in rows
    )


_TEXT_OR_LIST = {"type": ["string", "array"]}
Grid = Annotated[Rows, typed(_read_grid, _TEXT_OR_LIST, lambda rows: [list(row) for row in rows])]
Map = Annotated[tuple[str, ...], map_of(".X", range(1, MAX_SIDE + 1))]
Damage = Annotated[int, whole(0, MAX_POINTS)]
Line = Annotated[list[Damage], list_of(0, MAX_SIDE, "numbers")]
HitPoints = Annotated[int, whole(1, MAX_POINTS)]
Side = Annotated[int, whole(1, MAX_SIDE)]
Range = Annotated[Annotated[int, whole(1, 1000)] | None, OR_NULL]
HouseRule = Annotated[Flag, BeforeValidator(lambda value: False if is_nothing(value) else value)]
"""A rule that is on or off. Stored scenarios have `null` for off."""
TankAction = Annotated[Text, AfterValidator(str.casefold)]
Script = Annotated[
    list[Annotated[list[TankAction], list_of(0, MAX_TANK_ACTIONS, "actions")]],
    list_of(0, MAX_SCRIPT, "turns"),
]


class Board(Settings):
    width: Annotated[Side | None, OR_NULL] = Field(
        None, title="Board width", description="Columns; null is 8, or as the map has."
    )
    height: Annotated[Side | None, OR_NULL] = Field(
        None, title="Board height", description="Rows; null is 8, or as the map has."
    )
    blocked: Annotated[list[Cell], list_of(0, MAX_SIDE**2, "squares")] = Field(
        [], title="Blocked squares", description="Squares that stop moves and shots."
    )
    map: Annotated[Map | None, OR_NULL] = Field(
        None, title="Map", description="Rows of `.` (open) and `X` (blocked)."
    )

    @property
    def size(self) -> tuple[int, int]:
        return (
            (len(self.map[0]), len(self.map)) if self.map else (self.width or 8, self.height or 8)
        )

    @property
    def walls(self) -> frozenset[tuple[int, int]]:
        mapped = (
            (column, row)
            for row, line in enumerate(self.map or (), 1)
            for column, square in enumerate(line, 1)
            if square == "X"
        )
        return frozenset([*self.blocked, *mapped])


class TankWeapon(Settings):
    damage: Damage = Field(
        title="Tank weapon's damage", description="What it takes from the robot."
    )
    range: Range = Field(
        None, title="Tank weapon's range", description="In king's moves; null is unlimited."
    )
    uses: Annotated[Annotated[int, whole(0, MAX_USES)] | None, OR_NULL] = Field(
        1, title="Tank weapon's uses", description="For each tank in a game; null is unlimited."
    )
    straight: Flag = Field(
        False, title="Tank weapon fires straight", description="It needs a line, as a shot does."
    )


class Tanks(Settings):
    hp: HitPoints = Field(4, title="Tank hit points", description="Each tank's hit points.")
    actions: Annotated[int, whole(0, MAX_TANK_ACTIONS)] = Field(
        2, title="Tank actions", description="Actions a turn: shoot, move, left or right."
    )
    edges: Annotated[list[Facing], list_of(1, 4, "edges")] = Field(
        ["south"], title="Starting edges", description="Where tanks may start."
    )
    hit: Formula = Field(
        parse("d2"),
        title="Damage of a hit",
        description="What a shot takes from the robot. May use `damaged`, `range` and dice.",
    )
    range: Range = Field(
        None, title="Tank range", description="How far a tank shoots; null is unlimited."
    )
    damaged_moves: Annotated[int, whole(0, MAX_TANK_ACTIONS)] = Field(
        1, title="Moves when damaged", description="Squares a turn for a tank that is damaged."
    )
    repeat: Flag = Field(
        True, title="Repeated actions", description="A tank may take one action twice in a turn."
    )
    stun: Flag = Field(False, title="Stun", description="A tank that is hit loses its next turn.")
    reverse: HouseRule = Field(
        False, title="Reversing", description="A tank may move a square backward."
    )
    order: Annotated[str, one_of("seats", "any")] = Field(
        "seats", title="Order of the tanks", description="By seat, or as the players choose."
    )
    weapons: Annotated[dict[str, TankWeapon], NAMED] = Field(
        {},
        title="Tank weapons",
        description="Every tank has these. Each name becomes an action.",
        examples=[{"missile": {"damage": 3}}],
    )

    @property
    def action_names(self) -> list[str]:
        """By their numbers, whether or not these rules allow them."""
        return [*TANK_ACTIONS, *self.weapons]

    @property
    def allowed(self) -> list[str]:
        barred = {"reverse": not self.reverse, "later": self.order != "any"}
        return [name for name in self.action_names if not barred.get(name)]


class Mine(Settings):
    grid: Grid = Field(
        ((2, 2, 2), (2, 4, 2), (2, 2, 2)), title="Mine damage", description="Centred on the mine."
    )
    explodes: MineTrigger = Field(
        parse("tank_on_mine"),
        title="Mine trigger",
        description="Checked after every action, and after a turn with none.",
    )
    hurts_robot: Flag = Field(
        False, title="Mines hurt the robot", description="The blast damages the robot too."
    )


class Weapon(Settings):
    grid: Annotated[Grid | None, OR_NULL] = Field(
        None, title="Damage", description="Strikes every tank in the grid, as the fist does."
    )
    line: Annotated[Line | None, OR_NULL] = Field(
        None, title="Damage", description="Strikes the closest tank ahead, as the laser does."
    )


class Robot(Settings):
    hp: HitPoints = Field(10, title="Robot hit points", description="The robot's hit points.")
    start: Annotated[Cell | None, OR_NULL] = Field(
        None, title="Robot start", description="Its square; null is the middle of row 1."
    )
    max_actions: Amount = Field(
        parse("4"), title="Robot actions", description="Actions a turn, read as its turn starts."
    )
    repeat: HouseRule = Field(
        False,
        title="Repeating steps",
        description="It goes round its steps until its actions run out.",
    )
    push: Annotated[Damage | None, OR_NULL] = Field(
        None, title="Push damage", description="A number lets Move push a tank for that damage."
    )
    laser: Line = Field(
        [4, 3, 2, 1, 0, 0, 0], title="Laser damage", description="Damage by distance."
    )
    fist: Grid = Field(
        ((1, 2, 1), (1, 0, 1), (0, 0, 0)), title="Fist damage", description="Front row on top."
    )
    mine: Mine = Field(default_factory=Mine)
    explosion: Grid = Field(
        ((1, 1, 1), (1, 0, 1), (1, 1, 1)), title="Death explosion", description="When it dies."
    )
    weapons: Annotated[dict[str, Weapon], NAMED] = Field(
        {},
        title="Weapons",
        description="Invented weapons. Each name becomes an action.",
        examples=[
            {"blast": {"grid": [[0, 1, 1, 1, 0], [0, 2, 2, 2, 0], *[[0] * 5] * 3]}},
            {"beam": {"line": [3, 2, 1]}},
        ],
    )
    triggers: Annotated[dict[str, Trigger], NAMED] = Field(
        {}, title="Trigger", description="A condition for each action, for steps with no `if`."
    )
    program: Annotated[list[StepSetting], list_of(0, MAX_STEPS, "steps")] = Field(
        [
            parse_step("laser if tank_ahead"),
            parse_step("rotate attacker if damage_last_turn > 0 else rotate goal"),
            parse_step("move"),
        ],
        title="Program",
        description="The steps that it goes through each turn.",
    )

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        return as_on_the_sheet(fold_keys(value))


class Rules(Settings):
    board: Board = Field(default_factory=Board)
    max_turns: Annotated[int, whole(1, MAX_TURNS)] = Field(
        40, title="Turn limit", description="After this many turns the game is a timeout."
    )
    first: Annotated[str, one_of("robot", "tanks")] = Field(
        "robot", title="First to move", description="The side that moves first."
    )
    tanks: Tanks = Field(default_factory=Tanks)
    robot: Robot = Field(default_factory=Robot)


class Start(Settings):
    at: Cell = Field(title="Square", description="Any free square.")
    facing: Facing = Field("north", title="Facing", description="The way that it faces.")

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        return {"at": value} if isinstance(value, list | tuple | str) else value


_STYLES = {
    "standard": "They aim at where the robot is heading, and mind its weapons.",
    "firing_line": "They start shoulder to shoulder in its path, stay home and shoot.",
    "chargers": "They drive straight at where it is now, whatever the danger.",
    "flankers": "They start wide, keep out of its path and shoot from the sides.",
    "blockers": "They get in its way, and stay there.",
    "wary": "They keep their distance, and give up a shot to stay safe.",
    "rabble": "They start anywhere, follow their whims and often blunder.",
    "captained": "One player gives the orders: a tank in its path, and the rest along its way.",
    "decoy": "One tank stands in its way as bait, while the others go round behind it.",
    "ambushers": "They pick a row near the goal line, face its path, and wait.",
    "copycats": "They fall into line with whichever tank is best placed.",
}
_HELD_OUT = {
    "drilled": "They spread out evenly, and take each action from a checklist.",
    "improvisers": "They start anywhere, picture a few plans at random, and take the best.",
    "skirmishers": "They start anywhere, and when a blow is coming they fire once and scatter.",
    "interceptors": "They run its program ahead, and drive to where they can cut it off.",
    "pincers": "They drive up both sides of the board, and close in as it comes near.",
    "swarmers": "They crowd round it, and fire only from close by.",
    "daydreamers": "They lose track of the game, and spend some goes just driving about.",
    "planners": "They talk every plan through, some turns ahead, and take the best.",
    "loners": "Nobody confers, and each plays like a different one of the other teams.",
}
BOTS = bots.Catalogue(
    *(bots.Style(*each) for each in _STYLES.items()),
    *(bots.HeldOutStyle(*each) for each in _HELD_OUT.items()),
    bots.MIXED_STYLES,
    bots.SCRIPT,
    bots.PERSON,
    usual=bots.MIXED,
)


def _read_style(value: Any) -> str:
    for word in _HELD_OUT.keys() & re.findall(r"\w+", str(value).casefold()):
        raise ValueError(f"`{word}` is kept back to test tuned robots, so no scenario can use it.")
    return write_shares(read_shares(value, STYLE_NAMES))


STYLE_NAMES = list(BOTS.named)
_NAME_OR_SHARES = {"anyOf": [{"enum": STYLE_NAMES}, {"type": "string", "pattern": "%"}]}
Style = Annotated[Annotated[str, typed(_read_style, _NAME_OR_SHARES)] | None, OR_NULL]


class Seat(game.Seat):
    style: Style = Field(None, title="Style", description="In place of the scenario's.")
    start: Annotated[
        Start | None, BeforeValidator(OR_NULL.func, json_schema_input_type=Start | Cell | None)
    ] = Field(None, title="Start", description="Where it starts; null lets the player choose.")
    script: Annotated[Script | None, OR_NULL] = Field(
        None, title="Script", description="A list of actions for each turn, in place of a bot."
    )
    hp: Annotated[HitPoints | None, OR_NULL] = Field(
        None, title="Hit points", description="In place of `rules.tanks.hp`."
    )
    hit: Annotated[Formula | None, OR_NULL] = Field(
        None, title="Damage of a hit", description="In place of `rules.tanks.hit`."
    )
