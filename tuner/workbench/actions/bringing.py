"""A file that is picked, dropped or pasted. It is read and shown first, and only then kept."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from pydantic import Base64Bytes, Field

from tuner.core.errors import InputError, Mistake
from tuner.core.game_features import attachments_of
from tuner.reporting import logs, words
from tuner.results.ratings import Understanding
from tuner.scenario.playtests import read_log
from tuner.scenario.scenario import Scenario
from tuner.studies.skills.tonight import tonight
from tuner.studies.worth import is_a_contest
from tuner.workbench.actions.bench import Bench
from tuner.workbench.actions.controls import suffixes_of
from tuner.workbench.actions.editing import Change, Editor
from tuner.workbench.actions.wording import Wording
from tuner.workbench.folder import LOGS
from tuner.workbench.limits import Text

FIRST_GAMES = 5


def bring(
    bench: Bench,
    file: str,
    text: Text,
    name: Annotated[str, Field(max_length=200)],
    data: Base64Bytes,
    setting: tuple[str, ...] | None = None,
    keep: bool = False,
    by_name: bool = False,
) -> dict[str, Any]:
    """Read a log, or the board or sheet for a setting. `keep` stores it beside the design."""
    scenario = bench.load(file, text)
    wanted = [each for each in attachments_of(scenario.game) if each.setting == setting]
    if setting and not wanted:
        raise InputError("this setting takes no file.")
    suffixes = suffixes_of(wanted[0]) if wanted else LOGS
    with bench.folder.brought(bench.path(file).parent, name, data, suffixes, keep) as path:
        try:
            found = (
                _attached(bench, file, text, setting, path)
                if setting
                else _log(scenario, path, by_name)
            )
        except InputError as error:
            # The name that it is tried under is of no use to anyone.
            raise InputError(*(Mistake(_where(each)) for each in error.mistakes)) from None
    return found | {"file": path.as_posix(), "name": path.name}


def _where(mistake: Mistake) -> str:
    line = mistake.place and mistake.place.line
    return f"line {line}: {mistake.message}" if line else mistake.message


def _attached(
    bench: Bench, file: str, text: str, setting: tuple[str, ...], path: Path
) -> dict[str, Any]:
    editor = Editor(bench, file, text, None)
    editor.make(Change(path=setting, value=path.name))
    scenario = bench.load(file, editor.text)
    plainly = Wording()
    notes = [plainly(each.replace(f"{path}: ", "")) for each in scenario.warnings(swept=False)]
    return editor.described() | {"notes": notes}


def log(bench: Bench, file: str, text: Text, name: str, by_name: bool) -> dict[str, Any]:
    """Say how a log in the folder reads. `by_name` is for a question about each player."""
    path = bench.folder.inside(name, LOGS).relative_to(bench.folder.root)
    return _log(bench.load(file, text), path, by_name)


def _log(scenario: Scenario, path: Path, by_name: bool) -> dict[str, Any]:
    found, plainly = read_log(path, scenario, by_name), Wording()
    games = Counter(player.name for game in found.games for player in game.players)
    named = [name for name in found.names if not name.startswith("Seat ")]
    playing = tonight(scenario, found).names if named and is_a_contest(scenario) else []
    rows = [
        [
            *([", ".join(each.name for each in game.players)] if named else []),
            *([", ".join(each.name for each in game.players if each.won)] if named else []),
            *(_cell(game.metrics.get(m.name), m.unit) for m in ([] if named else found.glossary)),
        ]
        for game in found.games[:FIRST_GAMES]
    ]
    return {
        "summary": words.count(len(found.games), "game"),
        "headings": ["Players", "Winner"] if named else [each.label for each in found.glossary],
        "rows": rows,
        "more": max(len(found.games) - FIRST_GAMES, 0),
        "read": [*map(plainly, logs.sentences(Understanding.model_validate(found)))],
        "notes": [plainly(each.replace(f"{path}: ", "")) for each in found.warnings],
        "people": [
            {"name": name, "games": games[name], "tonight": name in playing}
            for name in dict.fromkeys([*playing, *named])
        ],
    }


def _cell(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    return words.value(bool(value)) if unit == "rate" else f"{value:g}"
