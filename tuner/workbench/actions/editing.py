"""Changing the text that the page holds, and saying what it now stands for."""

import contextlib
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, Field

from tuner.api.printing import print_pages
from tuner.core.bots import PERSON
from tuner.core.errors import InputError, KeyPath, Mistake
from tuner.core.game_features import Printable, brushes_of
from tuner.core.match_features import board_of, sheet_of
from tuner.core.setting_types import as_list, is_nothing
from tuner.core.sheets import FILE_KEY, folded
from tuner.scenario.model import Common, model_for
from tuner.scenario.references import FILE
from tuner.scenario.scenario import Scenario
from tuner.scenario.text import splicing
from tuner.scenario.text.splicing import as_data, put_at, written_at
from tuner.scenario.text.yaml_nodes import plain, read_flag
from tuner.scenario.vary.paths import validate, value_at
from tuner.workbench.actions import boards
from tuner.workbench.actions.bench import Bench
from tuner.workbench.actions.controls import BOARD, Control, controls, in_words
from tuner.workbench.actions.sitting import names_at_the_table
from tuner.workbench.actions.wording import said
from tuner.workbench.folder import REPORTS
from tuner.workbench.limits import MOST_CHANGES, Text


class Change(BaseModel):
    """One edit. It has a path and one of the fields after it, or else a stroke or a whole text."""

    path: tuple[int | str, ...] = ()
    value: Any = None
    typed: str | None = None
    items: Annotated[list[int | str], Field(max_length=1000)] | None = None
    """A list's new items. A number is the place of an old one, which keeps its text and notes."""
    card: dict[str, Any] | None = None
    """Cells of the card at the path, which is added if it is new. With none, it is removed."""
    remove: bool = False
    """Whether to remove the named thing at the path, such as an invented weapon."""
    stroke: boards.Stroke | None = None
    text: Text | None = None


def edit(
    bench: Bench,
    file: str,
    text: Text,
    good: Text | None,
    changes: Annotated[list[Change], Field(max_length=MOST_CHANGES)],
) -> dict[str, Any]:
    """Make the changes. The controls of `good`, the last sound text, stay while it has mistakes."""
    editor, refused = Editor(bench, file, text, good), []
    for change in changes:
        try:
            editor.make(change)
        except InputError as error:
            refused += [Mistake(each.message, change.path) for each in error.mistakes]
    return editor.described() | {"refused": [*map(said, refused)]}


def pages(bench: Bench, file: str, text: Text) -> str:
    """Write what goes on the table, and give the file's name."""
    scenario = bench.load(file, text)
    out = bench.folder.inside(f"{REPORTS}/{bench.path(file).stem}-pages.html")
    print_pages(scenario, out=out)
    return f"{REPORTS}/{out.name}"


def written_out(value: Any) -> Any:
    """Leave out the keys that say nothing."""
    if isinstance(value, dict):
        kept = ((key, each) for key, each in value.items() if each is not None and key != FILE_KEY)
        return {key: written_out(each) for key, each in kept}
    return [*map(written_out, value)] if isinstance(value, list) else value


