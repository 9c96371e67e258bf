"""Looking at a board without playing on it."""

import contextlib
import hashlib
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tuner import games
from tuner.core.errors import InputError, shorten
from tuner.core.game import Game
from tuner.core.game_features import Attachment, attachments_of
from tuner.core.match_features import board_of
from tuner.core.views import Board
from tuner.results import folder as folders
from tuner.scenario import loading, sources
from tuner.scenario.attachments import bundled_files
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import Entries, read_file


def on_its_own(source: str) -> Scenario | str:
    """A board's file or name becomes a scenario, of the game that it suits best."""
    takers = [
        (game, each) for game in map(games.find, games.names()) for each in attachments_of(game)
    ]
    tried, refusals = [], []
    for game, attachment in (pair for pair in takers if _is_a_board(source, pair[1])):
        try:
            tried.append(_with_most_seats(source, game, attachment))
        except InputError as error:
            refusals.append(error)
    if refusals and not tried:
        raise min(refusals, key=lambda error: len(error.mistakes))
    return min(tried, key=lambda each: len(each.warnings(False)), default=source)


def _is_a_board(source: str, attachment: Attachment) -> bool:
    if not os.path.isfile(source):  # noqa: PTH113
        name = source.casefold()
        return name in bundled_files(attachment) and name not in sources.bundled()
    imported = Path(source).suffix.casefold() in attachment.importers
    with contextlib.suppress(InputError):
        if isinstance(keys := read_file(Path(source), source), Entries):
            is_scenario = keys.find("game") or keys.find("extends")
            return not is_scenario and (imported or keys.find("map") is not None)
    return imported


def _with_most_seats(source: str, game: Game, attachment: Attachment) -> Scenario:
    """So that every start is drawn."""
    keys: Any = source
    for key in reversed(attachment.setting):
        keys = {key: keys}
    keys |= {"game": game.name, "name": Path(source).stem}
    found = loading.load(keys | {"players": game.seats.counts[0]})
    with contextlib.suppress(InputError):
        for count in game.seats.counts[1:]:
            found = loading.load(found, {"players": count})
    return found


def draw(scenario: Scenario, warnings: Sequence[str]) -> Path | None:
    """Write a page of each board in its sweep, under `reports/`. None if the game has no board."""
    from tuner.reporting.board_page import write_boards

    found: dict[str, tuple[Board, dict[str, Any]]] = {}
    for each in scenario.combinations:
        if board := board_of(each.point.match):
            # More seats use more of the starts, which makes no new layout.
            shared = [feature for feature in board.features if feature.kind != "start"]
            found.setdefault(repr(replace(board, features=shared)), (board, each.params))
    if not found:
        return None
    axes = [a.name for a in scenario.axes if len({repr(p[a.name]) for _, p in found.values()}) > 1]
    boards = {
        ", ".join(f"{axis}: {shorten(str(params[axis]))}" for axis in axes) or "The board": board
        for board, params in found.values()
    }
    mark = hashlib.sha256(repr((boards, warnings)).encode()).hexdigest()
    folder = folders.choose(None, scenario.name, "board", mark)
    try:
        return write_boards(scenario.name, scenario.game.title, boards, warnings, folder)
    except OSError as error:
        raise folders.refusal(folder, f"cannot write here: {error.strerror}.") from None
