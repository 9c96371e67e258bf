"""Changing one rule in settings that are already checked, without checking all the rest again."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BaseModel, TypeAdapter

from tuner.core.errors import KeyPath
from tuner.scenario.vary.paths import has_keys


def reader(settings: BaseModel, path: KeyPath) -> Callable[[Any], Any] | None:
    """What types a value for this path. None unless the value can be judged all alone."""
    holder: Any = settings
    for key in path:
        if not isinstance(holder, BaseModel) or key not in type(holder).model_fields:
            return None
        own = type(holder).__pydantic_decorators__
        if own.field_validators or len(own.model_validators) > 1:
            return None
        field, holder = type(holder).model_fields[str(key)], getattr(holder, str(key))
    if path[0] != "rules" or has_keys(field.annotation):
        return None
    kind: Any = Annotated[field.annotation, None, *field.metadata]
    return TypeAdapter(kind).validate_python


def patched(settings: Any, values: dict[KeyPath, Any]) -> Any:
    """A copy with these typed values."""
    update: dict[Any, Any] = {}
    inner: dict[Any, dict[KeyPath, Any]] = {}
    for path, value in values.items():
        if len(path) == 1:
            update[path[0]] = value
        else:
            inner.setdefault(path[0], {})[path[1:]] = value
    update |= {key: patched(getattr(settings, key), rest) for key, rest in inner.items()}
    return settings.model_copy(update=update)
