"""The keys of a Shared Bots scenario, with their defaults and limits."""

import math
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from tuner.core import game
from tuner.core.maps import map_of, read_map
from tuner.core.setting_types import (
    CELL_SCHEMA,
    OR_NULL,
    Cell,
    Flag,
    Settings,
    fold_keys,
    is_nothing,
    list_of,
    mismatch,
    one_of,
    plain_number,
    read_decimal,
    read_whole,
    typed,
    whole,
)
from tuner.games.shared_bots.cards import MAX_SLOTS, SPECIALS
from tuner.games.shared_bots.script_syntax import CardName, PlayText

MAX_SIDE = 30
MAX_SQUARES = MAX_SIDE**2
MAX_PLAYERS = 6
MAX_ROBOTS = 24
MAX_ROUNDS = 200
MAX_COPIES = 100
MAX_HAND = 50
MAX_SCRIPT = 300

Squares = int | list[tuple[int, int]]
_CELLS = TypeAdapter(list[Cell])


def _read_squares(value: Any) -> Squares:
    if not isinstance(value, list | tuple):
        return read_whole(value, 0, MAX_SQUARES)
    if len(value) > MAX_SQUARES:
        raise mismatch(f"at most {MAX_SQUARES} squares", value)
    try:
        return _CELLS.validate_python(value)
    except ValidationError as error:
        why = error.errors()[0]["ctx"]["error"]
        raise ValueError(f"a list here holds squares, as in [[2, 3], [5, 1]]: {why}") from None


def _read_robots_each(value: Any) -> float:
    number, most = read_decimal(value), MAX_ROBOTS // MAX_PLAYERS
    if number is None or not 0.1 <= float(number) <= most:
        raise mismatch(f"a number from 0.1 to {most}", value)
    return plain_number(number)


