"""The keys that both editions have."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, GetPydanticSchema, WithJsonSchema

from tuner.core import game
from tuner.core.bots import MIXED, MIXED_STYLES, PERSON, SCRIPT, Catalogue, Style
from tuner.core.setting_types import (
    OR_NULL,
    Settings,
    as_list,
    fold_keys,
    mismatch,
    one_of,
    typed,
    whole,
)
from tuner.games.roborally.boards.settings import REGISTERS, Board, Pose, bundled

MAX_ROBOTS = 8
MAX_TURNS = 1000
MAX_SCRIPT = 100

Turn = tuple[str, ...]


def over_board(default: str) -> BeforeValidator:
    """Make a validator by which keys without a `map` change the edition's default board."""

    def read(value: Any) -> Any:
        if isinstance(value, Board):
            return value
        keys = fold_keys(value)
        return keys if "map" in keys else {**bundled(default).model_dump(), **keys}

    # The loader replaces a board's name with its keys, so only editors need know of names.
    from_file = Annotated[object, WithJsonSchema({"type": "object", "required": ["file"]})]
    return BeforeValidator(read, json_schema_input_type=Board | str | from_file)


def board_field(default: str) -> Any:
    return Field(
        default_factory=lambda: bundled(default),
        title="Board",
        description="A bundled board's name, a YAML, gameMap or Tiled file, or a board's own keys.",
    )


def as_word(value: Any) -> str:
    """Spell a name as a word: `Rear Laser` and `rear-laser` are both `rear_laser`."""
    return re.sub(r"[\s-]+", "_", str(value).strip().casefold())


def turn_of(read_cards: Callable[[Sequence[str]], Turn]) -> GetPydanticSchema:
    """Type one turn of a script: a list of cards, or their names with spaces between."""

    def read(value: Any) -> Turn:
        items = as_list(value)
        if any(isinstance(item, list | tuple | dict) for item in items):
            raise mismatch("the cards of one turn, such as `[move1, left]`", value)
        words = [word for item in items for word in str(item).casefold().split()]
        if len(words) > REGISTERS:
            raise ValueError(f"expected at most {REGISTERS} cards in a turn, got {len(words)}.")
        return read_cards(words)

    return typed(read, {"type": ["array", "string"]}, list)


STYLES = {
    "standard": "They plan as if they were alone on the floor.",
    "racer": "They make for the flag whatever the damage, and steer clear of a jostle.",
    "brawler": "They go out of their way to shoot and push their rivals.",
    "careful": "They keep out of their rivals' sights, and dread damage.",
    "shopper": "They go out of their way for energy, and buy the dearest upgrade that they can.",
}
"""A style's code is its place here. The classic edition has all but the last."""


def catalogue(styles: Iterable[str]) -> Catalogue:
    """Gather an edition's bots, from the names of its styles."""
    named = (Style(name, STYLES[name]) for name in styles)
    return Catalogue(*named, MIXED_STYLES, SCRIPT, PERSON, usual=MIXED)


def style_field(description: str) -> Any:
    return Field(None, title="Style", description=description)


class Rules(Settings):
    board: Board
    max_turns: Annotated[int, whole(1, MAX_TURNS)] = Field(
        60, title="Turn limit", description="After this many turns the game is a timeout."
    )
    distance: Annotated[str, one_of("manhattan", "path")] = Field(
        "manhattan",
        title="Distance to a flag",
        description="For ranks and margins: columns plus rows, or a walk round walls and pits.",
    )


class Seat(game.Seat):
    start: Annotated[Pose | None, OR_NULL] = Field(
        None, title="Start", description="In place of the board's next free start."
    )
    script: list[Turn] | None = None
    style: str | None = None
