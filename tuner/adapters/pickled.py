"""Turns a class or function from a notebook into the text of a game's file."""

import base64
import inspect
import io
import re
import sys
import textwrap
from typing import Any, TypeVar

import cloudpickle

from tuner.adapters.python.program import GAME
from tuner.core.errors import InputError


class _Copier(cloudpickle.Pickler):  # type: ignore[misc]
    """A pickler that leaves out the random tag by which cloudpickle recognises a class.

    With the tag, loading the copy in this process would overwrite the user's own class, and the
    same game would have another text in each session.
    """

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, TypeVar):
            recipe = self.dispatch_table.get(TypeVar, lambda _: NotImplemented)(thing)
        else:
            recipe = super().reducer_override(thing)
        if not isinstance(thing, type | TypeVar) or not isinstance(recipe, tuple):
            return recipe
        make, arguments, *rest = recipe
        return make, tuple(None if _is_tag(each) else each for each in arguments), *rest


def _is_tag(argument: object) -> bool:
    return isinstance(argument, str) and bool(re.fullmatch("[0-9a-f]{32}", argument))


def source_of(game: Any) -> str:
    """Write a file's text that holds the game's code, and all that it uses of its own module."""
    module = inspect.getmodule(game)
    by_value = module and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
    try:
        if by_value:
            cloudpickle.register_pickle_by_value(module)
        _Copier(data := io.BytesIO()).dump(game)
    except Exception as error:
        raise InputError(
            f"`{game.__name__}` cannot be copied: {error}. Put it in a file."
        ) from None
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(module)
    lines = "".join(
        f'    "{line}"\n' for line in textwrap.wrap(base64.b64encode(data.getvalue()).decode(), 92)
    )
    version = "{}.{}".format(*sys.version_info)
    return (
        f"# A game as it was given to `tuner.load`. It runs under Python {version}.\n"
        "import base64, pickle, sys\n\n"
        f'assert sys.version.startswith("{version}."), "this game needs Python {version}"\n'
        f"{GAME} = pickle.loads(base64.b64decode(\n{lines}))\n"
    )
