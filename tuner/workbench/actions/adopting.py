"""Taking a study's design into the page: only what the study changed, and only where it began."""

from collections.abc import Iterator
from typing import Any

from tuner.api.result import read
from tuner.core.errors import InputError, KeyPath, dotted
from tuner.core.game import PLAYER_KEYS
from tuner.core.game_features import attachments_of
from tuner.core.sheets import FILE_KEY
from tuner.reporting import words
from tuner.results.folder import TUNED
from tuner.results.types import Measured, Stored
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.splicing import written_at
from tuner.workbench.actions.bench import Bench
from tuner.workbench.actions.controls import BOARD
from tuner.workbench.actions.editing import Change, Editor, written_out
from tuner.workbench.actions.outline import differences, outline, settings_of
from tuner.workbench.limits import Key, Text

ADOPTED = ("rules", "knobs", "players", *PLAYER_KEYS)
ABOUT_THE_SEATS = ("metrics", "summary", "show", "expect")
"""A study that seats fewer players leaves out those of these that name a seat that is gone."""
OTHER_PLAYERS = (
    "The study's figure is an average over several kinds of table. The page shows only the players "
    "under Settings, so its figure will differ."
)


def adopt(bench: Bench, file: str, text: Text, study: Key, name: str) -> dict[str, Any]:
    """Give the text with a study's changes made, and say what they are. Nothing is saved."""
    record = next(iter(bench.folder.studies(study)), None)
    if not record or file not in record["files"] or "done" not in record:
        raise InputError("that answer is for another design.")
    stored, now = read(bench.folder.inside(record["done"]["run"])), bench.load(file, text)
    if stored.game != now.game.name or name not in stored.written_scenarios():
        raise InputError("that answer is for another game.")
    began = bench.load(file, record["asked"]["text"])
    editor, theirs = Editor(bench, file, text, text), stored.written_scenarios()[name]
    # The rules are those that it played, since a file that they come from may have changed.
    own = began.resolved() | {"rules": stored.scenarios[0].get("rules")}
    for key in ADOPTED:
        for path, value in _differences((key,), own.get(key), theirs.get(key)):
            editor.make(_change(now, path, value))
    for key in (key for key in ABOUT_THE_SEATS if own.get(key) != theirs.get(key)):
        editor.make(Change(path=(key,), value=theirs.get(key) or type(own[key])()))
    after = bench.load(file, editor.text)
    edited = [each["title"] for each in differences(outline(began), outline(now))]
    return {
        "text": editor.text,
        "changes": differences(outline(now), outline(after)),
        "cautions": (cautions := [*_cautions(stored, edited)]),
        "promise": None if cautions else _promise(stored, name),
        "lead": stored.show[:1],
    }


def _cautions(stored: Stored, edited: list[str]) -> Iterator[str]:
    if edited:
        yield (
            f"Since the study began, you have changed: {'; '.join(edited)}. What it did not tune "
            "stays as you have it, so the figures may differ from the study's."
        )
    tune = stored.scenarios[0].get("tune") or {}
    if stored.command == "tune" and (tune.get("across") or tune.get("matchups")):
        yield OTHER_PLAYERS


def _promise(stored: Stored, name: str) -> str | None:
    """Say what the page's first figure will be, if the study measured this design on its games."""
    if not isinstance(stored, Measured) or not stored.differences or name != TUNED:
        return None
    metric = stored.metric(stored.show[0])
    before, after = (words.figure(each.of(metric.name), metric) for each in stored.points)
    return f"With the players under Settings, “{metric.label}” goes from {before} to {after}."


def _change(scenario: Scenario, path: KeyPath, value: Any) -> Change:
    sheets = [each.setting for each in attachments_of(scenario.game) if each.setting != BOARD]
    if path[:-2] in sheets:
        return Change(path=path[:-1], card={str(path[-1]): value})
    if path == ("players",) and isinstance(value, list):
        usual = scenario.game.seats.model().model_dump()
        value = [
            {key: each for key, each in seat.items() if each != usual.get(key)} for seat in value
        ]
    if (control := settings_of(scenario).get(dotted(path), {})).get("kind") == "steps":
        # A study writes every step as code. Those that it kept stay as they were typed.
        typed = dict(zip(written_at(scenario.resolved(), path), control["value"], strict=True))
        value = [typed.get(step, step) for step in value or ()]
    return Change(path=path, value=value)


def _differences(path: KeyPath, own: Any, theirs: Any) -> Iterator[tuple[KeyPath, Any]]:
    if own == theirs or path[-1] == FILE_KEY or (theirs is None and len(path) == 1):
        return
    if isinstance(own, dict) and isinstance(theirs, dict):
        for key in own | theirs:
            yield from _differences((*path, key), own.get(key), theirs.get(key))
    elif path == ("players",) and isinstance(theirs, list) and _count(own) == len(theirs):
        for seat, each in enumerate(theirs):
            yield from _differences((*path, seat), own[seat] if isinstance(own, list) else {}, each)
    else:
        yield path, written_out(theirs)


def _count(players: Any) -> Any:
    return len(players) if isinstance(players, list) else players
