"""The `game` key: a game's name, or a Python file whose text the scenario then carries."""

import inspect
import os
import re
from collections.abc import Mapping
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from tuner import games
from tuner.adapters import LIBRARIES
from tuner.core import trust
from tuner.core.errors import InputError, Mistake, Place, suggest
from tuner.core.game import Game
from tuner.core.game_features import HasSource
from tuner.core.game_files import GameFiles
from tuner.core.setting_types import describe, fold_keys
from tuner.scenario.model import Common
from tuner.scenario.text.yaml_nodes import Entries, Text, file_named, locate, read_bytes


class GameFile(Text):
    file: str
    files: GameFiles


def is_python(name: object) -> bool:
    return isinstance(name, str) and name.strip().casefold().endswith(".py")


def with_game_file(document: Entries) -> Entries:
    """Read the game's file into the scenario, once, so that an edit in mid-run changes nothing."""
    name = document.find("game")
    if not isinstance(name, Text) or isinstance(name, GameFile) or not is_python(name):
        return document
    found = GameFile(name, name.place)
    try:
        path = file_named(Text(name.strip(), name.place))
        missing = not path.is_file()
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError):
        path, missing = Path(), True
    if missing:
        raise InputError(Mistake(f"there is no file `{name}`.", ("game",), name.place))
    place = Place(str(path))
    try:
        source = decode_source(read_bytes(path, place))
    except (SyntaxError, UnicodeError):
        message = "Python cannot read this file's text. Save it as UTF-8."
        raise InputError(Mistake(message, place=place)) from None
    given = name.place.source
    for folder in {path.parent, name.place.folder or path.parent}:
        if trust.holds_a_run(folder) or (os.path.isdir(given) and Path(given) == folder):  # noqa: PTH112
            trust.require(path, folder)
    found.file, found.files = str(path), GameFiles(path.name, path.parent.resolve(), source)
    return document.with_entry("game", found)


def as_scenario(source: Any) -> Any:
    """Turn a class or function, alone or as a dict's `game`, into the text of a file."""
    if callable(source):
        source = {"name": getattr(source, "__name__", "Scenario"), "game": source}
    if not isinstance(source, Mapping) or not callable(game := source.get("game")):
        return source
    if not inspect.isclass(game) and not inspect.isfunction(game):
        raise InputError(Mistake("expected a game's class, or its function.", ("game",)))
    from tuner.adapters.pickled import source_of

    name = re.sub(r"\W", "", game.__name__).casefold()
    found = GameFile(f"./{name}.py", Place("scenario"))
    found.file = f"{name}.py"
    found.files = GameFiles(found.file, Path.cwd(), source_of(game))
    return {**source, "game": found}


def game_of(document: Entries) -> Game:
    name = document.find("game")
    if isinstance(name, GameFile):
        name.files = name.files.as_they_were()
        return games.from_file(name.file, name.files)
    if isinstance(name, Text) and games.exists(name.strip().casefold()):
        try:
            found = games.find(name.strip().casefold())
            if isinstance(found, HasSource) and found.files.have_changed():
                games.find.cache_clear()
            return games.find(name.strip().casefold())
        except InputError:
            raise
        except ValueError as error:
            message = str(error)
    elif name is None:
        near = [key for key in fold_keys(document) if suggest(key, ["game"]).startswith("Did")]
        typo = next((key for key in near if key not in Common.model_fields), None)
        if typo:
            message = f"unknown key `{typo}`. Did you mean `game`?"
            raise InputError(Mistake(message, (typo,), locate(document, (typo,), True)))
        message = f"this key is required, as in `game: {games.names()[0]}`."
    else:
        known = [
            *games.names(),
            *games.installed(),
            "./my_game.py",
            *(f"{each}NAME" for each in LIBRARIES),
        ]
        message = f"unknown game {describe(name)}. {suggest(str(name), known)}"
    raise InputError(Mistake(message, ("game",), locate(document, ("game",))))
