"""The requests of the table. A game is kept in the folder, and the page gets one seat's view."""

import contextlib
import secrets
import uuid
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Annotated, Any, get_args

from pydantic import Field

from tuner.core import contest
from tuner.core.bots import PERSON
from tuner.core.choices import Choice
from tuner.core.errors import InputError
from tuner.core.game import IllegalMove
from tuner.core.match_features import board_of, sheet_of
from tuner.core.views import Colour, Panel, View
from tuner.reporting import shapes
from tuner.reporting.html import viewer_html
from tuner.reporting.viewer import viewer
from tuner.scenario import played
from tuner.scenario.model import MAX_GAMES
from tuner.workbench.actions import endings
from tuner.workbench.actions.bench import Bench
from tuner.workbench.actions.sitting import Progress, Sitting
from tuner.workbench.actions.table import games_file
from tuner.workbench.limits import Text

MOST_MOMENTS, LONGEST_STORY = 200, 400
Laid = Annotated[tuple[str, ...], Field(max_length=32)]
_latest: list[Sitting] = []


def deal(
    bench: Bench,
    file: str,
    text: Text,
    people: Annotated[list[int], Field(min_length=1, max_length=16)],
    at_once: bool = False,
) -> dict[str, Any]:
    """Start a game, in place of any that this file has."""
    scenario = bench.load(file, text)
    if PERSON not in scenario.game.bots or not {*people} <= {
        *range(len(scenario.settings.players))
    }:
        raise InputError("this game has no such seat to take.")
    number = 1 + secrets.randbelow(MAX_GAMES)
    new = Progress(key=str(uuid.uuid4()), file=file, text=text, number=number, people=people)
    new.at_once = at_once
    _latest[:] = [Sitting(scenario, new.model_copy(deep=True), bench.runner(scenario))]
    bench.folder.start_game(new.model_dump())
    return look(bench, file)


def look(bench: Bench, file: str, seat: int | None = None) -> dict[str, Any]:
    """Show the table. `seat` says that its player, who is to move, now has the screen."""
    with _sitting(bench, file) as sitting:
        if seat is not None and seat == sitting.position.seat:
            sitting.progress.at_screen = seat
        return _go_on(bench, sitting)


def move(bench: Bench, file: str, step: str, offer: int, laid: Laid = ()) -> dict[str, Any]:
    with _sitting(bench, file) as sitting:
        offers = choice.offers if (choice := _choice(sitting, step, laid)) else []
        if offer in range(len(offers)):
            sitting.make(offers[offer].moves)
        return _go_on(bench, sitting)


def plan(bench: Bench, file: str, step: str, laid: Laid) -> Choice | None:
    """Say what these cards would do, and play nothing."""
    with _sitting(bench, file) as sitting:
        return _choice(sitting, step, laid)


def take_back(bench: Bench, file: str, step: str) -> dict[str, Any]:
    with _sitting(bench, file) as sitting:
        if step == sitting.progress.step and sitting.can_take_back:
            sitting.take_back()
        return _go_on(bench, sitting)


def compare(bench: Bench, file: str) -> dict[str, Any]:
    return endings.among_the_bots(bench, _finished(bench, file))


def retell(bench: Bench, file: str) -> str:
    """Give a finished game, with all its secrets, as a replay."""
    sitting = _finished(bench, file)
    match, story = sitting.scenario.base.match, sitting.position.story()
    steps = sheet.plain if (sheet := sheet_of(match)) else []
    return viewer_html(
        viewer("Your game", story.board or board_of(match), story.frames, steps, None)
    )


def _finished(bench: Bench, file: str) -> Sitting:
    with _sitting(bench, file) as sitting:
        if sitting.position.seat is not None:
            raise InputError("this game is not over yet.")
        return sitting


