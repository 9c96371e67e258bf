"""The types of settings. A scenario arrives as text, and its key decides what the text means."""

import math
import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetPydanticSchema,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import core_schema

from tuner.core.errors import listed, shorten, suggest

SKILLS = {"random": 0.0, "novice": 0.3, "casual": 0.6, "expert": 1.0}
FACINGS = ("north", "east", "south", "west")

_NUMBER = re.compile(r"[+-]?(\d+(_\d+)*\.?\d*|\.\d+)(e[+-]?\d{1,3})?%?", re.ASCII | re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+", re.ASCII)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Settings(BaseModel):
    """A mapping with fixed keys, in any letter case."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _as_mapping(cls, value: Any) -> Any:
        return fold_keys(cls.from_shorthand(value))

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        """Spell out a short way of writing these settings, if they have one."""
        return value


def describe(value: Any) -> str:
    if isinstance(value, dict):
        return "keys and values"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    return f"`{shorten(str(value).strip())}`" if str(value).strip() else "nothing"


def mismatch(expected: str, value: Any, hint: str = "") -> ValueError:
    return ValueError(f"expected {expected}, got {describe(value)}. {hint}".strip())


def is_nothing(value: Any) -> bool:
    return value is None or (isinstance(value, str) and value.lower() in ("", "~", "null"))


def read_decimal(value: Any) -> Decimal | None:
    """Return the number that some text spells, exactly; None if it spells none."""
    # Our own reports print a real minus sign, and a word processor makes a dash.
    text = str(value).strip().replace("−", "-").replace("–", "-")
    if _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    if not _NUMBER.fullmatch(text):
        return None
    number = Decimal(text.rstrip("%")).scaleb(-2 if text.endswith("%") else 0)
    return number if math.isfinite(number) else None


def plain_number(number: float | Decimal) -> int | float:
    return int(number) if number == int(number) and abs(float(number)) < 2**53 else float(number)


def read_whole(value: Any, low: int, high: int) -> int:
    # A search reads millions of plain digits.
    if (
        isinstance(value, str)
        and value.isdecimal()
        and len(value) < 9
        and low <= int(value) <= high
    ):
        return int(value)
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}\.000", value):
        raise mismatch("a whole number", value, "Write it without the dot, which is ambiguous.")
    number = read_decimal(value)
    if number is None or number != int(number) or not low <= number <= high:
        raise mismatch(f"a whole number from {low:,} to {high:,}", value)
    return int(number)


def read_choice(value: Any, choices: Iterable[str]) -> str:
    options = list(choices)
    word = str(value).strip().casefold()
    if word not in options:
        hint = suggest(word, options)
        raise mismatch(listed(options), value, hint if hint.startswith("Did") else "")
    return word


def split_commas(text: str) -> list[str]:
    """Split at the commas that stand outside any brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "([{") - (letter in ")]}")
        if letter == "," and depth <= 0:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]


def as_list(value: Any) -> list[Any]:
    """Read a list, which may also be typed as `4, 3, 2` or as its only item."""
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, dict):
        raise mismatch("a list", value)
    return [] if is_nothing(value) else list(split_commas(str(value)))


def as_mapping(value: Any) -> dict[str, Any]:
    if is_nothing(value):
        return {}
    if not isinstance(value, dict):
        hint = "Put a space after the colon." if re.search(r"\w:\S", str(value)) else ""
        raise mismatch("keys and values", value, hint)
    return value


def fold_keys(value: Any) -> dict[str, Any]:
    return {key.casefold(): item for key, item in as_mapping(value).items()}


def typed(
    read: Callable[[Any], Any], schema: dict[str, Any], write: Callable[[Any], Any] = lambda v: v
) -> GetPydanticSchema:
    """Annotate a setting with how it is read, described to editors and written back."""
    return GetPydanticSchema(
        lambda *_: core_schema.no_info_plain_validator_function(
            read, serialization=core_schema.plain_serializer_function_ser_schema(write)
        ),
        lambda *_: dict(schema),
    )


def whole(low: int, high: int) -> GetPydanticSchema:
    schema = {"type": "integer", "minimum": low, "maximum": high}
    return typed(lambda value: read_whole(value, low, high), schema)


def one_of(*choices: str) -> GetPydanticSchema:
    return typed(lambda value: read_choice(value, choices), {"enum": list(choices)})


def list_of(fewest: int, most: int, what: str) -> BeforeValidator:
    def read(value: Any) -> list[Any]:
        items = as_list(value)
        if not fewest <= len(items) <= most:
            raise ValueError(f"expected {fewest} to {most:,} {what}, got {len(items):,}.")
        return items

    return BeforeValidator(read)


def _read_text(value: Any) -> str:
    if isinstance(value, list | dict) or not str(value).strip():
        hint = "Put it in quotes." if value else ""
        raise mismatch("some text", value, hint)
    if len(str(value)) > 500:
        raise ValueError(f"expected at most 500 letters, got {len(str(value)):,}.")
    return printable(str(value))


def printable(text: str) -> str:
    """Make text one line, with nothing in it that a terminal would obey."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())


def _read_number(value: Any) -> int | float:
    number = read_decimal(value)
    if number is None:
        raise mismatch("a number", value)
    return plain_number(number)


def _read_flag(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in _FLAGS:
        raise mismatch("true or false", value)
    return _FLAGS[word]


def _read_skill(value: Any) -> str | float:
    number = read_decimal(value)
    if number is not None and 0 <= number <= 1:
        return plain_number(number)
    word = str(value).strip().lower()
    if word not in SKILLS:
        hint = suggest(word, SKILLS)
        expected = f"{', '.join(SKILLS)} or a number from 0 to 1"
        raise mismatch(expected, value, hint if hint.startswith("Did") else "")
    return word


def skill_level(skill: str | float) -> float:
    return SKILLS[skill] if isinstance(skill, str) else float(skill)


def _read_cell(value: Any) -> tuple[int, int]:
    numbers = [] if isinstance(value, dict) else [read_decimal(item) for item in as_list(value)]
    counts = [int(n) for n in numbers if n is not None and n == int(n) and 1 <= n < 10**6]
    if len(numbers) != 2 or len(counts) != 2:
        got = f"[{', '.join(map(str, value))}]" if isinstance(value, list) else value
        raise mismatch("[column, row], counted from [1, 1] at the top left", got)
    return counts[0], counts[1]


OR_NULL = BeforeValidator(lambda value: None if is_nothing(value) else value)
NAMED = BeforeValidator(fold_keys)
CELL_SCHEMA = {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}

Text = Annotated[str, typed(_read_text, {"type": ["string", "number", "boolean"]})]
Number = Annotated[float, typed(_read_number, {"type": "number"})]
Flag = Annotated[bool, typed(_read_flag, {"type": "boolean"})]
Facing = Annotated[str, one_of(*FACINGS)]
Cell = Annotated[tuple[int, int], typed(_read_cell, CELL_SCHEMA, list)]
Skill = Annotated[
    str | float,
    typed(
        _read_skill,
        {"anyOf": [{"enum": list(SKILLS)}, {"type": "number", "minimum": 0, "maximum": 1}]},
    ),
]
Anything = Annotated[Any, WithJsonSchema({})]
