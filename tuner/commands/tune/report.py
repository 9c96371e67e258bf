"""A search's answer: its sentences and tables, what changed, and the sheets to print."""

from pathlib import Path

from rich.console import Console
from rich.text import Text

from tuner.commands.tune import sentences, tables
from tuner.commands.tune.result import Tuned
from tuner.core.views import Sheet
from tuner.reporting import findings, matchups, players, tabulate, terminal, words
from tuner.reporting.html import printed, render
from tuner.reporting.report import Handout, Report
from tuner.reporting.tabulate import Answer
from tuner.results.folder import SHEET


def answer(result: Tuned) -> Answer:
    cards = (*tables.cards(result),) if result.by_style else tabulate.cards(result, result.top)
    grids = [*matchups.grids(result), tabulate.by_metric(result)]
    return Answer(
        f"tuned in {words.count(result.games_played, 'game')}{tabulate.against_whom(result)}",
        [*sentences.sentences(result), *findings.expectations_at(result, result.top)],
        [*grids, *players.table(result, result.held_out)],
        # The average of all matchups is always even.
        cards=() if result.matchups else cards,
        in_terminal=len(result.matchups) or 1,
        other_sheets=_other_sheets(result),
    )


def _other_sheets(result: Tuned) -> list[tuple[str, Sheet, str]]:
    return [
        (design.tuned["name"], design.sheet, sentences.character(result, design))
        for design in result.designs[1:]
        if design.sheet
    ]


def _in_terminal(console: Console, result: Tuned, said: Answer) -> None:
    terminal.show_tables(console, said)
    for change in result.changes:
        # A single number is in the sentence on what changed.
        if change.before != change.after and isinstance(change.after, list):
            lines = "\n".join(f"  {line}" for line in tables.as_lines(change.after))
            console.print(Text.assemble((f"{change.title}, now:\n", "bold"), lines))
    if smallest := tables.smallest_change(result):
        console.print(Text("\nOr, with the smallest change:", "bold"))
    for change in (each for each in result.changes if each.path in smallest):
        lines = "\n".join(f"    {line}" for line in smallest[change.path])
        console.print(Text(f"  {change.title}:\n{lines}"))
    console.print()


def _what_changed(result: Tuned) -> str:
    titles = [change.title for change in result.changes]
    across = list(result.across[0].params) if result.across and not result.matchups else []
    return render(
        Path(__file__).with_name("changes.html"),
        changes=[(c, tables.as_lines(c.before), tables.as_lines(c.after)) for c in result.changes],
        smallest=tables.smallest_change(result),
        ties=result.ties and tables.points_table(result, [result.best, *result.ties], titles),
        designs=result.designs[1:] and tables.designs_table(result),
        across=across and tables.points_table(result, result.across, [*map(words.upper, across)]),
    )


def _sheets(result: Tuned) -> str | None:
    if result.sheet is None:
        return None
    return printed(result.name, [(result.name, result.sheet, ""), *_other_sheets(result)])


REPORT = Report(
    answer, _in_terminal, _what_changed, handouts=[Handout(SHEET, "Sheet to print", _sheets)]
)
