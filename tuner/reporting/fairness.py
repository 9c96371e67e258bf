"""What a fairness run found, in sentences and tables."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from tuner.core import contest
from tuner.core.errors import listed
from tuner.core.setting_types import skill_level
from tuner.core.stats import Estimate, Z, z_for
from tuner.reporting import findings, words
from tuner.reporting.slices import live_axes
from tuner.reporting.tabulate import Answer, Cell, Grid, cell, setting_cells
from tuner.reporting.words import SHARE
from tuner.results.contests import Fairness, Worth
from tuner.results.types import AxisInfo, PointResult

MOST_TOLD = 6
"""Points of a sweep that get sentences and panels. The tables have them all."""
UNDECIDED, SLIGHT = 0.1, 0.25


def seat_wins(result: Fairness, point: PointResult) -> list[Estimate]:
    return [point.metrics[win] for win in contest.wins(result.outcomes) if win in point.metrics]


def level_names(result: Any, most: int = 28) -> list[str]:
    return words.labels(AxisInfo(name="", title="", values=result.levels), most)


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
    levels = [
        (point, list(_levels(result, index))) for index, point in enumerate(told) if result.worth
    ]
    said = [
        words.where(axes, point.params, sentence)
        for point, own in levels
        for sentence in (own[:3] if axes else own)
    ]
    said += [words.where(axes, p.params, s) for p in told for s in _seats(result, p)]
    if len(result.seats) > len(told):
        said.append(f"The tables have all {len(result.seats):,} points of the sweep.")
    if result.unlike:
        keys = listed((f"`{key}`" for key in result.unlike), "and")
        said.append(f"To make the players equal, every seat has the default {keys}.")
    said += findings.expectations(result, result.seats)
    tables = [_worth_table(result), _matrix_table(result)] if result.worth else []
    games = words.count(result.points[0].games, "game")
    played = f"{games} from each seat at each level" if result.worth else games
    if len({tuple(point.skills[:1]) for point in result.seats}) == 1 and result.key != "skill":
        played += f", {words.against(result, result.seats[0].skills)}".rstrip(", ")
    return Answer(played, said, [*tables, _seat_table(result)])


def _seats(result: Fairness, point: PointResult) -> Iterator[str]:
    from scipy.special import chdtrc

    wins = seat_wins(result, point)
    counts = np.array([win.mean or 0 for win in wins]) * point.games
    most, least = int(counts.argmax()), int(counts.argmin())
    high, low = (words.figure(wins[seat], SHARE) for seat in (most, least))
    games = words.count(point.games, "game")
    if not counts.any():
        yield f"no seat wins alone in any of {games} between equal players."
    elif chdtrc(len(wins) - 1, ((counts - counts.mean()) ** 2).sum() / counts.mean()) < 0.05:
        yield (
            f"the seats are not even. Among equal players, seat {most + 1} wins {high} of games"
            f"{words.likely(wins[most], SHARE)} and seat {least + 1} wins {low}."
        )
    else:
        yield (
            f"no seat is clearly better. Equal players win {low} to {high} of {games}, "
            "a gap that luck alone could make."
        )
    for outcome in result.outcomes[len(contest.wins(result.outcomes)) :]:
        if (point.of(outcome.metric).low or 0) > UNDECIDED:
            state = words.state(point.of(outcome.metric), result.metric(outcome.metric))
            yield f"between equal players, {state}."


def _levels(result: Fairness, index: int) -> Iterator[str]:
    own, *others = worth_at(result, result.seats[index])
    names, key = level_names(result), words.lower(result.key_title)
    shares = [win.mean or 0 for win in own.wins]
    best, worst = shares.index(max(shares)), shares.index(min(shares))
    among = f"among others at {names[result.regular]}"
    if not any(step.excludes_zero for step in own.steps) and not _apart(own):
        span = " to ".join(dict.fromkeys(words.figure(own.wins[n], SHARE) for n in (worst, best)))
        yield f"{key} makes no clear difference in these games: {among}, one player wins {span}."
        return
    ends = [n for n in dict.fromkeys((best, worst)) if n != result.regular]
    figures = [f"{words.figure(own.wins[n], SHARE)} at {names[n]}" for n in ends]
    figures[0] = figures[0].replace(" at ", f" of games with {key} at ", 1)
    even = words.figure(own.wins[result.regular], SHARE)
    yield f"{among}, one player wins {listed(figures, 'and')}. An even share is {even}."
    if not ordered(result):
        yield _champion(result, index)
        return
    yield from _order(result, own)
    for other in sorted(others, key=lambda worth: skill_level(worth.skill)):
        if wrong := _out_of_order(result, other):
            yield f"{words.against(result, [other.skill])}, {listed(wrong, 'and')}."


def _beats(one: Estimate, other: Estimate, levels: int) -> bool:
    """Allowing for every pair of levels being looked at."""
    noise = math.hypot(one.margin, other.margin) * z_for(math.comb(levels, 2)) / Z
    return (one.mean or 0) - (other.mean or 0) > noise


def _apart(worth: Worth) -> bool:
    return any(_beats(one, other, len(worth.wins)) for one in worth.wins for other in worth.wins)


def _direction(result: Fairness, worth: Worth) -> float:
    """1 if later levels should win more, and -1 if less."""
    if result.falling:
        return -1
    return math.copysign(1, (worth.wins[-1].mean or 0) - (worth.wins[0].mean or 0))


def _out_of_order(result: Fairness, worth: Worth) -> list[str]:
    """Neighbours are judged on the same luck. Levels further apart, by their own intervals."""
    names, way, wins = level_names(result), _direction(result, worth), worth.wins
    pairs = [
        (n, n + 1) for n, s in enumerate(worth.steps) if s.excludes_zero and way * (s.mean or 0) < 0
    ]
    for a, b in combinations(range(len(wins)), 2):
        better, worse = (a, b) if way < 0 else (b, a)
        covered = any(a <= first and last <= b for first, last in pairs)
        if not covered and _beats(wins[worse], wins[better], len(wins)):
            pairs.append((a, b))
    return [
        f"{names[b]} wins {'more' if way < 0 else 'less'} than {names[a]} "
        f"({words.figure(wins[b], SHARE)} against {words.figure(wins[a], SHARE)})"
        for a, b in pairs
    ]


def _order(result: Fairness, worth: Worth) -> Iterator[str]:
    names, wrong = level_names(result), _out_of_order(result, worth)
    alike = [
        f"{names[n]} and {names[n + 1]}" for n, s in enumerate(worth.steps) if not s.excludes_zero
    ]
    if wrong:
        yield f"the levels are out of order: {listed(wrong, 'and')}."
    elif not alike:
        way = "less" if _direction(result, worth) < 0 else "more"
        but = _slight(result, worth)
        yield f"the levels are in order: each wins {way} than the one before{but}."
    if alike:
        opening = "" if wrong else "no level is clearly out of order, but "
        yield f"{opening}these games show no difference between {', or between '.join(alike)}."


def _slight(result: Fairness, worth: Worth) -> str:
    """A step can be beyond doubt and still too small to feel."""
    names, sizes = level_names(result), [abs(step.mean or 0) for step in worth.steps]
    least = sizes.index(min(sizes))
    if sizes[least] > SLIGHT * np.mean(sizes):
        return ""
    size = words.number(sizes[least], SHARE, worth.steps[least].margin)
    return f", but {names[least]} and {names[least + 1]} differ by only {size} points"


def _champion(result: Fairness, index: int) -> str:
    """A level beats another if one player at it wins more than an even share among those."""
    matrix, names = matrix_at(result, index), level_names(result)
    places = range(len(names))
    beats = [{b for b in places if _beats(matrix[a][b], matrix[b][b], len(names))} for a in places]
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
    by_skill = len(result.worth) > len(result.seats)
    columns = [worth_at(result, point) for point in result.seats]
    skills = list(dict.fromkeys(worth.skill for worth in result.worth)) if by_skill else []
    rows = [
        [
            *setting_cells(result.axes, own[0].params),
            Cell(name),
            *(
                next((cell(w.wins[n], SHARE) for w in own if w.skill == skill), Cell(words.MISSING))
                for skill in skills or [own[0].skill]
            ),
        ]
        for own in columns
        for n, name in enumerate(level_names(result, 40))
    ]
    headings = [*(axis.title for axis in result.axes), result.key_title]
    headings += [f"Wins, all {words.skill(skill)}" for skill in skills] or ["Wins"]
    regular = level_names(result)[result.regular]
    note = f"The share won by one player at that level, among others at {regular}."
    return Grid(headings, len(result.axes) + 1, rows, (), "What each level is worth", note)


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
