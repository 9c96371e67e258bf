"""A signature as settings: each keyword is a key, typed by its annotation or its default."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, create_model

from tuner.adapters.python.program import Program
from tuner.core import setting_types
from tuner.core.setting_types import OR_NULL, Flag, Number, Settings, list_of, typed, whole

GIVEN = ("rng", "players", "seats")
"""The parameters of a class that we fill in. A function is given only its first."""
LARGEST, LONGEST = 10**15, 10_000

Convert = Callable[[Any], Any]


@dataclass(frozen=True)
class Keywords:
    model: type[Settings]
    converters: dict[str, tuple[str, Convert]]
    """For each key: its parameter, and what turns plain data into the type that that wants."""

    def arguments(self, plain: dict[str, Any]) -> dict[str, Any]:
        return {name: convert(plain[key]) for key, (name, convert) in self.converters.items()}


@lru_cache(maxsize=32)
def settings_of(program: Program) -> Keywords:
    found = program.load()
    function = found.__init__ if inspect.isclass(found) else found
    try:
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
    """From names, annotations and defaults. Raises ValueError."""
    fields: dict[str, Any] = {}
    converters = {}
    for name, annotation, default in parameters:
        key = name.casefold()
        if default is inspect.Parameter.empty:
            raise ValueError(f"`{name}` needs a default, as in `{name}: int = 1`.")
        if key in converters or key in base.model_fields:
            raise ValueError(f"another setting is called `{key}`. Rename `{name}`.")
        wanted = _guessed(default) if annotation is inspect.Parameter.empty else annotation
        try:
            kind, convert = _setting(wanted | None if default is None else wanted)
        except TypeError:
            raise ValueError(
                f"a scenario cannot give `{name}` a value. Annotate it as an int, float, bool, "
                "str, Literal or Enum, or a list, tuple or dict of those."
            ) from None
        # Pydantic keeps some names for itself.
        own = f"own_{key}" if hasattr(base, key) or key.startswith(("_", "model_")) else key
        title = name.replace("_", " ").strip().capitalize()
        fields[own] = (kind, Field(_plain(default), alias=key, title=title, validate_default=True))
        converters[key] = (name, convert)
    aliased = type("Aliased", (base,), {"model_config": ConfigDict(serialize_by_alias=True)})
    return Keywords(create_model("Rules", __base__=aliased, **fields), converters)


def _guessed(default: Any) -> Any:
    if not isinstance(default, list | tuple | dict):
        return type(default)
    items = list(default.values() if isinstance(default, dict) else default)
    item = _guessed(next((n for n in items if isinstance(n, float)), items[0])) if items else object
    return GenericAlias(type(default), (str, item) if isinstance(default, dict) else (item,))


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.name if isinstance(value, Enum) else value


def _setting(wanted: Any) -> tuple[Any, Convert]:
    origin, inner = get_origin(wanted), [a for a in get_args(wanted) if a is not Ellipsis]
    if wanted in _SIMPLE:
        return _SIMPLE[wanted], wanted
    if origin is Literal:
        return choice({str(each): each for each in inner})
    if inspect.isclass(wanted) and issubclass(wanted, Enum):
        return choice(dict(wanted.__members__))
    if origin in (Union, UnionType) and set(inner) == {int, float}:
        return Number, lambda number: number
    if origin in (Union, UnionType) and len(inner) == 2 and NoneType in inner:
        kind, convert = _setting(next(each for each in inner if each is not NoneType))
        return Annotated[kind | None, OR_NULL], lambda v: None if v is None else convert(v)
    if origin in (list, tuple, Sequence) and len(set(inner)) == 1:
        (kind, convert), make = _setting(inner[0]), tuple if origin is tuple else list
        size = (len(inner),) * 2 if len(inner) > 1 else (0, LONGEST)
        items: Any = GenericAlias(list, (kind,))
        return Annotated[items, list_of(*size, "items")], lambda v: make(map(convert, v))
    if origin is dict and inner[:1] == [str]:
        kind, convert = _setting(inner[1])
        entries: Any = GenericAlias(dict, (str, kind))
        mapping = Annotated[entries, BeforeValidator(setting_types.as_mapping)]
        return mapping, lambda v: {str(key): convert(item) for key, item in v.items()}
    raise TypeError


def choice(options: dict[str, Any]) -> tuple[Any, Convert]:
    folded = {name.casefold(): value for name, value in options.items()}
    return Annotated[str, setting_types.one_of(*folded)], folded.__getitem__


def _read_text(value: Any) -> str:
    if isinstance(value, list | dict):
        raise setting_types.mismatch("some text", value)
    return str(value)


_SIMPLE: dict[Any, Any] = {
    bool: Flag,
    int: Annotated[int, whole(-LARGEST, LARGEST)],
    float: Annotated[Number, AfterValidator(float)],
    str: Annotated[str, typed(_read_text, {"type": "string"})],
}
