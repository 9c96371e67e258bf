"""One game in a sentence, a table and its boards."""

from typing import Any

from rich.console import Console

from tuner.commands.replay.result import Replayed
from tuner.commands.replay.terminal_board import show_replay
from tuner.core.errors import listed
from tuner.reporting import terminal, words
from tuner.reporting.html import viewer_html
from tuner.reporting.report import Report
from tuner.reporting.tabulate import Answer, Cell, Grid
from tuner.reporting.viewer import curve, viewer


def _sentence(result: Replayed) -> str:
    ending = next((o.metric for o in result.outcomes if result.metrics[o.metric]), None)
    # A game's later headline metrics are the rarer, and so say more.
    notable = [n for n in result.show if result.metric(n).unit == "rate" and result.metrics.get(n)]
    said = [result.metric(name).phrase for name in dict.fromkeys([ending, *notable[-1:]]) if name]
    if not result.frames[-1].turn:
        return f"In game {result.game_number:,}, {listed(said or ['it ends as below'], 'and')}."
    turns = words.count(result.frames[-1].turn, "turn")
    return f"Game {result.game_number:,} takes {turns}: {listed(said or ['it ends'], 'and')}."


def answer(result: Replayed) -> Answer:
    rows = [
        [Cell(metric.label), Cell(_one_value(value, metric.unit))]
        for name, value in result.metrics.items()
        if (metric := result.metric(name))
    ]
    played = f"game {result.game_number:,} {words.against(result, result.skills)}".strip()
    return Answer(played, [_sentence(result)], [Grid(["", "This game"], 1, rows)])


def _one_value(value: float | None, unit: str) -> str:
    if value is None:
        return words.MISSING
    return words.value(bool(value)) if unit == "rate" else f"{value:g}"


def _in_terminal(console: Console, result: Replayed, said: Answer) -> None:
    show_replay(console, result)
    if result.board is None:
        terminal.show_tables(console, said)


def _viewers(result: Replayed) -> list[dict[str, Any]]:
    steps = result.sheet.plain if result.sheet else []
    return [viewer("The game", result.board, result.frames, steps, curve(result, result.chances))]


def replay_html(result: Replayed) -> str:
    return viewer_html(_viewers(result)[0] | {"title": f"Game {result.game_number:,}"})


REPORT = Report(answer, _in_terminal, viewers=_viewers)
