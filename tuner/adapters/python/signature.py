"""A signature as settings: each keyword is a key, typed by its annotation or its default."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache, partial
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, create_model

from tuner.adapters.python import mappings
from tuner.adapters.python.program import Program
from tuner.core import setting_types
from tuner.core.setting_types import (
    OR_NULL,
    Flag,
    Number,
    Settings,
    is_nothing,
    list_of,
    typed,
    whole,
)
from tuner.core.sheets import CardSheet, Row, folded

GIVEN = ("rng", "players", "seats")
"""The parameters of a class that we fill in. A function is given only its first."""
LARGEST, LONGEST = 10**15, 10_000

Convert = Callable[[Any], Any]


@dataclass(frozen=True)
class Keywords:
    model: type[Settings]
    converters: dict[str, tuple[str, Convert]]
    """For each key: its parameter, and what turns plain data into the type that that wants."""
    sheets: dict[str, CardSheet]
    """The keys whose default is a sheet of cards."""

    def arguments(self, plain: dict[str, Any]) -> dict[str, Any]:
        return {name: convert(plain[key]) for key, (name, convert) in self.converters.items()}

    def card_sheets(self, plain: dict[str, Any]) -> dict[str, list[list[Any]]]:
        """Lay out each sheet as `HasCardSheets.card_sheets` gives it."""
        found = {}
        for key, sheet in self.sheets.items():
            cards = self.converters[key][1](plain[key]).items()
            rows = [[name, *map(_as_cell, card.values())] for name, card in cards]
            found[key] = sheet.laid_out([[sheet.heading, *next(iter(sheet.values()))], *rows])
        return found


def _as_cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value


@lru_cache(maxsize=32)
def settings_of(program: Program) -> Keywords:
    found = program.load()
    function = found.__init__ if inspect.isclass(found) else found
    try:
        with program.running():
            parameters = list(inspect.signature(found, eval_str=True).parameters.values())
    except Exception as error:
        raise program.refusal_at(function, f"cannot read this signature: {error}.") from None
    if inspect.isclass(found):
        parameters = [each for each in parameters if each.name not in GIVEN]
    elif not parameters or parameters.pop(0).default is not inspect.Parameter.empty:
        message = "the first parameter is the dice, as in `def play(rng, goal: int = 100)`."
        raise program.refusal_at(function, message)
    try:
        named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        return keywords((p.name, p.annotation, p.default) for p in named)
    except ValueError as error:
        raise program.refusal_at(function, str(error)) from None


def keywords(
    parameters: Iterable[tuple[str, Any, Any]], base: type[Settings] = Settings
) -> Keywords:
    """Build settings from parameters' names, annotations and defaults. Raises ValueError."""
    fields: dict[str, Any] = {}
    converters, sheets = {}, {}
    for name, annotation, default in parameters:
        key = name.casefold()
        if default is inspect.Parameter.empty:
            raise ValueError(f"`{name}` needs a default, as in `{name}: int = 1`.")
        if key in converters or key in base.model_fields:
            raise ValueError(f"another setting is called `{key}`. Rename `{name}`.")
        wanted = Any if annotation is inspect.Parameter.empty else annotation
        try:
            kind, convert = _setting(wanted | None if default is None else wanted, [default])
        except TypeError:
            raise ValueError(
                f"a scenario cannot give `{name}` a value. Annotate it as an int, float, bool, "
                "str, Literal or Enum, or a list, tuple or dict of those."
            ) from None
        if isinstance(default, CardSheet):
            sheets[key] = default
        elif isinstance(default, dict):
            kind = Annotated[kind, BeforeValidator(partial(_over, _plain(default)))]
        # Pydantic keeps some names for itself.
        own = f"own_{key}" if hasattr(base, key) or key.startswith(("_", "model_")) else key
        title = name.replace("_", " ").strip().capitalize()
        fields[own] = (kind, Field(_plain(default), alias=key, title=title, validate_default=True))
        converters[key] = (name, convert)
    aliased = type("Aliased", (base,), {"model_config": ConfigDict(serialize_by_alias=True)})
    return Keywords(create_model("Rules", __base__=aliased, **fields), converters, sheets)


class _Aliased(Settings):
    model_config = ConfigDict(serialize_by_alias=True)


def _over(default: dict[str, Any], given: Any) -> Any:
    """Merge a value over its default. A whole `null` is left for a setting that allows it."""
    return given if is_nothing(given) else mappings.merged(default, given)


def _guessed(*samples: Any) -> Any:
    """Infer the one type of some values. Raises TypeError."""
    known = [each for each in samples if each is not None]
    kinds = {dict if isinstance(each, dict) else type(each) for each in known}
    if kinds == {int, float}:
        return float
    if len(kinds) != 1:
        raise TypeError
    kind: Any = kinds.pop()
    if kind in (list, tuple):
        kind = GenericAlias(kind, (_guessed(*(item for each in known for item in each)),))
    return kind if len(known) == len(samples) else kind | None