Scattered = Annotated[
    Squares,
    typed(
        _read_squares,
        {"type": ["integer", "array"], "minimum": 0, "maximum": MAX_SQUARES, "items": CELL_SCHEMA},
        lambda squares: squares if isinstance(squares, int) else [list(at) for at in squares],
    ),
]
_MAP = (".X*", range(1, MAX_SIDE + 1))
Map = Annotated[tuple[str, ...], map_of(*_MAP)]
RobotsEach = Annotated[
    float,
    typed(
        _read_robots_each, {"type": "number", "minimum": 0.1, "maximum": MAX_ROBOTS // MAX_PLAYERS}
    ),
]
Side = Annotated[int, whole(1, MAX_SIDE)]
Limit = Annotated[Annotated[int, whole(1, 1000)] | None, OR_NULL]
Copies = Annotated[int, whole(0, MAX_COPIES)]
Zone = Annotated[list[Cell], list_of(1, MAX_SQUARES, "squares")]
Round = Annotated[list[PlayText], list_of(0, MAX_SCRIPT, "plays")]


class Board(Settings):
    width: Side = Field(10, title="Board width", description="Columns. A map sets its own.")
    height: Side = Field(10, title="Board height", description="Rows. A map sets its own.")
    blocked: Scattered = Field(
        10, title="Barriers", description="How many to place at random, or a list of squares."
    )
    items: Scattered = Field(
        10, title="Items", description="How many to place at random, or a list of squares."
    )
    map: Annotated[Map | None, OR_NULL] = Field(
        None, title="Map", description="Rows of `.` (open), `X` (a barrier) and `*` (an item)."
    )

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        """Let a map change the defaults: nothing that it shows is also scattered at random."""
        keys = fold_keys(value)
        try:
            rows = () if is_nothing(keys.get("map")) else read_map(keys["map"], *_MAP)
        except ValueError:
            return value  # The map's own key reports it.
        if not rows:
            return value
        items = {"items": 0} if "*" in "".join(rows) else {}
        return {"width": len(rows[0]), "height": len(rows), "blocked": 0, **items, **keys}


def _copies(default: int, title: str, effect: str) -> Any:
    return Field(default, title=f"{title} cards", description=effect)


class Deck(Settings):
    move1: Copies = _copies(7, "Move 1", "Copies for each of the four directions.")
    move2: Copies = _copies(8, "Move 2", "Copies for each of the four directions.")
    move3: Copies = _copies(6, "Move 3", "Copies for each of the four directions.")
    move4: Copies = _copies(2, "Move 4", "Copies for each of the four directions.")
    pickup: Copies = _copies(22, "Pickup", "The robot takes one item from its square.")
    drop: Copies = _copies(22, "Drop", "The robot puts one item down.")
    firewall1: Copies = _copies(1, "Firewall 1", "Keeps other players out of one slot.")
    firewall2: Copies = _copies(2, "Firewall 2", "Keeps other players out of two slots.")
    firewall3: Copies = _copies(3, "Firewall 3", "Keeps other players out of three slots.")
    off_by_one: Copies = _copies(1, "Off By One", "Makes a move one square longer or shorter.")
    glitch: Copies = _copies(1, "Glitch", "Turns an instruction into a NoOp.")
    bug: Copies = _copies(1, "Bug", "Turns an instruction into its opposite.")
    shift: Copies = _copies(1, "Shift", "Opens a slot, by moving its card and later ones along.")
    insert: Copies = _copies(1, "Insert", "A Shift, then a card for the slot that it opens.")
    dual_core: Copies = _copies(1, "Dual-Core", "Two more cards this turn.")
    flush: Copies = _copies(1, "Flush", "Discards a robot's cards, or every robot's.")
    abort: Copies = _copies(1, "Abort", "Ends a program after an instruction.")


class Flush(Settings):
    scope: Annotated[str, one_of("robot", "board")] = Field(
        "robot", title="Flush scope", description="It clears one robot, or all of them."
    )
    slots: Annotated[str, one_of("reopen", "noop")] = Field(
        "reopen", title="Flushed slots", description="They can be filled again, or become NoOps."
    )


class Robot(Settings):
    at: Cell = Field(title="Square", description="Where it starts.")
    carrying: Annotated[int, whole(0, MAX_COPIES)] = Field(
        0, title="Items carried", description="At the start, on top of the board's items."
    )

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        return value if isinstance(value, dict) else {"at": value}


Placed = Annotated[Robot, BeforeValidator(lambda v: v, json_schema_input_type=Robot | Cell)]


class Rules(Settings):
    board: Board = Field(default_factory=Board)
    zones: Annotated[Annotated[list[Zone], list_of(2, MAX_PLAYERS, "zones")] | None, OR_NULL] = (
        Field(None, title="Zones", description="Each seat's squares; null is 2 by 2, in a ring.")
    )
    robots_per_player: RobotsEach = Field(
        1, title="Robots per player", description="The total is rounded up."
    )
    robots: Annotated[Annotated[list[Placed], list_of(1, MAX_ROBOTS, "robots")] | None, OR_NULL] = (
        Field(None, title="Robots", description="Fixed robots, in place of `robots_per_player`.")
    )
    slots: Annotated[int, whole(1, MAX_SLOTS)] = Field(
        4, title="Slots", description="Instructions that each robot runs in a round."
    )
    starting_hand: Annotated[int, whole(0, MAX_HAND)] = Field(
        5, title="Starting hand", description="Cards dealt to each player."
    )
    rounds: Annotated[int, whole(1, MAX_ROUNDS)] = Field(
        12, title="Rounds", description="The game ends then, or when every item is stashed."
    )
    fill: Annotated[str, one_of("by_stage", "any_slot")] = Field(
        "by_stage", title="Filling", description="Slot 1 of every robot first, or any empty slot."
    )
    execution: Annotated[str, one_of("stepwise", "robot_by_robot")] = Field(
        "stepwise",
        title="Execution",
        description="A slot of each robot in turn, or whole programs.",
    )
    empty_pickup_aborts: Flag = Field(
        False, title="Empty pickup aborts", description="A Pickup that fails ends the program."
    )
    empty_drop_aborts: Flag = Field(
        False, title="Empty drop aborts", description="A Drop that fails ends the program."
    )
    carry_limit: Limit = Field(
        None, title="Carry limit", description="Items that a robot can hold; null is any number."
    )
    square_limit: Limit = Field(
        None, title="Square limit", description="Items that a square can hold; null is any number."
    )
    passing: Flag = Field(
        False, title="Passing", description="There is no NoOp bank, and players may pass."
    )
    flush: Flush = Field(default_factory=Flush)
    insert: Annotated[str, one_of("any", "numbered")] = Field(
        "any", title="Insert", description="An Insert opens any slot, or only the one it names."
    )
    deck: Deck = Field(default_factory=Deck)

    def robot_count(self, players: int) -> int:
        return len(self.robots or ()) or math.ceil(round(self.robots_per_player * players, 9))


class Seat(game.Seat):
    hand: Annotated[Annotated[list[CardName], list_of(0, MAX_HAND, "cards")] | None, OR_NULL] = (
        Field(
            None,
            title="Hand",
            description="Its first cards, on top of the deck's. It is dealt none.",
        )
    )
    script: Annotated[Annotated[list[Round], list_of(0, MAX_ROUNDS, "rounds")] | None, OR_NULL] = (
        Field(
            None, title="Script", description="A list of plays for each round, in place of a bot."
        )
    )
    handicap: Annotated[int, whole(-100, 100)] = Field(
        0, title="Handicap", description="Points taken off its score. Below 0 is a head start."
    )
    barred: Annotated[list[Annotated[str, one_of(*SPECIALS)]], list_of(0, 20, "cards")] = Field(
        [], title="Barred cards", description="Special cards that it may hold, but not play."
    )
