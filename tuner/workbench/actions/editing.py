"""Changing the text that the page holds, and saying what it now stands for."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, Field

from tuner import api, games
from tuner.api.printing import print_pages
from tuner.api.result import read
from tuner.core import contest
from tuner.core.bots import PERSON
from tuner.core.errors import InputError, KeyPath, Mistake
from tuner.core.game import PLAYER_KEYS
from tuner.core.game_features import Printable, brushes_of
from tuner.core.match_features import board_of, sheet_of
from tuner.core.setting_types import FACINGS
from tuner.core.sheets import FILE_KEY
from tuner.core.views import Frame
from tuner.reporting.viewer import viewer
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.splicing import as_data, inline, put_at, with_setting, written_at
from tuner.scenario.text.yaml_nodes import plain, read_flag
from tuner.scenario.vary.paths import value_at
from tuner.workbench.actions.bench import Bench, Text, said
from tuner.workbench.actions.controls import BOARD, Control, controls
from tuner.workbench.actions.studying import offered
from tuner.workbench.folder import BUNDLED, REPORTS, STARTER
from tuner.workbench.limits import MOST_CHANGES

ADOPTED = ("rules", "knobs", "players", *PLAYER_KEYS)


class Change(BaseModel):
    """A value, or text as it was typed, or a stroke of a brush, or else the whole text."""

    path: tuple[int | str, ...] = ()
    value: Any = None
    typed: str | None = None
    brush: str | None = None
    square: tuple[Annotated[int, Field(ge=1)], Annotated[int, Field(ge=1)]] = (1, 1)
    facing: str = FACINGS[0]
    text: Text | None = None


def catalog(bench: Bench) -> list[dict[str, Any]]:
    """Each built-in game, with its starter and its bundled scenarios."""
    bundled = api.catalog()["scenarios"]
    return [
        {
            "title": (game := games.find(name)).title,
            "about": game.about,
            "starter": STARTER + name,
            "scenarios": [s | {"open": BUNDLED + s["name"]} for s in bundled if s["game"] == name],
        }
        for name in games.names()
    ]


def edit(
    bench: Bench,
    file: str,
    text: Text,
    good: Text | None,
    changes: Annotated[list[Change], Field(max_length=MOST_CHANGES)],
) -> dict[str, Any]:
    """`good` is the last text that had no mistakes. Its controls stay while this one has some."""
    editor, refused = _Editor(bench, file, text, good), []
    for change in changes:
        try:
            editor.make(change)
        except InputError as error:
            refused += [Mistake(each.message, change.path) for each in error.mistakes]
    return editor.described() | {"refused": [*map(said, refused)]}


def adopt(bench: Bench, file: str, text: Text, run: str, name: str) -> dict[str, Any]:
    """Changes that bring a study's answer into this text."""
    stored, scenario = read(bench.folder.inside(run)), bench.load(file, text)
    if stored.game != scenario.game.name or name not in stored.written_scenarios():
        raise InputError("that design is for another game.")
    own, theirs = scenario.resolved(), stored.written_scenarios()[name]
    found = (
        each for key in ADOPTED for each in _differences((key,), own.get(key), theirs.get(key))
    )
    return {"changes": [{"path": path, "value": value} for path, value in found]}


def pages(bench: Bench, file: str, text: Text) -> str:
    """Writes what goes on the table, and gives the file's name."""
    scenario = bench.load(file, text)
    out = bench.folder.inside(f"{REPORTS}/{bench.path(file).stem}-pages.html")
    print_pages(scenario, out=out)
    return f"{REPORTS}/{out.name}"


def _differences(path: KeyPath, own: Any, theirs: Any) -> Iterator[tuple[KeyPath, Any]]:
    if own == theirs or (theirs is None and len(path) == 1):
        return
    if isinstance(own, dict) and isinstance(theirs, dict) and path != BOARD:
        for key in own | theirs:
            yield from _differences((*path, key), own.get(key), theirs.get(key))
    elif (
        path == ("players",)
        and isinstance(theirs, list)
        and isinstance(own, list)
        and len(own) == len(theirs)
    ):
        for seat, pair in enumerate(zip(own, theirs, strict=True)):
            yield from _differences((*path, seat), *pair)
    else:
        yield path, _written_out(theirs)


def _written_out(value: Any) -> Any:
    """Without keys that say nothing."""
    if isinstance(value, dict):
        kept = ((key, each) for key, each in value.items() if each is not None and key != FILE_KEY)
        return {key: _written_out(each) for key, each in kept}
    return [*map(_written_out, value)] if isinstance(value, list) else value


