"""What a fairness run found, in sentences and tables."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from tuner.commands.fairness.result import Fairness
from tuner.core import contest
from tuner.core.errors import listed
from tuner.core.evaluate import Floats
from tuner.core.setting_types import skill_level
from tuner.core.stats import Estimate
from tuner.reporting import findings, levels, words
from tuner.reporting.each_player import percent
from tuner.reporting.levels import MOST_TOLD, Order, level_names
from tuner.reporting.report import Report
from tuner.reporting.slices import live_axes
from tuner.reporting.tabulate import Answer, Cell, Grid, cell, setting_cells
from tuner.reporting.words import SHARE
from tuner.results.types import AxisInfo, PointResult, Worth

UNDECIDED = 0.1
HOLDS = 0.05
"""A level's worth holds across styles if it is known to move by about this much at most."""


def seat_wins(result: Fairness, point: PointResult) -> list[Estimate]:
    return [point.metrics[win] for win in contest.wins(result.outcomes) if win in point.metrics]


def ordered(result: Any) -> bool:
    return AxisInfo(name="", title="", values=result.levels).numeric


def worth_at(result: Fairness, point: PointResult) -> list[Worth]:
    return [worth for worth in result.worth if worth.params == point.params]


def matrix_at(result: Fairness, index: int) -> list[list[Estimate]]:
    """A row for each level of the one player, and a column for each level of the others."""
    size = len(result.levels)
    cells = [point.metrics["win"] for point in result.points[index * size**2 :][: size**2]]
    return [cells[row * size :][:size] for row in range(size)]


def answer(result: Fairness) -> Answer:
    axes, told = live_axes(result), result.seats[:MOST_TOLD]
    found = [(p, *_levels(result, index)) for index, p in enumerate(told) if result.worth]
    said = [words.where(axes, p.params, sentence) for p, first, _ in found for sentence in first]
    lead = len(said)
    said += [
        words.where(axes, point.params, sentence)
        for point, _, rest in found
        for sentence in (*(rest[:2] if axes else rest), *_styles(result, point))
    ]
    if result.seats[1:] and not result.worth:
        uneven = sum(_uneven(_side_counts(result, point)) for point in result.seats)
        cases = f"of the {len(result.seats):,} cases that were tried"
        said.append(
            f"The seats are not even in {uneven:,} {cases}."
            if uneven
            else f"No seat is clearly better in any {cases}."
        )
    said += [words.where(axes, p.params, s) for p in told for s in _seats(result, p)]
    if len(result.seats) > len(told):
        said.append(f"The tables have all {len(result.seats):,} points of the sweep.")
    if result.unlike:
        keys = listed((f"`{key}`" for key in result.unlike), "and")
        said.append(f"To make the players equal, every seat has the default {keys}.")
    said += findings.expectations(result, result.seats)
    tables = list[Grid]()
    if result.worth:
        tables = [_worth_table(result), *_skill_table(result), *_style_table(result)]
        tables.append(_matrix_table(result))
    games = words.count(result.points[0].games, "game")
    played = f"{games} from each seat at each level" if result.worth else games
    if len({tuple(point.skills[:1]) for point in result.seats}) == 1 and result.key != "skill":
        played += f", {words.against(result, result.seats[0].skills)}".rstrip(", ")
    return Answer(played, said, [*tables, _seat_table(result)], lead=lead)


def _sides(result: Fairness, point: PointResult) -> dict[tuple[int, ...], Estimate]:
    by_seat = seat_wins(result, point)
    return {s: by_seat[s[0]] for s in contest.sides(result.outcomes) if s[0] < len(by_seat)}


def _side_counts(result: Fairness, point: PointResult) -> Floats:
    return np.array([(win.mean or 0) * point.games for win in _sides(result, point).values()])


def _uneven(counts: Floats) -> bool:
    from scipy.special import chdtrc

    spread = ((counts - counts.mean()) ** 2).sum() / counts.mean() if counts.any() else 0
    return bool(chdtrc(len(counts) - 1, spread) < 0.05)


def _seats(result: Fairness, point: PointResult) -> Iterator[str]:
    sides, wins = zip(*_sides(result, point).items(), strict=True)
    counts = _side_counts(result, point)
    most, least = int(counts.argmax()), int(counts.argmin())
    high, low = (words.figure(wins[seat], SHARE) for seat in (most, least))
    games = words.count(point.games, "game")
    if not counts.any():
        yield f"no seat wins alone in any of {games} between equal players."
    elif _uneven(counts):
        yield (
            f"the seats are not even. Among equal players, {_side_wins(sides[most])} {high} of "
            f"games{words.likely(wins[most], SHARE)} and {_side_wins(sides[least])} {low}."
        )
    else:
        yield (
            f"no seat is clearly better. Equal players win {low} to {high} of {games}, "
            "a gap that luck alone could make."
        )
    for outcome in result.outcomes[len(contest.sides(result.outcomes)) :]:
        if (point.of(outcome.metric).low or 0) > UNDECIDED:
            state = words.state(point.of(outcome.metric), result.metric(outcome.metric))
            yield f"between equal players, {state}."