@contextlib.contextmanager
def _sitting(bench: Bench, file: str) -> Iterator[Sitting]:
    """Give this file's game, and keep whatever is played. After a fault, it is as it was."""
    if not (record := bench.folder.game(file)):
        raise InputError("this game has been left. Start a new one.")
    kept = Progress.model_validate(record)
    sitting = _latest.pop() if _latest else None
    try:
        if not sitting or sitting.progress.model_copy(update={"file": file}) != kept:
            scenario = bench.load(file, kept.text)
            sitting = Sitting(scenario, kept.model_copy(deep=True), bench.runner(scenario))
        sitting.progress.file = file
        yield sitting
    except IllegalMove:
        message = "the game's files have changed, so this game cannot go on. Leave it."
        raise InputError(message) from None
    if sitting.progress != kept:
        bench.folder.keep_game(sitting.progress.model_dump())
    _latest.append(sitting)


def _must_pass(sitting: Sitting) -> bool:
    """Tell whether the screen has yet to go to the person who is to move."""
    kept, position = sitting.progress, sitting.position
    shared = len(kept.people) > 1 and position.seat is not None
    return shared and kept.at_screen != position.seat and position.has_secrets


def _choice(sitting: Sitting, step: str, laid: Laid) -> Choice | None:
    kept, position = sitting.progress, sitting.position
    asked = step == kept.step and position.seat in kept.people and not _must_pass(sitting)
    return position.choice(laid) if asked else None


def _go_on(bench: Bench, sitting: Sitting) -> dict[str, Any]:
    """Let the bots play, and give the table as the person at the screen may see it."""
    kept, position = sitting.progress, sitting.position
    sitting.let_bots_play(lambda: bench.progress.advance(0, None))
    seat = position.seat
    known = {"key": kept.key, "step": kept.step, "names": sitting.names, "people": kept.people}
    if _must_pass(sitting):
        return known | {"pass_to": seat}
    if seat is not None:
        kept.at_screen = seat
    table = _table(sitting, kept.people[0] if kept.at_screen is None else kept.at_screen)
    if seat is None:
        return (
            known | table | {"ending": endings.ending(sitting), "warning": _store(bench, sitting)}
        )
    asked = {"seat": seat, "choice": position.choice(), "can_take_back": sitting.can_take_back}
    return known | table | asked


def _table(sitting: Sitting, seat: int) -> dict[str, Any]:
    """Give how things stood, each moment since, and how they stand now."""
    scenario, now = sitting.scenario, sitting.position.view(seat)
    before, moments = sitting.news(seat)
    views = [*before, *moments[-MOST_MOMENTS:], now]
    colours = shapes.seat_colours(sitting.names)
    sheet, guide = sheet_of(scenario.base.match), sitting.position.guide()
    everybody = [Panel(name, each) for each, name in enumerate(sitting.names)]

    def laid_out(view: View) -> dict[str, Any]:
        parts = {key: getattr(view, key) for key in ("hand", "zones", "gauges", "dice", "mover")}
        return parts | {"panels": view.panels or everybody}

    return {
        "title": scenario.game.title,
        "guide": asdict(replace(guide, aim=guide.aim or _usual_aim(sitting)))
        | {"diagrams": sheet.diagrams if sheet else []},
        "game": viewer("", now.board, [v.frame for v in views], [], None, sitting.names)["game"],
        "views": [*map(laid_out, views)],
        "first": len(before),
        "story": [
            {key: getattr(view.frame, key) for key in ("turn", "events", "fired")}
            | {"mover": view.mover}
            for view in sitting.seen(seat)[-LONGEST_STORY:]
        ],
        "colours": {
            each: shapes.colour_of(each, colours)
            for each in (*get_args(Colour), *range(1, len(colours) + 1))
        },
    }


def _usual_aim(sitting: Sitting) -> str:
    rivals = contest.sides(sitting.scenario.base.match.outcomes)
    return "Finish with the highest score." if rivals else "Score as much as you can."


def _store(bench: Bench, sitting: Sitting) -> str | None:
    """Add a finished game to the played games, once. It gives the cause if it cannot."""
    kept, scenario = sitting.progress, sitting.scenario
    if kept.gestures and not kept.stored:
        record = played.record(scenario, scenario.base.seed, kept.number, kept.people, kept.moves)
        try:
            played.append(games_file(bench, kept.file), record)
        except InputError as error:
            return f"This game was not stored: {error}"
        kept.stored = True
    return None
