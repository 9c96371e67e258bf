"""A person's game against the bots.

The page keeps only the people's moves. The bots' follow from those, and may be secret.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from tuner.core import contest
from tuner.core.bots import PERSON
from tuner.core.errors import InputError
from tuner.core.game import IllegalMove, Position
from tuner.core.match_features import board_of, sheet_of
from tuner.core.views import View
from tuner.reporting.html import viewer_html
from tuner.reporting.viewer import viewer
from tuner.scenario import played
from tuner.scenario.model import MAX_GAMES
from tuner.scenario.scenario import Scenario
from tuner.workbench.actions.bench import Bench
from tuner.workbench.actions.table import games_file, stored_games
from tuner.workbench.limits import MOST_MOVES, Text

MOST_FRAMES = 400
_SQUARE = re.compile(r"\[(\d+), (\d+)\]")


@dataclass
class _Game:
    key: object
    position: Position
    people: Sequence[int]
    own: list[str] = field(default_factory=list)
    every: list[str] = field(default_factory=list)

    def go_on(self, moves: Sequence[str], bench: Bench) -> None:
        waiting = list(moves[len(self.own) :])
        while (seat := self.position.seat) is not None and (waiting or seat not in self.people):
            move = waiting.pop(0) if seat in self.people else self.position.bots_move()
            self.position.play(move)
            self.every.append(move)
            self.own += [move] * (seat in self.people)
            bench.progress.advance(0, None)
        if waiting:
            raise IllegalMove("The game is over.")


_latest: list[_Game] = []


def play(
    bench: Bench,
    file: str,
    text: Text,
    number: Annotated[int, Field(ge=1, le=MAX_GAMES)],
    people: Annotated[list[int], Field(min_length=1, max_length=16)],
    moves: Annotated[list[str], Field(max_length=MOST_MOVES)],
    leave: bool = False,
) -> dict[str, Any]:
    """After those moves. A game is stored when it ends, or is left after some moves."""
    scenario = bench.load(file, text)
    match, names = scenario.base.match, contest.seat_names(scenario.settings.players)
    if PERSON not in scenario.game.bots or not {*people} <= {*range(len(names))}:
        raise InputError("this game has no such seat to take.")
    bench.runner(scenario).warm_up(scenario.base)
    key = match.fingerprint, scenario.base.seed, number, people
    if not (_latest and _latest[0].key == key and moves[: len(_latest[0].own)] == _latest[0].own):
        _latest[:] = [_Game(key, match.start(scenario.base.seed, number), people)]
    (game,) = _latest
    try:
        game.go_on(moves, bench)
    except IllegalMove as error:
        raise InputError(f"{error} If the game's files have changed, start a new game.") from None
    seat, warning = game.position.seat, None
    if moves and (seat is None or leave):
        warning = _store(bench, file, scenario, number, game)
    sheet = sheet_of(match)
    steps = sheet.plain if sheet else []
    if seat is None:
        story = game.position.story()
        shown = viewer("Your game", story.board or board_of(match), story.frames, steps, None)
        ending = {"total": len(story.frames), "warning": warning, "replay": viewer_html(shown)}
        return shown | ending | {"result": _result(story.metrics, scenario)}
    view, seen = game.position.view(seat), game.position.seen(seat)
    return {
        **viewer("", view.board, [*seen[-MOST_FRAMES:], view.frame], steps, None),
        "total": len(seen) + 1,
        "seat": seat,
        "name": names[seat],
        "hand": view.hand,
        "moves": [{"words": m, "squares": _squares(m, view)} for m in game.position.legal_moves()],
    }


def _result(metrics: Mapping[str, float], scenario: Scenario) -> str:
    match = scenario.base.match
    ended = [each.metric for each in match.outcomes if metrics.get(each.metric) == 1]
    said = [each.label for each in match.metrics if each.name in ended]
    return f"The game is over: {', '.join(said)}." if said else "The game is over."


def _squares(move: str, view: View) -> list[Sequence[int]]:
    """Those that stand for it on the board, in the order in which to click them."""
    if move in view.squares:
        return [view.squares[move]]
    return [(int(column), int(row)) for column, row in _SQUARE.findall(move)]


def _store(bench: Bench, file: str, scenario: Scenario, number: int, game: _Game) -> str | None:
    """Once, however often the page is reloaded. It gives the cause if it cannot."""
    record = played.record(scenario, scenario.base.seed, number, game.people, game.every)
    try:
        if record.line not in (each.line for each in stored_games(bench, file, scenario)):
            played.append(games_file(bench, file), record)
    except InputError as error:
        return f"This game was not stored: {error}"
    return None
