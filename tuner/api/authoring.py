"""The commands that help to write a scenario. None of them plays a built-in game."""

import json
import os
import re
import time
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from tuner import games
from tuner.adapters import OWN_STARTER
from tuner.adapters.match import InterpretedMatch
from tuner.core import conformance
from tuner.core.errors import GameFault, InputError, Mistake, Place, suggest
from tuner.core.game import Match
from tuner.core.game_features import attachments_of
from tuner.core.match_features import HasTurns
from tuner.results.folder import to_yaml
from tuner.scenario import loading, sources
from tuner.scenario.attachments import bundled_files
from tuner.scenario.model import json_schema
from tuner.scenario.own_game import game_of, is_python
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import Entries, Text, locate, plain, read_file

TRIAL_GAMES, CHECK_SECONDS = 8, 1.5
OWN_GAMES = ("orchard", "smugglers", "lanterns")


def catalog() -> dict[str, list[dict[str, Any]]]:
    """List the `games`, and the bundled `scenarios` and `boards`, as `tuner list` does.

    Example:
        [each["name"] for each in tuner.catalog()["scenarios"]]
    """
    bundled = {name: loading.load(path) for name, path in sources.bundled().items()}
    attachments = (each for name in games.names() for each in attachments_of(games.find(name)))
    boards = {name: path for each in attachments for name, path in bundled_files(each).items()}
    return {
        "games": [_entry(name) for name in (*games.names(), *games.installed())],
        "boards": [
            {"name": name, "about": plain(read_file(path, name)).get("about")}
            for name, path in boards.items()
        ],
        "scenarios": [
            {"name": name, "game": scenario.game.name, "about": scenario.settings.about}
            for name, scenario in bundled.items()
        ],
    }


def _entry(name: str) -> dict[str, Any]:
    try:
        game = games.find(name)
    except ValueError as error:
        return {"name": name, "title": name, "about": str(error)}
    return {"name": name, "title": game.title, "about": game.about}


def new(game: str, file: str | PathLike[str] | None = None) -> Path:
    """Write a scenario to start from, and return its path. It never overwrites a file.

    Args:
        game: A game, for its commented starter, or a bundled scenario, for a copy. A name that
            ends in `.py` gets a small game of your own, as do `orchard` (a deck-builder with its
            sheet), `smugglers` (hidden hands) and `lanterns` (co-operative).
        file: Where to write the scenario. The default is named for the game.

    Example:
        tuner.new("us-vs-it", "my-robot.yaml")
    """
    name, bundled = game.casefold(), sources.bundled()
    if is_python(game):
        path = Path(file or Path(game).with_suffix(".yaml"))
        beside = Path(os.path.relpath(game, path.parent)).as_posix()
        scenario = _text(OWN_STARTER / "scenario.yaml")
        scenario = scenario.replace("./GAME.py", json.dumps(f"./{beside}", ensure_ascii=False))
        _write({Path(game): _text(OWN_STARTER / "game.py.txt"), path: scenario})
        return path
    if name in OWN_GAMES:
        path = Path(file or f"{name}.yaml")
        own = {each.name.removesuffix(".txt"): each for each in (OWN_STARTER / name).iterdir()}
        own[path.name] = own.pop(f"{name}.yaml")
        _write({path.with_name(new): _text(each) for new, each in sorted(own.items())})
        return path
    if name in games.names():
        text = _text(games.find(name).starter)
    elif name in bundled:
        text = _text(bundled[name])
    elif games.exists(name):
        found = game_of(Entries([], Place(game)).with_entry("game", Text(name, Place(game))))
        text = to_yaml({"game": name, "skill": "random", "rules": found.rules().model_dump()})
    else:
        known = [*games.names(), *games.installed(), *bundled, *OWN_GAMES]
        raise InputError(f"unknown game `{game}`. {suggest(game, known)}")
    path = Path(file or f"my-{re.split('[:/]', name)[-1]}.yaml")
    _write({path: text})
    return path


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _write(files: dict[Path, str]) -> None:
    """One that exists is tried first, so that it stops the others."""
    for path in sorted(files, key=lambda path: not os.path.lexists(path)):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as written:
                written.write(files[path])
        except OSError as error:
            cause = "it exists already. Name another file" if path.exists() else error.strerror
            raise InputError(f"cannot write {path}: {cause}.") from None


def check(scenario: sources.Source | Scenario) -> list[str]:
    """Check a scenario at every point of its sweep, and return the warnings.

    A game that is not built in is also played a few times, to see that it keeps to the interface.

    Args:
        scenario: Anything that `load` takes or gives.

    Raises:
        InputError: With the place and cause of each mistake.

    Example:
        for warning in tuner.check("my-robot.yaml"):
            print(warning)
    """
    try:
        loaded = loading.load(scenario)
        warnings, game = loaded.warnings(True, loaded.fairness or loaded.ladder), loaded.game
        match, faults = loaded.base.match, []
        if isinstance(match, InterpretedMatch):
            match = match.for_checking()
            more = match.warnings[len(loaded.base.match.warnings) :]
            warnings += (str(replace(each, place=_game_key(loaded))) for each in more)
        if game.name not in games.names():
            count = _affordable(
                match, TRIAL_GAMES if isinstance(match, HasTurns) else 40 * TRIAL_GAMES
            )
            faults = conformance.faults(match, loaded.base.seed, count, 1)
    except GameFault as fault:
        raise InputError(str(fault)) from None
    if faults:
        place = _game_key(loaded)
        raise InputError(*(Mistake(f"{fault}.", ("game",), place) for fault in faults))
    return warnings


def _affordable(match: Match, most: int) -> int:
    """How many games can be tried in a few seconds, given that each is played four times."""
    start = time.perf_counter()
    match.play(1, range(1, 3))
    pace = (time.perf_counter() - start) / 2
    return max(min(int(CHECK_SECONDS / (4 * pace + 1e-9)), most), 3)


def _game_key(scenario: Scenario) -> Place:
    return locate(scenario.document, ("game",))


def schema() -> dict[str, Any]:
    """Return the JSON Schema of a scenario, for editors.

    Example:
        Path("tuner.schema.json").write_text(json.dumps(tuner.schema()))
    """
    return json_schema()