class _Editor:
    def __init__(self, bench: Bench, file: str, text: str, good: str | None) -> None:
        self._bench, self._file, self._text, self._good = bench, file, text, good
        self._place = bench.place(file)

    def _loaded(self) -> Scenario:
        """The text, or failing that the last good one."""
        try:
            scenario = self._bench.load(self._file, self._text)
            _ = scenario.base
            return scenario
        except InputError:
            if self._good is None:
                raise
            return self._bench.load(self._file, self._good)

    def make(self, change: Change) -> None:
        if change.text is not None:
            self._text = change.text
        elif change.brush is not None:
            self._paint(change)
        elif change.typed is not None:
            typed = (
                change.typed
                if "\n" in change.typed
                else plain(read_flag(change.typed, self._place))
            )
            self._set(change.path, typed or None)
        else:
            self._set(change.path, change.value)

    def _paint(self, change: Change) -> None:
        scenario = self._loaded()
        brush = next(
            (each for each in brushes_of(scenario.game) if each.name == change.brush), None
        )
        drawn, (column, row) = board_of(scenario.base.match), change.square
        if not (
            brush
            and drawn
            and column <= drawn.width
            and row <= drawn.height
            and change.facing in FACINGS
        ):
            raise InputError("this cannot be painted there.")
        changed = brush.paint(value_at(scenario.settings, BOARD), change.square, change.facing)
        for key, value in changed.items():
            self._set((*BOARD, key), value)

    def _set(self, path: KeyPath, value: Any) -> None:
        if not path:
            raise InputError("expected a setting to change.")
        written = as_data(self._text, self._place)
        if path == ("players",) and str(value).isdecimal() and int(value) < 100:
            seats = written_at(written, path) or _written_out(
                value_at(self._loaded().settings, path)
            )
            if isinstance(seats, list):
                value = [*seats, *[{}] * int(value)][: int(value)]
        elif (whole := self._left_short(written, path)) is not None:
            spelled = value_at(self._loaded().settings, whole)
            spelled = [{}] * spelled if isinstance(spelled, int) else _written_out(spelled)
            try:
                path, value = whole, put_at(spelled, path[len(whole) :], value)
            except TypeError:
                raise InputError("the scenario has no such setting.") from None
        self._text = with_setting(self._text, path, value, self._place)

    def _left_short(self, written: Any, path: KeyPath) -> KeyPath | None:
        """The part on the way that must be written out first, such as a board given by its name."""
        for depth in range(1, len(path)):
            here = written_at(written, path[:depth])
            short = isinstance(here, str) and here.strip() not in ("", "null", "~")
            unlisted = isinstance(path[depth], int) and not isinstance(here, list)
            # A new map starts a board afresh, so it must bring the rest of the old one.
            afresh = (
                path[: depth + 1] == (*BOARD, "map")
                and written_at(written, (*BOARD, "map")) is None
            )
            if short or unlisted or (afresh and path[:depth] == BOARD):
                return path[:depth]
        return None

    def described(self) -> dict[str, Any]:
        found: dict[str, Any] = {"text": self._text, "mistakes": [], "warnings": []}
        try:
            scenario = self._bench.load(self._file, self._text)
            found["warnings"] = [*map(said, scenario.base.warnings)]
            found |= {"good": self._text, **_about(scenario)}
        except InputError as error:
            found["mistakes"] = [*map(said, error.mistakes)]
            found |= self._last_good()
        return found | {"uses": [name for name in self._bench.files_read if name != self._file]}

    def _last_good(self) -> dict[str, Any]:
        try:
            about = _about(self._loaded())
            written = as_data(self._text, self._place)
        except InputError:
            return {"good": self._good}
        for control in _each(about["controls"]):
            if (typed := written_at(written, control["path"])) is not None:
                _show_typed(control, typed)
        return {"good": self._good, **about}


def _each(found: list[Control]) -> Iterator[Control]:
    for control in found:
        yield control
        yield from _each(control.get("parts", []))


def _show_typed(control: Control, typed: Any) -> None:
    """What has been typed since the last good text stays on the page."""
    kind = control["kind"]
    if kind in ("steps", "row") and isinstance(typed, list):
        control["value"] = [each if isinstance(each, str) else inline(each) for each in typed]
    elif kind in ("text", "lines", "number", "choice") and control["path"] != ("players",):
        control["value"] = typed if isinstance(typed, str) else inline(typed)


def _about(scenario: Scenario) -> dict[str, Any]:
    game, match = scenario.game, scenario.base.match
    board, sheet = board_of(match), sheet_of(match)
    seats = scenario.settings.players
    return {
        "name": scenario.name,
        "game": game.title,
        "controls": controls(scenario),
        "board": board and viewer("", board, [_standing(board.starts)], [], None)["game"],
        "brushes": [{"name": each.name, "faces": each.faces} for each in brushes_of(game)],
        "plain_steps": sheet.plain if sheet else [],
        "seats": contest.seat_names(seats) if PERSON in game.bots and match.bot_seats else [],
        "prints": isinstance(game, Printable),
        "studies": offered(scenario),
    }


def _standing(starts: dict[str, Any]) -> Frame:
    return Frame(0, [], {name: {"at": at, "facing": None} for name, at in starts.items()})
