"""The quick path of `Scenario.with_values`: reading a changed rule without all the rest."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Annotated, Any

from pydantic import BaseModel, TypeAdapter

from tuner.core.errors import KeyPath, Place
from tuner.scenario.text.yaml_nodes import from_python
from tuner.scenario.vary.paths import has_keys

VALUES_KEPT = 4000
_NOWHERE = Place("")
_read: dict[tuple[Any, str], Any] = {}


class Patch:
    """A way to set some paths of the rules again and again, checking each value alone."""

    def __init__(self, settings: Any, paths: Sequence[KeyPath]) -> None:
        self._rules, self._paths = settings.rules, [path[1:] for path in paths]
        self._readers = [_reader_at(settings, path) for path in paths]

    def rules(self, values: Sequence[Any]) -> Any:
        """Copy the rules with these values, or give None unless each alone is seen to be right."""
        if len(_read) > VALUES_KEPT:
            _read.clear()
        found = {}
        for path, reader, value in zip(self._paths, self._readers, values, strict=True):
            if reader is None:
                return None
            if (typed := _read.get(key := (reader, repr(value)))) is None:
                try:
                    typed = _read[key] = reader(from_python(value, _NOWHERE))
                except ValueError:
                    return None
            found[path] = typed
        return _with(self._rules, found)


def patched(settings: Any, changes: Sequence[tuple[KeyPath, Any]]) -> Any:
    """Copy the settings with these values, or give None as `Patch.rules` does."""
    rules = Patch(settings, [path for path, _ in changes]).rules([value for _, value in changes])
    return None if rules is None else settings.model_copy(update={"rules": rules})


def _reader_at(settings: Any, path: KeyPath) -> Callable[[Any], Any] | None:
    holder: Any = settings
    model: Any = None
    for key in path:
        if not isinstance(holder, BaseModel) or not _is_plain(type(holder), key):
            return None
        model, holder = type(holder), getattr(holder, str(key))
    return _reader(model, str(path[-1])) if path[0] == "rules" and path[1:] else None


@lru_cache(maxsize=1024)
def _is_plain(model: type[BaseModel], key: str | int) -> bool:
    """Tell whether the model has this key, and checks nothing across its keys.

    Our games check across keys in `prepare`, as a test holds. Another package's model may not.
    """
    return key in model.model_fields and model.__module__.startswith("tuner.")


@lru_cache(maxsize=1024)
def _reader(model: type[BaseModel], key: str) -> Callable[[Any], Any] | None:
    field = model.model_fields[key]
    if has_keys(field.annotation):
        return None
    kind: Any = Annotated[field.annotation, None, *field.metadata]
    return TypeAdapter(kind).validate_python


def _with(settings: Any, values: dict[KeyPath, Any]) -> Any:
    update: dict[Any, Any] = {}
    inner: dict[Any, dict[KeyPath, Any]] = {}
    for path, value in values.items():
        if len(path) == 1:
            update[path[0]] = value
        else:
            inner.setdefault(path[0], {})[path[1:]] = value
    update |= {key: _with(getattr(settings, key), rest) for key, rest in inner.items()}
    return settings.model_copy(update=update)
