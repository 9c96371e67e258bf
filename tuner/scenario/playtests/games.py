"""One logged game from its cells: its settings, each player's result, and its metrics by seat."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from tuner.core.errors import KeyPath
from tuner.core.setting_types import read_decimal
from tuner.scenario.playtests.headings import OF_THE_RECORD, Heading, folded
from tuner.scenario.playtests.log import LoggedGame, LoggedPlayer
from tuner.scenario.playtests.measures import Measures
from tuner.scenario.playtests.plays import Play
from tuner.scenario.playtests.seating import DRAWS, Person, Seating
from tuner.scenario.playtests.sheet import BLANK, NO, Cell, Sheet
from tuner.scenario.playtests.tables import for_seats, seats_for, sides_at
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import Items, Node, from_python
from tuner.scenario.vary.axes import Change

Values = dict[str, float]
Teams = Sequence[tuple[int, ...]]


class Unusable(Exception):
    """A game that is left out. Its message follows "Left out,"."""


@dataclass(frozen=True)
class Entry:
    """A game, with what the log states of it, from which the rest was worked out."""

    game: LoggedGame
    settings: tuple[Change, ...]
    stated: list[Values]
    """For each seat."""
    keys: list[dict[str, Node]]


class Games:
    def __init__(
        self,
        scenario: Scenario,
        measures: Measures,
        sheet: Sheet,
        headings: dict[int, Heading],
        paths: dict[Heading, KeyPath],
        plays: list[Play],
    ) -> None:
        self._scenario, self._measures, self._sheet = scenario, measures, sheet
        self._headings, self._paths = headings, paths
        self.exact = all(h.exact or h.kind in OF_THE_RECORD for h in headings.values())
        """Every column is a metric or a setting, by its own name."""
        self._seating = Seating(sheet, headings.values(), measures, plays)
        self._ticked = self._only_ever_yes(plays)
        self.blanks: set[int] = set()
        """The columns in which an empty cell was taken for "no"."""
        self._seats = seats_for(scenario, measures.names)
        self._sides = cache(partial(sides_at, scenario))

    def _is_rate(self, heading: Heading) -> bool:
        known = self._measures.of_seats if heading.kind == "player" else self._measures.metrics
        if heading.kind == "player" and heading.what in ("win", "last"):
            return True
        is_metric = heading.kind in ("player", "metric") and heading.what in known
        return is_metric and known[heading.what].unit == "rate"

    def _only_ever_yes(self, plays: list[Play]) -> set[int]:
        """Find the columns that people tick, and otherwise leave empty."""
        cells = [cell for play in plays for cell in play.cells.values()]
        for play in plays:
            for fields in (*play.numbered.values(), *play.named.values()):
                cells += fields.values()
        noes = {c.column for c in cells if c.text.casefold() in NO or read_decimal(c.text) == 0}
        rates = {column for column, heading in self._headings.items() if self._is_rate(heading)}
        filled = {cell.column for cell in cells if not cell.empty}
        wins = {c for c in rates if self._headings[c].kind == "player" and rates & filled}
        return (rates & filled | wins) - noes

    def _value(self, cell: Cell) -> float:
        if cell.column in self._ticked and cell.text in BLANK:
            self.blanks.add(cell.column)
            return 0.0
        return self._sheet.number(cell, self._is_rate(self._headings[cell.column]))

    def has_results(self, play: Play) -> bool:
        seats = (*play.numbered.values(), *play.named.values())
        kinds = (*self._measures.of_seats, "win", "last", "score", "rank")
        cells = [cell for fields in seats for key, cell in fields.items() if key in kinds]
        cells += [c for h, c in play.cells.items() if h.kind in ("metric", "winner", "last")]
        # With one column to tick, a row with nothing but its date is a "no".
        alone = len(cells) == 1 and cells[0].column in self._ticked and cells[0].text in BLANK
        return alone or any(not cell.empty for cell in cells)

    def read(self, play: Play, lowest_wins: bool) -> Entry:
        sheet = self._sheet
        given = [(path, cell) for h, path in self._paths.items() if (cell := play.given(h))]
        settings = tuple((path, sheet.setting(cell)) for path, cell in given)
        metrics = {h.what: self._value(c) for h, c in play.cells.items() if h.kind == "metric"}
        people, seated = self._people(play, dict(settings).get(("players",)))
        sides = self._sides(len(people)) if self._measures.has_seats else ()
        if sides is None and not settings:
            raise Unusable(f"since the scenario has no room for {len(people)} players")
        stated = self._stated(play, people, metrics)
        stated = _as_ranks(stated) if lowest_wins else stated
        teams = [side for side in sides or () if side[1:]]
        if order := _by_teams(stated, teams):
            people, stated, seated = [people[n] for n in order], [stated[n] for n in order], False
        for team in teams:
            # Naming one of the partners will do.
            if any(stated[seat].get("win") for seat in team):
                stated = [own | {"win": 1.0} if n in team else own for n, own in enumerate(stated)]
        keys = [self._keys(person) for person in people]
        changes = settings
        if not self.exact and not isinstance(dict(settings).get(("players",)), Items):
            settings = tuple(change for change in settings if change[0] != ("players",))
            changes = (*self._table(play, people), *settings)
        changes += tuple(
            (("players", seat, key), node)
            for seat, own in enumerate(keys)
            for key, node in sorted(own.items())
        )
        players = tuple(self._players(people, stated, changes))
        metrics |= self._by_seat(stated, players, teams)
        known = {name: value for name, value in metrics.items() if not math.isnan(value)}
        game = LoggedGame(sheet.where(play.row), players, seated, changes, known)
        return Entry(game, settings, stated, keys)

    def _people(self, play: Play, players: Node | None) -> tuple[list[Person], bool]:
        counts = self._measures.counts
        if not self._measures.seats:
            return [], False
        if players is not None and self._measures.has_seats:
            table = for_seats(self._scenario, None).with_values([(("players",), players)])
            people, seated = self._seating.people(play, len(table.settings.players))
        else:
            people, seated = self._seating.people(play, None)
        if len(people) == 1 < self._measures.seats and players is None:
            raise Unusable("with only one player")
        if len(people) not in counts:
            span = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
            raise Unusable(f"since the game takes {span} players")
        return people, seated

    def _keys(self, person: Person) -> dict[str, Node]:
        keys = self._measures.seat_keys
        cells = {key: cell for key, cell in person.fields.items() if key in keys and not cell.empty}
        return {key: self._sheet.setting(cell) for key, cell in cells.items()}

    def _stated(self, play: Play, people: list[Person], metrics: Values) -> list[Values]:
        kinds = {*self._measures.of_seats, "win", "last", "score", "rank"}
        stated = [{k: self._value(c) for k, c in p.fields.items() if k in kinds} for p in people]
        for kind, heading in (("win", Heading("winner")), ("last", Heading("last"))):
            cells = [p.fields[kind] for p in people if kind in p.fields]
            unmarked = len(cells) == len(people) > 1 and all(cell.empty for cell in cells)
            if unmarked and not (kind == "win" and 1 in map(metrics.get, ("draw", "timeout"))):
                stated = [own | {kind: math.nan} for own in stated]
            if cell := play.given(heading):
                seats = self._seating.named_by(cell, people)
                for seat, own in enumerate(stated if seats or kind == "win" else ()):
                    if math.isnan(own.get(kind, math.nan)):
                        own[kind] = float(seat in seats)
                drawn = folded(cell.text) in DRAWS and kind == "win"
                metrics |= {"draw": 1.0} if drawn and "draw" in metrics else {}
        for person, own in zip(people, stated, strict=True):
            if own.get("win") == own.get("last") == 1 and not all(o.get("last") for o in stated):
                cell = play.given(Heading("last")) or person.fields["last"]
                self._sheet.refuse("one player cannot both win and come last.", cell)
        return [{k: v for k, v in own.items() if not math.isnan(v)} for own in stated]

    def _table(self, play: Play, people: list[Person]) -> list[Change]:
        if not self._measures.has_seats:
            return []
        seats = seats_for(self._scenario, [person.name for person in people])
        if seats == self._seats:
            return []
        return [(("players",), from_python(seats, self._sheet.place(play.row)))]

    def _players(
        self, people: list[Person], stated: list[Values], changes: tuple[Change, ...]
    ) -> list[LoggedPlayer]:
        won, last = _ends(stated, "score" in self._measures.of_seats)
        players = []
        for seat, (person, own) in enumerate(zip(people, stated, strict=True)):
            keys = {str(p[2]): v for p, v in changes if len(p) == 3 and p[:2] == ("players", seat)}
            name = str(keys.pop("name", "") or person.name or f"Seat {seat + 1}")
            score, rank = own.get("score"), own.get("rank")
            players.append(LoggedPlayer(name, keys, score, rank, won[seat], last[seat]))
        return players

    def _by_seat(
        self, stated: list[Values], players: Sequence[LoggedPlayer], teams: Teams
    ) -> Values:
        """Gather the values by seat. What follows from a metric already counted is not counted
        again."""
        kinds, values = self._measures.of_seats, [dict(own) for own in stated]
        counted = any(all(k in own for own in stated) for k in ("rank", "score") if k in kinds)
        winners = tuple(seat for seat, player in enumerate(players) if player.won)
        alone = len(winners) == 1 or winners in teams
        for own, player in zip(values, players, strict=True) if not self.exact else ():
            if player.won is not None and ("win" in own or not counted):
                own["win"] = float(player.won and alone)
            own.pop("last", None)
            if player.last is not None and not counted and (len(players) > 2 or "win" not in own):
                own["last"] = float(player.last)
        return {
            f"{kind}_{seat}": value
            for seat, own in enumerate(values, 1)
            for kind, value in own.items()
            if kind in kinds
        }


def _by_teams(stated: list[Values], teams: Teams) -> list[int] | None:
    """Find an order of the players that seats the winners as partners, if the log's does not."""
    winners = [seat for seat, own in enumerate(stated) if own.get("win")]
    fitting = [team for team in teams if len(team) == len(winners)]
    if not fitting or tuple(winners) in fitting:
        return None
    others = [seat for seat in range(len(stated)) if seat not in winners]
    return [(winners if seat in fitting[0] else others).pop(0) for seat in range(len(stated))]