class Editor:
    """A scenario's text, which takes changes one at a time."""

    def __init__(self, bench: Bench, file: str, text: str, good: str | None) -> None:
        self._bench, self._file, self.text, self._good = bench, file, text, good
        self._place = bench.place(file)

    def _readable(self) -> tuple[Scenario, Common]:
        """Read the text's settings, even if they cannot be played, or else the last sound ones."""
        try:
            scenario = self._bench.load(self._file, self.text)
            return scenario, validate(scenario.document, model_for(scenario.game))
        except InputError:
            if self._good is None:
                raise
            return (scenario := self._bench.load(self._file, self._good)), scenario.settings

    def make(self, change: Change) -> None:
        if change.text is not None:
            self.text = change.text
        elif change.stroke:
            self._paint(change.stroke)
        elif not change.path:
            raise InputError("expected a setting to change.")
        elif change.items is not None:
            self._relist(change.path, change.items)
        elif change.card is not None:
            self._set_card(change.path, change.card)
        elif change.remove:
            self._remove(change.path)
        elif change.typed is not None:
            self._set(change.path, self._read(change.typed))
        else:
            self._set(change.path, change.value)

    def _read(self, typed: str) -> Any:
        return (typed if "\n" in typed else plain(read_flag(typed, self._place))) or None

    def _paint(self, stroke: boards.Stroke) -> None:
        scenario, settings = self._readable()
        size = boards.as_painted(scenario.game, settings.rules)
        size = size or board_of(self._bench.load(self._file, self._good or self.text).base.match)
        changed = boards.painted(scenario.game, value_at(settings, BOARD), size, stroke)
        for key, value in changed.items():
            self._set((*BOARD, key), value)

    def _listed(self, path: KeyPath) -> list[Any]:
        """Give a list as it was typed, here or in a scenario that this one extends."""
        typed = written_at(as_data(self.text, self._place), path)
        if typed is None:
            scenario, settings = self._readable()
            typed = written_at(plain(scenario.document), path) or value_at(settings, path)
        if path == ("players",) and not isinstance(typed, list):
            return [{}] * len(self._readable()[1].players)
        try:
            return list(written_out(as_list(typed)))
        except ValueError:
            raise InputError("this is not a list.") from None

    def _relist(self, path: KeyPath, items: list[int | str]) -> None:
        old, origins = self._listed(path), [e if isinstance(e, int) else None for e in items]
        if any(each not in (None, *range(len(old))) for each in origins):
            raise InputError("the list has changed meanwhile. Try again.")
        self._set(path, [old[each] if isinstance(each, int) else each for each in items], origins)

    def _set_card(self, path: KeyPath, cells: dict[str, Any]) -> None:
        sheet, name = path[:-1], folded(str(path[-1]))
        written = written_at(as_data(self.text, self._place), sheet)
        if isinstance(written, str) and not is_nothing(written):
            self._write(sheet, written := {FILE: written})
        typed = next((key for key in written or () if folded(key) == name), str(path[-1]))
        path, now = (*sheet, typed), value_at(self._readable()[1], sheet).get(name)
        if not cells:
            self.text = splicing.without_setting(self.text, path, self._place)
            if value_at(self._readable()[1], sheet).get(name) is not None:
                self._write(path, None)
        elif now and written_at(written, (FILE,)):
            # A row that is written beside another file's name takes the place of that file's row.
            self._write(path, now | cells)
        else:
            for column, cell in cells.items():
                self._write((*path, column), cell)

    def _remove(self, path: KeyPath) -> None:
        if (whole := self._left_short(as_data(self.text, self._place), path)) is not None:
            self._set(whole, self._spelled(whole))
        before, self.text = self.text, splicing.without_setting(self.text, path, self._place)
        if path[-1] in value_at(self._readable()[1], path[:-1]):
            self.text = before
            raise InputError("it comes from the design that this one extends. Remove it there.")

    def _set(self, path: KeyPath, value: Any, origins: splicing.Origins = ()) -> None:
        written = as_data(self.text, self._place)
        if path == ("players",) and str(value).isdecimal() and int(value) < 100:
            if any(seats := self._listed(path)):
                value = [*seats, *[{}] * int(value)][: int(value)]
        elif (whole := self._left_short(written, path)) is not None:
            try:
                is_a_list = isinstance(path[len(whole)], int)
                spelled = self._listed(whole) if is_a_list else self._spelled(whole)
                path, value, origins = whole, put_at(spelled, path[len(whole) :], value), ()
            except TypeError:
                raise InputError("the scenario has no such setting.") from None
        self._write(path, _like(written_at(written, path), value), origins)

    def _spelled(self, path: KeyPath) -> Any:
        return written_out(value_at(self._readable()[1], path))

    def _write(self, path: KeyPath, value: Any, origins: splicing.Origins = ()) -> None:
        self.text = splicing.with_setting(self.text, path, value, self._place, origins)

    def _left_short(self, written: Any, path: KeyPath) -> KeyPath | None:
        """Find the part on the way that must be written out first, such as a board's name."""
        for depth in range(1, len(path)):
            here = written_at(written, path[:depth])
            short = isinstance(here, str) and not is_nothing(here)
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
        found: dict[str, Any] = {"text": self.text, "mistakes": [], "warnings": []}
        try:
            scenario = self._bench.load(self._file, self.text)
            found["warnings"] = [*map(said, scenario.base.warnings)]
            found |= {"good": self.text, **_about(scenario), **_board(scenario, scenario.settings)}
        except InputError as error:
            found |= {"mistakes": [*map(said, error.mistakes)], **self._last_good()}
        return found | {"uses": [name for name in self._bench.files_read if name != self._file]}

    def _last_good(self) -> dict[str, Any]:
        about: dict[str, Any] = {"good": self._good}
        with contextlib.suppress(InputError):
            good = self._bench.load(self._file, self._good or self.text)
            about |= _about(good) | _board(good, good.settings)
            written = as_data(self.text, self._place)
            for control in _each(about["controls"]):
                if (typed := written_at(written, control["path"])) is not None:
                    _show_typed(control, typed)
            if (now := self._readable())[0].game.name == good.game.name:
                about |= _board(good, now[1])
        return about


def _like(written: Any, value: Any) -> Any:
    """Keep a grid that was typed as a block of text in that form."""
    is_grid = isinstance(value, list) and value and all(isinstance(row, list) for row in value)
    if not (is_grid and isinstance(written, str) and "\n" in written):
        return value
    nothing = "." if "." in written else "0"
    return "".join(" ".join(str(cell or nothing) for cell in row) + "\n" for row in value)


def _each(found: list[Control]) -> Iterator[Control]:
    for control in found:
        yield control
        yield from _each(control.get("parts", []))


def _show_typed(control: Control, typed: Any) -> None:
    """Keep on the page what has been typed since the last sound text."""
    kind = control["kind"]
    if kind in ("steps", "row", "square") and isinstance(typed, list):
        control["value"] = [*map(in_words, typed)]
    elif kind in ("text", "lines", "number", "choice") and control["path"] != ("players",):
        control["value"] = None if typed == [] or is_nothing(typed) else in_words(typed)
    elif kind == "table" and isinstance(typed, dict):
        rows = {folded(name): row for name, row in typed.items()}
        for row in control["value"]:
            for n, column in enumerate(control["columns"], 1):
                row[n] = written_at(rows, (row[0], column)) or row[n]


def _about(scenario: Scenario) -> dict[str, Any]:
    game, match = scenario.game, scenario.base.match
    sheet = sheet_of(match)
    return {
        "name": scenario.name,
        "game": game.title,
        "controls": controls(scenario),
        "plain_steps": sheet.plain if sheet else [],
        "seats": names_at_the_table(scenario) if PERSON in game.bots else [],
        "seated": game.seats.noun,
        "prints": isinstance(game, Printable),
    }


def _board(sound: Scenario, settings: Common) -> dict[str, Any]:
    """Draw the board of these settings. If the game cannot, the sound scenario's stands in."""
    board = boards.as_painted(sound.game, settings.rules) or board_of(sound.base.match)
    paints = board and brushes_of(sound.game)
    return {
        "board": board and boards.drawn(board),
        "brushes": boards.palette(sound.game, value_at(settings, BOARD)) if paints else [],
    }