def _side_wins(side: tuple[int, ...]) -> str:
    seats = listed((str(seat + 1) for seat in side), "and")
    return f"seats {seats} win" if side[1:] else f"seat {seats} wins"


def _order(result: Fairness, worth: Worth) -> Order:
    """Unless the levels are meant to fall, the ends for the scenario's own players say the way."""
    own = next(each for each in result.worth if each.params == worth.params).wins
    falling = result.falling or (own[-1].mean or 0) < (own[0].mean or 0)
    return Order(level_names(result), worth, falling)


def _levels(result: Fairness, index: int) -> tuple[list[str], list[str]]:
    """The sentences that lead, and those that follow the first table."""
    own, *others = worth_at(result, result.seats[index])
    names, key, order = level_names(result), words.lower(result.key_title), _order(result, own)
    shares = [win.mean or 0 for win in own.wins]
    best, worst = shares.index(max(shares)), shares.index(min(shares))
    if not order.matters:
        span = " to ".join(dict.fromkeys(words.figure(own.wins[n], SHARE) for n in (worst, best)))
        said = [f"{key} makes no clear difference in these games: a player wins {span} at any."]
        if reach := max(pair.margin + abs(pair.mean or 0) for pair in own.pairs or own.steps):
            most = f": a level could be worth up to {100 * reach:.0f} points" if reach < 1 else ""
            said.append(f"there are {levels.UNSURE}{most}.")
        return said, []
    most, least, even = (percent(shares[n]) for n in (best, worst, result.regular))
    at = "at" if ordered(result) else "with"
    figures = f"a player wins {most} of games {at} {names[best]} and {least} {at} {names[worst]}"
    figures += "." if result.regular in (best, worst) else f", where {even} is an even share."
    if not ordered(result):
        return [f"{key} matters. {words.upper(figures)}", _champion(result, index)], []
    way = f"a {'lower' if result.levels[best] < result.levels[worst] else 'higher'} {key} helps"
    rest = list(order.sentences())
    # A ladder that is out of order has no one way that helps.
    if order.reversed(sure=True):
        first = [f"{key} matters. {words.upper(figures)}", rest.pop(0)]
    else:
        first = [f"{way}. {words.upper(figures)}"]
    for other in sorted(others, key=lambda worth: skill_level(worth.skill)):
        if wrong := _order(result, other).reversed(sure=True):
            rest.append(f"{words.against(result, [other.skill])}, {'; '.join(wrong)}.")
    return [*first, *order.alike()], rest


def styles_at(result: Fairness, point: PointResult) -> list[Worth]:
    return [worth for worth in result.worth_by_style if worth.params == point.params]


def _in_style(worth: Worth) -> str:
    return f"in the {words.style(worth.style or '')} style"


def _styles(result: Fairness, point: PointResult) -> Iterator[str]:
    """Whether each level's worth holds across them."""
    if not (styles := styles_at(result, point)):
        return
    names, moved, widest = level_names(result), [], 0.0
    comparisons = math.comb(len(styles), 2) * (len(names) - 1)
    for n in (n for n in range(len(names)) if n != result.regular):
        least, *_, most = sorted(styles, key=lambda worth: worth.wins[n].mean or 0)
        low, high = least.wins[n], most.wins[n]
        widest = max(widest, (high.mean or 0) - (low.mean or 0))
        if levels.beats(high, low, comparisons):
            ends = (f"{words.figure(w.wins[n], SHARE)} {_in_style(w)}" for w in (least, most))
            moved.append(f"{names[n]} wins from {' to '.join(ends)}")
    size = f"{words.number(widest, SHARE, 0.01)} points"
    if moved:
        yield f"a level's worth depends on how the table plays: {'; '.join(moved)}."
    elif widest <= HOLDS and max(win.margin for worth in styles for win in worth.wins) <= HOLDS:
        yield f"each level's worth holds across the {len(styles)} styles of play, to within {size}."
    else:
        yield (
            f"a level's worth moves by up to {size} between the {len(styles)} styles of play, "
            f"but there are {levels.UNSURE} that style is the cause."
        )
    known = _order(result, worth_at(result, point)[0]).reversed(sure=True)
    for worth in styles if ordered(result) and not known else ():
        if wrong := _order(result, worth).reversed(sure=True):
            yield f"with everyone {_in_style(worth)}, {'; '.join(wrong)}."


