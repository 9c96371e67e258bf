"""What a tournament found, in sentences and tables."""

from collections.abc import Iterator
from itertools import pairwise

from tuner.commands.tournament.result import Tournament
from tuner.core.errors import listed
from tuner.reporting import matchups, words
from tuner.reporting.report import Report
from tuner.reporting.tabulate import Answer, Cell, Grid, cell
from tuner.reporting.words import SHARE

OFTEN = 0.1


def answer(result: Tournament) -> Answer:
    table = result.matchups[0]
    played = f"{words.count(table.games, 'game')} for each pairing"
    played += f", {words.against(result, result.points[0].skills)}".rstrip(", ")
    tables = [_standings(result), matchups.grid(table)]
    return Answer(played, list(_sentences(result)), tables, in_terminal=2)


def circle(beats: list[set[int]], order: list[int]) -> list[int]:
    """The shortest chain of wins that leads back to its start. Empty if there is none."""
    chains = [[entrant] for entrant in order]
    reached = {(entrant, entrant) for entrant in order}
    for chain in chains:
        if chain[0] in beats[chain[-1]]:
            return chain
        following = [n for n in order if n in beats[chain[-1]] and (chain[0], n) not in reached]
        reached.update((chain[0], n) for n in following)
        chains += ([*chain, n] for n in following)
    return []


def _sentences(result: Tournament) -> Iterator[str]:
    table = result.matchups[0]
    names, beats, order = matchups.names(table), matchups.beaten(table), matchups.ranking(table)
    rivals = len(names) - 1
    ring = circle(beats, order)
    links = [f"{names[a]} beats {names[b]}" for a, b in pairwise([*ring, *ring[:1]])]
    champion = next((n for n in order if len(beats[n]) == rivals), None)
    first = order[0] if champion is None else champion
    share = next(each.share for each in result.standings if each.name == table.entrants[first])
    takes = f"{words.figure(share, SHARE)} of the wins{words.likely(share, SHARE)}"
    if not any(beats):
        yield "No entrant clearly beats any other in these games."
    elif champion is not None and rivals == 1:
        yield f"The winner is {names[first]}, with {takes}."
    elif champion is not None:
        yield f"One entrant dominates: {names[first]} beats each of the others, and takes {takes}."
        if ring:
            yield f"Below it, there is a circle: {listed(links, 'and')}."
    else:
        if ring:
            yield f"No entrant dominates. There is a circle: {listed(links, 'and')}."
        loses = [names[n] for n in order if first in beats[n]]
        level = [names[n] for n in order if n != first and n not in beats[first]]
        but = f"loses to {listed(loses, 'and')}" if loses else ""
        but = but or f"does not clearly beat {listed(level, 'or')}"
        if result.standings[0].share.above(result.standings[-1].share) or not ring:
            most = f"The most wins go to {names[first]}, which takes {takes}"
            yield f"{most}, but head to head it {but}."
    if rivals > 1 or not any(beats):
        yield f"In the worst matchup, {matchups.worst(table)}."
    for last in (n for n in order if rivals > 1 and sum(n in own for own in beats) == rivals):
        yield f"Every other entrant beats {names[last]}."
    yield from _other_skills(result, first)
    if (result.undecided.low or 0) > OFTEN:
        yield (
            f"Nobody wins outright in {words.figure(result.undecided, SHARE)} of games. Each of "
            f"those is shared by whoever is level at the top.{result.advice}"
        )
    if result.unlike:
        keys = listed((f"`{key}`" for key in result.unlike), "and")
        yield f"To make the players equal, every seat has the default {keys}."
    for key in result.other_keys if table.key in ("bot", "style", "skill") else ():
        yield f"To set each {key} against the others instead, add `{key}` to the command."


def _other_skills(result: Tournament, first: int) -> Iterator[str]:
    table, *others = result.matchups
    names, upsets = matchups.names(table), []
    usual = matchups.beaten(table)
    for other in others:
        better = [n for n, own in enumerate(matchups.beaten(other)) if first in own - usual[n]]
        if better:
            rivals = listed((names[n] for n in better), "and")
            upsets.append(
                f"{words.against(result, [other.name])}, {names[first]} loses to {rivals}"
            )
    if upsets:
        yield f"It depends on who plays: {'; '.join(upsets)}."
    elif others and any(usual):
        skills = words.against(result, [other.name for other in others])
        games = words.count(others[0].games, "game")
        yield f"{words.upper(skills)}, {names[first]} shows no new weakness in {games} a pairing."


def _standings(result: Tournament) -> Grid:
    table = result.matchups[0]
    names, beats, rows = matchups.names(table), matchups.beaten(table), []
    for each in result.standings:
        own = table.entrants.index(each.name)
        record = len(beats[own]), sum(own in other for other in beats)
        rows.append([Cell(names[own]), cell(each.share, SHARE), *(Cell(str(n)) for n in record)])
    headings = [words.upper(table.key), "Share of wins", "Clearly beats", "Clearly loses to"]
    return Grid(headings, 1, rows, title="Standings")


REPORT = Report(answer)
