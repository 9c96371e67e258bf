"""What `calibrate` found, in sentences and tables."""

from collections.abc import Iterator

from tuner.commands.calibrate import styles_found
from tuner.commands.calibrate.result import Calibrated, Column, EachPlayer
from tuner.core.errors import listed
from tuner.core.stats import Estimate
from tuner.reporting import logs, words
from tuner.reporting.each_player import (
    MOST_NAMED,
    how_much,
    name,
    ranked,
    table,
    what_is_sure,
    what_was_read,
)
from tuner.reporting.report import Report
from tuner.reporting.tabulate import Answer, Cell, Grid, cell

LONG_ENOUGH = 200


def answer(result: Calibrated | EachPlayer) -> Answer:
    if isinstance(result, EachPlayer):
        return _each_player(result)
    if result.table and not result.columns:
        return styles_found.answer(result, result.table)
    rows = [
        [
            Cell(metric.label),
            cell(each.real, metric),
            Cell(_simulated(result, each)),
            Cell(f"{each.real.n:,}"),
        ]
        for each in result.columns
        if (metric := result.metric(each.metric))
    ]
    table = Grid(["", "In the log", f"Bots at {result.skill.mean:g}", "Logged games"], 1, rows)
    styles = [styles_found.grid(result.table)] if result.table else []
    played = (
        f"{words.count(result.skill.n, 'logged game')} against {result.games_played:,} of the bots'"
    )
    return Answer(played, list(_sentences(result)), [table, *styles, *logs.tables(result.log)])


def _simulated(result: Calibrated, column: Column) -> str:
    mean = column.simulated
    # To as many digits as the log's own figure.
    like = Estimate(mean, mean, (mean or 0) + min(column.real.margin, 1), 0)
    return words.figure(like, result.metric(column.metric))


def _sentences(result: Calibrated) -> Iterator[str]:
    skill, games = result.skill, words.count(result.skill.n, "game")
    found, span = f"skill {skill.mean:g}", f"{skill.low:g} to {skill.high:g}"
    if not result.fits:
        worst = next(each for each in result.columns if each.metric == result.worst_column)
        metric = result.metric(worst.metric)
        yield f"No skill fits the log's {games}. The nearest is {found}, but do not rely on it."
        yield (
            f"“{metric.label}” fits worst: it averages {words.figure(worst.real, metric)} in the "
            f"log and {_simulated(result, worst)} for the bots, and its chart shows the spread."
        )
        yield "Check that the scenario has your rules. If so, your table plays unlike our bots."
    elif not result.conclusive and skill.n >= LONG_ENOUGH:
        yield f"These columns cannot tell skills from {span} apart, even in {games}."
        yield "The bots' games look much alike over that range. Try logging other metrics."
    elif not result.conclusive:
        yield f"The log is too short to tell: its {games} could come from any skill from {span}."
        yield "More games should narrow that, unless the bots play alike there. So do more columns."
    else:
        yield f"Your table plays like {found} (likely {span}): {words.near_skill(skill.mean or 0)}."
        yield f"At that skill, the bots' games look like the {games} in your log."
    if result.table:
        yield from styles_found.from_results(result.table)
    if result.log and any(meaning == "who won" for _, meaning in result.log.taken):
        yield "This gives every seat the same skill. `--each-player` finds each player's own."
    yield from logs.sentences(result.log)
    if result.ignored and not result.log:
        names = listed((f"“{words.value(name, 30)}”" for name in result.ignored), "and")
        yield f"Ignored column{'s' * (len(result.ignored) > 1)}: {names}."


def _each_player(result: EachPlayer) -> Answer:
    games, players = words.count(result.logged_games, "logged game"), ranked(result)
    named = [f"{name(p)} {p.skill.mean:.2f}" for p in players[:MOST_NAMED]]
    named += [f"{len(players) - MOST_NAMED} more"] * (len(players) > MOST_NAMED)
    said = [f"The best guesses at each player's skill, strongest first: {listed(named, 'and')}."]
    said += [*what_is_sure(result), *how_much(result), *result.log.assumed]
    played = f"{games} against {result.games_played:,} of the bots'"
    tables = [table(result), *logs.tables(result.log)]
    return Answer(played, said, tables, opening=[*what_was_read(result)])


REPORT = Report(answer)