def _plain(value: Any) -> Any:
    if isinstance(value, CardSheet):
        rows = ((folded(name), row.items()) for name, row in value.items())
        return {name: {folded(column): cell for column, cell in row} for name, row in rows}
    if isinstance(value, dict):
        return {name: _plain(value[key]) for name, key in mappings.spellings(value).items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.name if isinstance(value, Enum) else value


def _setting(wanted: Any, samples: Sequence[Any] = ()) -> tuple[Any, Convert]:
    """Return a setting's type and converter. `samples` are the default, or like parts of it."""
    origin, inner = get_origin(wanted), [a for a in get_args(wanted) if a is not Ellipsis]
    if samples and isinstance(samples[0], CardSheet):
        return _sheet(samples[0])
    if wanted in (Any, object, list, tuple):
        return _setting(_guessed(*samples), samples)
    if wanted in _SIMPLE:
        return _SIMPLE[wanted], wanted
    if origin is Literal:
        return choice({str(each): each for each in inner})
    if inspect.isclass(wanted) and issubclass(wanted, Enum):
        return choice(dict(wanted.__members__))
    if origin in (Union, UnionType) and set(inner) == {int, float}:
        return Number, lambda number: number
    if origin in (Union, UnionType) and len(inner) == 2 and NoneType in inner:
        known = [each for each in samples if each is not None]
        kind, convert = _setting(next(each for each in inner if each is not NoneType), known)
        return Annotated[kind | None, OR_NULL], lambda v: None if v is None else convert(v)
    if origin in (list, tuple, Sequence) and len(set(inner)) == 1:
        parts = [item for each in samples if isinstance(each, list | tuple) for item in each]
        (kind, convert), make = _setting(inner[0], parts), tuple if origin is tuple else list
        size = (len(inner),) * 2 if len(inner) > 1 else (0, LONGEST)
        items: Any = GenericAlias(list, (kind,))
        return Annotated[items, list_of(*size, "items")], lambda v: make(map(convert, v))
    if wanted is dict or (origin is dict and inner[:1] == [str]):
        return _mapping(inner[1] if inner else Any, [n for n in samples if isinstance(n, dict)])
    raise TypeError


def _mapping(wanted: Any, samples: list[dict[Any, Any]]) -> tuple[Any, Convert]:
    """Type a mapping. One whose values are of several types is a record, with fixed keys."""
    values = [value for each in samples for value in each.values()]
    own = {name: key for each in samples for name, key in mappings.spellings(each).items()}
    try:
        kind, convert = _setting(wanted, values)
    except TypeError:
        if wanted not in (Any, object) or not values:
            raise
        return _record(own, samples, dict)
    # `null` takes an entry out, unless it could be the entry's value.
    keeps = NoneType in get_args(wanted) or None in values or kind == _SIMPLE[str]
    entries: Any = GenericAlias(dict, (str, kind if keeps else Annotated[kind | None, OR_NULL]))

    def read(given: Any) -> dict[str, Any]:
        return {mappings.key_among(own, k): v for k, v in setting_types.as_mapping(given).items()}

    def converted(given: dict[str, Any]) -> dict[Any, Any]:
        return {own.get(k, k): convert(v) for k, v in given.items() if keeps or v is not None}

    return Annotated[entries, BeforeValidator(read)], converted


def _record(own: dict[str, Any], samples: list[Any], make: type) -> tuple[Any, Convert]:
    """Type a mapping with fixed keys. `own` has the game's spelling of each."""
    fields: dict[str, Any] = {}
    converters = {}
    for number, (name, key) in enumerate(own.items()):
        values = [each[key] for each in samples if key in each]
        kind, convert = _column(values) if make is Row else _setting(Any, values)
        title, optional = str(key).replace("_", " ").capitalize(), len(values) < len(samples)
        field = Field(None if optional else ..., alias=name, description=title)
        fields[f"key_{number}"] = (Annotated[kind | None, OR_NULL] if optional else kind, field)
        converters[name] = key, convert, optional

    def converted(given: dict[str, Any]) -> Any:
        return make(
            (key, convert(given[name]))
            for name, (key, convert, optional) in converters.items()
            if not optional or given[name] is not None
        )

    return create_model("Record", __base__=_Aliased, **fields), converted


def _column(cells: list[Any]) -> tuple[Any, Convert]:
    """Type a sheet's column. Any number will do where it has numbers."""
    kinds = {type(cell) for cell in cells}
    kind = _SIMPLE[kinds.pop()] if kinds in ({bool}, {str}) else _CELL if str in kinds else Number
    return kind, lambda cell: cell


def _sheet(sheet: CardSheet) -> tuple[Any, Convert]:
    names, rows = mappings.spellings(sheet), list(sheet.values())
    columns = {folded(column): column for column in rows[0]}
    kind, _ = _record(columns, rows, Row)
    entries: Any = GenericAlias(dict, (str, kind | None))
    read = BeforeValidator(partial(mappings.merged_rows, _plain(sheet)))

    def converted(given: dict[str, Any]) -> Row:
        rows = ((names.get(name, name), row) for name, row in given.items() if row is not None)
        return Row(
            (name, Row(zip(columns.values(), row.values(), strict=True))) for name, row in rows
        )

    return Annotated[entries, read], converted


def choice(options: dict[str, Any]) -> tuple[Any, Convert]:
    folded = {name.casefold(): value for name, value in options.items()}
    return Annotated[str, setting_types.one_of(*folded)], folded.__getitem__


def _read_text(value: Any) -> str:
    if isinstance(value, list | dict):
        raise setting_types.mismatch("some text", value)
    return str(value)


def _read_cell(value: Any) -> Any:
    number = setting_types.read_decimal(text := _read_text(value))
    return text if number is None else setting_types.plain_number(number)


_CELL: Any = Annotated[str, typed(_read_cell, {"type": ["string", "number"]})]
_SIMPLE: dict[Any, Any] = {
    bool: Flag,
    int: Annotated[int, whole(-LARGEST, LARGEST)],
    float: Annotated[Number, AfterValidator(float)],
    str: Annotated[str, typed(_read_text, {"type": "string"})],
}
