"""The commands that help to write a scenario. None of them plays."""

from os import PathLike
from pathlib import Path
from typing import Any

from tuner import games
from tuner.core.errors import InputError, suggest
from tuner.scenario import loading, sources
from tuner.scenario.model import json_schema


def catalog() -> dict[str, list[dict[str, Any]]]:
    """What `tuner list` shows: the `games` and the bundled `scenarios`."""
    bundled = {name: loading.load(path) for name, path in sources.bundled().items()}
    return {
        "games": [
            {"name": game.name, "title": game.title, "about": game.about}
            for game in map(games.find, games.names())
        ],
        "scenarios": [
            {"name": name, "game": scenario.game.name, "about": scenario.settings.about}
            for name, scenario in bundled.items()
        ],
    }


def new(game: str, file: str | PathLike[str] | None = None) -> Path:
    """Write a commented starter for a game, or a copy of a bundled scenario. Never overwrites."""
    name, bundled = game.casefold(), sources.bundled()
    if name not in (*games.names(), *bundled):
        raise InputError(f"unknown game `{game}`. {suggest(game, [*games.names(), *bundled])}")
    text = (bundled.get(name) or games.find(name).starter).read_text(encoding="utf-8")
    path = Path(file or f"my-{name}.yaml")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as written:
            written.write(text)
    except OSError as error:
        cause = "it exists already. Name another file" if path.exists() else error.strerror
        raise InputError(f"cannot write {path}: {cause}.") from None
    return path


def check(scenario: sources.Source | loading.Scenario) -> list[str]:
    """Check a scenario at every point of its sweep. Raises `InputError`, or returns warnings."""
    return loading.load(scenario).warnings(swept=True)


def schema() -> dict[str, Any]:
    """The JSON Schema of a scenario, for editors."""
    return json_schema()
