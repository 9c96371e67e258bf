"""Tonight's handicaps and a new ladder, in sentences and tables."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from tuner.commands.handicaps.result import Handicaps, Recommended
from tuner.core import contest
from tuner.core.errors import listed
from tuner.core.stats import Estimate
from tuner.reporting import each_player, levels, logs, words
from tuner.reporting.each_player import chance_cell, percent
from tuner.reporting.html import render
from tuner.reporting.report import Handout, Report
from tuner.reporting.tabulate import Answer, Cell, Grid, cell, change_cell
from tuner.reporting.words import SHARE
from tuner.results.folder import CARD

UNEVEN = 0.08
"""A gap that players would come to notice."""
ROUNDING = 2
"""Two gaps that differ by no more points than this are told as one."""
EVEN_STEPS = 2
"""How many times the smallest step the largest may be."""


def name(player: Recommended) -> str:
    return words.value(player.name, 40)


def answer(result: Handicaps) -> Answer:
    players, ratings = result.recommended, result.ratings
    first = [_does(player, result.key_title) for player in players]
    first += [*_starts(result), *_gap(result)] if players else []
    said, tables = ([*_doubts(result)], [_players(result)]) if players else ([], [])
    if result.ladder:
        said += _ladder(result)
        tables.append(_rungs(result))
    in_terminal, opening = len(tables), []
    if result.meanings and not result.ladder:
        tables.append(levels.table(result))
    if ratings:
        names = [player.name for player in players]
        opening = [*each_player.what_was_read(ratings, names), *_absent(result)]
        said += [*each_player.how_much(ratings, names), *ratings.log.assumed]
        tables += [each_player.table(ratings), *logs.tables(ratings.log)]
    return Answer(
        f"chosen in {result.games_played:,} games, and tried on fresh ones",
        [*first, *said],
        tables,
        in_terminal=in_terminal,
        opening=opening,
        headlines=max(len(players), 1),
        lead=len(first) or 1,
    )


def _points(gap: float | None) -> str:
    return f"{100 * (gap or 0):.0f}"


def _does(player: Recommended, key_title: str) -> str:
    level = f"{words.lower(key_title)} {words.value(player.handicap)}"
    return f"{name(player)} {player.does or f'plays with {level}'}."


def _starts(result: Handicaps) -> Iterator[str]:
    players = result.recommended
    if len(sides := contest.sides(result.outcomes)) < len(players):
        teams = (listed((name(players[seat]) for seat in side), "and") for side in sides)
        yield f"The teams are {', against '.join(teams)}."
    elif not any(player.start for player in players) and not name(players[0]).startswith("Seat "):
        yield f"They sit in this order: {listed(map(name, players), 'and')}."
    if starts := [f"{name(player)} at {player.start}" for player in players if player.start]:
        yield f"Starts: {'; '.join(starts)}."


def _spread(chances: Iterable[Estimate]) -> str:
    """Give the gap between the chances, as they are rounded in the table."""
    shown = [int(_points(chance.mean)) for chance in chances]
    return str(max(shown) - min(shown))


def _gap(result: Handicaps) -> Iterator[str]:
    assert result.gap_before and result.gap_after
    players = result.recommended

    def against(before: str, after: str) -> str:
        same = "much as" if before == after else f"against {before}"
        return "" if result.unchanged else f", {same} with no change"

    before, after = _spread(p.before for p in players), _spread(p.after for p in players)
    said = "Change nothing: no other levels would clearly make this table more even. "
    said *= result.unchanged
    if not result.ratings:
        said += f"Expect a gap of about {after} points between the best chance to win and the worst"
        yield f"{said}{against(before, after)}."
        return
    said += f"The best chance to win and the worst are {after} points apart"
    said += f"{against(before, after)}."
    wide_before, wide = (_points(gap.mean) for gap in (result.gap_before, result.gap_after))
    if int(wide) > int(after) + ROUNDING:
        said += (
            f" But the skills are in doubt, so expect a real gap of about {wide}"
            f"{against(wide_before, wide)}."
        )
    yield said


def _absent(result: Handicaps) -> Iterator[str]:
    absent = [(words.value(name, 40), reason) for name, reason in result.absent]
    yield from logs.left_out(absent, "Not playing tonight")
    if absent:
        yield "To choose who plays, use `--tonight`."


def _doubts(result: Handicaps) -> Iterator[str]:
    players, means = result.recommended, [p.after.mean or 0 for p in result.recommended]
    assert result.gap_after
    # With a log, the gap to expect is partly doubt, which no ladder can close.
    spread, gap = max(means) - min(means), result.gap_after.mean or 0
    if result.ratings and spread < gap / 2:
        yield "Most of the gap is doubt about who is stronger, which only more games can settle."
    yield from _shortfall(result, spread, settled=spread > 0.75 * gap)
    swing = max(players, key=lambda player: player.swing)
    if not result.ratings and swing.swing >= 0.005:
        yield (
            f"This takes the scenario's skills as true. With 0.1 more skill, {name(swing)} would "
            f"win {_points(swing.swing)} points more. A log of who won and who came last would "
            "check them: `tuner handicaps SCENARIO LOG`."
        )
    elif result.ratings and (guessed := [name(player) for player in players if player.guessed]):
        yield (
            f"No logged game has {listed(guessed)}. A newcomer is taken to be average for this "
            "table, unless the scenario gives their skill."
        )


def _shortfall(result: Handicaps, gap: float, settled: bool) -> Iterator[str]:
    ranked = sorted(result.recommended, key=lambda player: player.after.mean or 0)
    worst, best = ranked[0], ranked[-1]
    if gap < UNEVEN or not best.after.n or gap < 4 * (0.25 / best.after.n) ** 0.5:
        return
    top = any(p.at_end == 1 for p in ranked[len(ranked) // 2 :])
    bottom = any(p.at_end == -1 for p in ranked[: (len(ranked) + 1) // 2])
    most, least = (percent(player.after.mean) for player in (best, worst))
    left = f"{name(best)} still wins {most}, and {name(worst)} {least}"
    design = result.can_design and not result.ladder
    if top and bottom:
        advice = "`--ladder 7` designs another" if design else "Add some"
        yield (
            f"The ladder is too short to even this table: {left}. It needs harder or kinder levels "
            f"than it has. {advice}."
        )
    elif settled:
        advice = " `--ladder 7` designs evenly spaced ones." * design
        yield f"No choice that was tried evens this table: {left}."
        yield f"The ladder's steps may be too coarse.{advice}"


def _ladder(result: Handicaps) -> Iterator[str]:
    assert result.worth
    rungs, steps = result.ladder, result.worth.steps
    names = [words.value(rung.level) for rung in rungs]
    ends = [f"{words.figure(rungs[n].win, SHARE)} at {names[n]}" for n in (0, -1)]
    yield (
        f"A new ladder of {len(rungs)} levels: among others with no handicap, one player wins from "
        f"{ends[0]} to {ends[1]}."
    )
    order = levels.Order(names, result.worth, falling=True)
    yield from map(words.upper, (*order.alike(), *order.sentences()))
    sizes = sorted(-(step.mean or 0) for step in steps)
    least, most = (words.number(size, SHARE, 0.01) for size in (sizes[0], sizes[-1]))
    if sizes[1:] and sizes[-1] <= EVEN_STEPS * sizes[0]:
        yield f"The steps are even: each costs from {least} to {most} points."
    elif sizes[1:]:
        yield (
            f"The steps are uneven in these games, from {least} to {most} points. Fewer levels "
            "would be easier to space, and a larger `--budget` may help."
        )
    yield (
        f"These figures are for equal players, all {words.skill(result.worth.skill)}. "
        "`tuner fairness tuned.yaml` tries the ladder on others."
    )
    if result.ratings:
        yield "The log's levels are those of the old ladder. Start a new log for this one."
    elif not result.recommended:
        yield "`tuner handicaps tuned.yaml` says who should have which level."


def _players(result: Handicaps) -> Grid:
    rows = [
        [
            Cell(name(player)),
            Cell(words.value(player.handicap), levels.WAYS[player.helped]),
            chance_cell(player.after),
            *([] if result.unchanged else [chance_cell(player.before)]),
        ]
        for player in result.recommended
    ]
    headings = ["Player", result.key_title, "Chance tonight"]
    headings += [] if result.unchanged else ["With no change"]
    note = f"From {words.count(result.fresh_games, 'fresh game')}."
    if result.ratings:
        note += " The ranges carry the doubt about the skills."
    return Grid(headings, 2, rows, title="Tonight", note=note)


def _rungs(result: Handicaps) -> Grid:
    assert result.worth
    steps = [Cell(""), *(change_cell(step, SHARE) for step in result.worth.steps)]
    rows = [
        [Cell(words.value(rung.level)), Cell(words.upper(rung.does)), cell(rung.win, SHARE), step]
        for rung, step in zip(result.ladder, steps, strict=True)
    ]
    note = f"From {words.count(result.ladder[0].win.n, 'fresh game')} in each seat."
    headings = [result.key_title, "A player at it", "Wins", "Step"]
    return Grid(headings, 2, rows, title="The new ladder", note=note)


def _card(result: Handicaps) -> str:
    return render(Path(__file__).with_name("card.html"), result=result)


REPORT = Report(answer, handouts=[Handout(CARD, "Card for the table", _card)])