def _champion(result: Fairness, index: int) -> str:
    """A level beats another if one player at it wins more than an even share among those."""
    matrix, names = matrix_at(result, index), level_names(result)
    places = range(len(names))
    pairs = math.comb(len(names), 2)
    beats = [{b for b in places if levels.beats(matrix[a][b], matrix[b][b], pairs)} for a in places]
    leaders = [a for a in places if not any(a in beats[b] for b in places)]
    rest = set(places) - set(leaders)
    if leaders and rest and all(rest <= beats[leader] for leader in leaders):
        said = listed((names[leader] for leader in leaders), "and")
        verdict = "come out level, and beat" if leaders[1:] else "beats"
        return f"{said} {verdict} each of the others."
    return "none clearly beats all the others."


def _seat_table(result: Fairness) -> Grid:
    endings = [o.metric for o in result.outcomes if any(p.of(o.metric).mean for p in result.seats)]
    wins = contest.wins(result.outcomes)
    turns = [name for name in ("turns",) if name in result.seats[0].metrics]
    names = list(dict.fromkeys([*wins, *endings, *turns, *result.show]))
    labels = [
        f"Seat {wins.index(n) + 1} wins" if n in wins else result.metric(n).label for n in names
    ]
    rows = [
        [*setting_cells(result.axes, p.params), *(cell(p.of(n), result.metric(n)) for n in names)]
        for p in result.seats
    ]
    headings = [*(axis.title for axis in result.axes), *labels]
    if not result.axes:
        headings, rows = (
            ["", "Result"],
            [[Cell(a), b] for a, b in zip(labels, rows[0], strict=True)],
        )
    return Grid(headings, len(result.axes) or 1, rows, title="Equal players")


def _worth_table(result: Fairness) -> Grid:
    """What each level does, beside what it is worth to the scenario's own players."""
    rows, names, regular = [], level_names(result, 40), result.regular
    for point in result.seats:
        own = worth_at(result, point)[0]
        does = {repr(m.level): m.does for m in result.meanings if m.params in ({}, point.params)}
        for n, (level, win) in enumerate(zip(result.levels, own.wins, strict=True)):
            sure = n != regular and _order(result, own).settled(*sorted((n, regular)))
            way = (1 if (win.mean or 0) > (own.wins[regular].mean or 0) else -1) if sure else 0
            said = [Cell(words.upper(does.get(repr(level), "")))] if result.meanings else []
            cells = [Cell(names[n], levels.WAYS[way]), *said, cell(win, SHARE)]
            rows.append([*setting_cells(result.axes, point.params), *cells])
    headings = [*(axis.title for axis in result.axes), result.key_title]
    headings += ["A player at it", "Wins"] if result.meanings else ["Wins"]
    note = f"One player at that level, among equals at {names[regular]}, over every seat."
    return Grid(headings, len(headings) - 1, rows, (), "What each level is worth", note)


def _skill_table(result: Fairness) -> Iterator[Grid]:
    if len(result.worth) == len(result.seats):
        return
    columns = [worth_at(result, point) for point in result.seats]
    skills = list(dict.fromkeys(worth.skill for worth in result.worth))
    rows = [
        [
            *setting_cells(result.axes, own[0].params),
            Cell(name),
            *(
                next((cell(w.wins[n], SHARE) for w in own if w.skill == skill), Cell(words.MISSING))
                for skill in skills
            ),
        ]
        for own in columns
        for n, name in enumerate(level_names(result, 40))
    ]
    headings = [*(axis.title for axis in result.axes), result.key_title]
    headings += [f"Wins, all {words.skill(skill)}" for skill in skills]
    regular = level_names(result)[result.regular]
    note = f"The share won by one player at that level, among others at {regular}."
    yield Grid(headings, len(result.axes) + 1, rows, (), "Each level's worth by skill", note)


def _style_table(result: Fairness) -> Iterator[Grid]:
    if not (styles := list(dict.fromkeys(worth.style or "" for worth in result.worth_by_style))):
        return
    rows = [
        [
            *setting_cells(result.axes, point.params),
            Cell(name),
            *(cell(w.wins[n], SHARE) for w in own),
        ]
        for point in result.seats
        if (own := styles_at(result, point))
        for n, name in enumerate(level_names(result, 40))
    ]
    labels = [words.upper(words.style(style)) for style in styles]
    headings = [*(axis.title for axis in result.axes), result.key_title, *labels]
    about = (f"{a}: {words.lower(result.styles[b])}" for a, b in zip(labels, styles, strict=True))
    note = (
        f"Every player has that style. Styles are our guesses at how people play. {' '.join(about)}"
    )
    yield Grid(headings, len(result.axes) + 1, rows, (), "Each level's worth by style", note)


def _matrix_table(result: Fairness) -> Grid:
    names = level_names(result, 40)
    rows = [
        [*setting_cells(result.axes, point.params), Cell(name), *(cell(win, SHARE) for win in row)]
        for index, point in enumerate(result.seats)
        for name, row in zip(names, matrix_at(result, index), strict=True)
    ]
    headings = [*(axis.title for axis in result.axes), "One player at"]
    headings += [f"Others at {name}" for name in names]
    return Grid(headings, len(result.axes) + 1, rows, title="Level against level")


REPORT = Report(answer)