def _as_ranks(stated: list[Values]) -> list[Values]:
    """Turn scores of which the lowest wins into places. The bots' scores run the other way."""
    scores = [own["score"] for own in stated if "score" in own]
    ranks = [{"rank": 1.0 + sum(other < score for other in scores)} for score in scores]
    if len(scores) < len(stated):
        ranks = [{}] * len(stated)
    return [
        rank | {kind: value for kind, value in own.items() if kind != "score"}
        for rank, own in zip(ranks, stated, strict=True)
    ]


def lowest_wins(games: Sequence[LoggedGame]) -> bool:
    """Tell whether the marked winners mostly have the lowest score, and hardly ever the highest."""
    lowest = highest = 0
    for game in games:
        scores = [player.score for player in game.players if player.score is not None]
        if len(scores) == len(game.players) and len(set(scores)) > 1:
            lowest += any(p.won and p.score == min(scores) for p in game.players)
            highest += any(p.won and p.score == max(scores) for p in game.players)
    return lowest > 1 + 4 * highest


def _ends(stated: list[Values], high_wins: bool) -> tuple[list[bool | None], list[bool | None]]:
    """Find who won and who came last: as the log states, or else by rank or score."""
    won, last = _marked(stated, "win"), _marked(stated, "last")
    for kind, worse in (("rank", 1), ("score", -1)):
        order = [worse * own[kind] for own in stated if kind in own]
        if kind == "rank" and 1 in order and None in won:
            won = [own.get("rank") == 1 for own in stated]
        if len(order) < max(len(stated), 2):
            continue
        best, worst = ([each == end for each in order] for end in (min(order), max(order)))
        if None in won and high_wins:
            won = list(best)
        # Scores that the winner does not lead say nothing of who came last.
        agrees = True in won and all(b for b, w in zip(best, won, strict=True) if w)
        if None in last and (kind == "rank" or agrees):
            last = list(worst)
    if len(stated) == 2 and None in last and won.count(True) == 1:
        last = [not each for each in won]
    return won, last


def _marked(stated: list[Values], kind: str) -> list[bool | None]:
    """Read who is marked. Once somebody is, the rest are not."""
    somebody = any(own.get(kind) for own in stated)
    return [bool(own.get(kind)) if somebody or kind in own else None for own in stated]
