"""What the first page offers: things to do, games to do them with, and the user's own designs."""

import contextlib
import posixpath
import re
from functools import cache
from itertools import count
from typing import Annotated, Any, Literal

from pydantic import Field

from tuner import api, commands, games
from tuner.core.errors import InputError
from tuner.scenario import loading, sources
from tuner.scenario.own_game import is_python
from tuner.scenario.text.yaml_nodes import Entries, read_file
from tuner.workbench.actions.bench import Bench
from tuner.workbench.actions.forms import suited
from tuner.workbench.folder import BUNDLED, SCENARIOS, STARTER

PICTURE = "picture.svg"
"""A moment of a game, beside its starter."""


def catalog(bench: Bench) -> dict[str, Any]:
    """List the jobs, the built-in games, and the folder's designs with the latest first."""
    jobs = [each for each in map(commands.find, commands.NAMES) if each.job]
    own = [found for name in bench.folder.files(SCENARIOS) if (found := _design(bench, name))]
    return {
        "jobs": [{"command": each.name, "job": each.job, "gives": each.gives} for each in jobs],
        "games": [*map(_game, games.names())],
        "designs": sorted(own, key=lambda each: each["time"], reverse=True),
        "programs": [
            n for n in bench.folder.files((".py",)) if n not in (e["program"] for e in own)
        ],
    }


@cache
def _game(name: str) -> dict[str, Any]:
    game = games.find(name)
    starter = loading.load(game.starter)
    picture = game.starter.with_name(PICTURE)
    return {
        "name": name,
        "title": game.title,
        "about": game.about,
        "starter": STARTER + name,
        "picture": picture.read_text(encoding="utf-8") if picture.exists() else None,
        "commands": [each.name for each in suited(starter)],
        "examples": [each for each in _examples() if each["game"] == name],
    }


@cache
def _examples() -> list[dict[str, Any]]:
    found = []
    for name in sources.bundled():
        document = sources.read(sources.bundled()[name])
        told = {key: str(document.find(key) or "") for key in ("name", "about", "game")}
        # A sentence that names a command is for the command line.
        sentences = re.split(r"(?<=\.) ", told["about"])
        told["about"] = " ".join(each for each in sentences if "`" not in each)
        found.append(told | {"open": BUNDLED + name})
    return sorted(found, key=lambda each: each["name"].casefold())


def _design(bench: Bench, name: str) -> dict[str, Any] | None:
    """Describe a file without running its game. A board's file is no design."""
    try:
        path = bench.folder.inside(name)
        found = {"file": name, "name": "", "game": "", "program": "", "time": path.stat().st_mtime}
    except (InputError, OSError):
        return None
    with contextlib.suppress(InputError):
        keys = read_file(path, name)
        if not isinstance(keys, Entries) or not (keys.find("game") or keys.find("extends")):
            return None
        base = next((e for e in _examples() if e["open"] == f"{BUNDLED}{keys.find('extends')}"), {})
        game = str(keys.find("game") or base.get("game", ""))
        program = posixpath.normpath(posixpath.join(posixpath.dirname(name), game))
        found |= {"program": program} if is_python(game) else {"game": game}
        found["name"] = str(keys.find("name") or "")
    return found


def start_own(
    bench: Bench, kind: Literal["cards", "dice"], name: Annotated[str, Field(max_length=60)]
) -> str:
    """Copy one of our starters into a new folder, and give its scenario. The page sends no code."""
    stem = re.sub(r"[\W_]+", "-", name.casefold()).strip("-") or "my-game"
    names = (stem + (f"-{n}" if n > 1 else "") for n in count(1))
    folder = next(each for each in names if not bench.folder.has(each))
    file = f"{folder}/{stem}.yaml"
    api.new("orchard" if kind == "cards" else f"{folder}/game.py", file)
    return file
