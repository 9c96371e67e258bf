"""Each kind of result, in words and tables."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tuner.reporting import (
    bots,
    calibrate,
    cards,
    each_player,
    explain,
    fairness,
    findings,
    handicaps,
    levels,
    matchups,
    players,
    season,
    sweep,
    tabulate,
    tournament,
    tuning,
    words,
)
from tuner.reporting.slices import distinct, shown, split
from tuner.reporting.tabulate import Answer, Cell, Grid
from tuner.results.calibrate import Calibrated
from tuner.results.cards import Cards
from tuner.results.contests import Fairness, Seasons
from tuner.results.explain import Explained
from tuner.results.handicaps import EachPlayer, Handicaps
from tuner.results.ranking import settings_matter
from tuner.results.tournament import Tournament
from tuner.results.types import Measured, PointResult, Replayed, Stored, Tuned


def _measured(result: Measured) -> Answer:
    swept, (chosen, who) = result.command == "sweep", split(result)
    held_out = result.held_out if isinstance(result, Tuned) else []
    others, table = tabulate.others(result) if swept else [], tabulate.main_table(result)
    best: PointResult | None = result.top
    where = words.settings(chosen, result.top.params) if swept else ""
    if swept and result.best:
        best, where = result.best, where + ", over all these players" * bool(who)
        table = replace(table, note=f"{table.note} {sweep.fresh_games(result)}".strip())
    elif result.command == "compare" or who or (swept and chosen and not settings_matter(result)):
        best = None  # No one point's figures stand for the rest.
    figures = [
        (metric.label, words.figure(best.of(name), metric), words.span(best.of(name), metric))
        for name in (distinct(best, shown(result))[:4] if best else ())
        if best and (metric := result.metric(name))
    ]
    if isinstance(result, Tuned) and result.by_style:
        figures = tuning.cards(result)
    if result.matchups:
        figures = []  # The average of all matchups is always even.
    return Answer(
        tabulate.played(result),
        findings.sentences(result),
        [*matchups.grids(result), table, *players.table(result, held_out)],
        tabulate.by_point(result, others) if others else None,
        tuple(figures),
        where,
        len(result.matchups) + (not result.matchups or result.command == "compare"),
    )


def _replayed(result: Replayed) -> Answer:
    rows = [
        [Cell(metric.label), Cell(_one_value(value, metric.unit))]
        for name, value in result.metrics.items()
        if (metric := result.metric(name))
    ]
    played = f"game {result.game_number:,} {words.against(result, result.skills)}".strip()
    return Answer(played, [findings.replay(result)], [Grid(["", "This game"], 1, rows)])


def _one_value(value: float | None, unit: str) -> str:
    if value is None:
        return words.MISSING
    return words.value(bool(value)) if unit == "rate" else f"{value:g}"


_ANSWERS: dict[type[Stored], Callable[[Any], Answer]] = {
    Measured: _measured,
    Tuned: _measured,
    Replayed: _replayed,
    Fairness: fairness.answer,
    Tournament: tournament.answer,
    Cards: cards.answer,
    Seasons: season.answer,
    Explained: explain.answer,
    Calibrated: calibrate.answer,
    EachPlayer: each_player.answer,
    Handicaps: handicaps.answer,
}


def answer(result: Stored) -> Answer:
    found = _ANSWERS[type(result)](result)
    # An answer with a lead says there what its levels do.
    if isinstance(result, Measured) and result.meanings and not found.lead:
        tables, shown_too = [*found.tables], found.in_terminal
        tables.insert(shown_too, levels.table(result))
        found = replace(found, tables=tables, in_terminal=shown_too + 1)
    if result.bots is None:
        return found
    return replace(found, sentences=[*found.sentences, *bots.sentences(result.bots)])


def terms(result: Stored, said: Answer) -> list[str]:
    """What the sentences' special words mean, for a reader who meets them here first."""
    text = " ".join(said.sentences).casefold()
    found = [
        f"“{metric.label}”: {words.lower(metric.meaning)}"
        for metric in result.glossary
        if metric.is_a_term
        and any(name.casefold() in text for name in (metric.label, metric.phrase))
    ]
    if "likely" in text:
        found.append("“Likely” ranges hold the true figure about 19 times in 20.")
    if re.search(r"[+−][\d.]+ points|\d points of", text):
        found.append("Points are percentage points: from 30% to 34% is 4 points.")
    return found
