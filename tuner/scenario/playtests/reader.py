"""Reading a log, from its file to its games."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice
from pathlib import Path
from typing import NoReturn

import numpy as np

from tuner.core.errors import InputError, KeyPath, Mistake, Place
from tuner.scenario.played import holds_played_games
from tuner.scenario.playtests import account, dates, files, plays, titles
from tuner.scenario.playtests.games import Entry, Games, Unusable, lowest_wins
from tuner.scenario.playtests.headings import Heading, Headings
from tuner.scenario.playtests.log import Log
from tuner.scenario.playtests.measures import Measures
from tuner.scenario.playtests.on_screen import log_of_played
from tuner.scenario.playtests.plays import Play
from tuner.scenario.playtests.seating import names_in
from tuner.scenario.playtests.sheet import MARKS, quoted
from tuner.scenario.playtests.writing import as_csv
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.spreadsheets import HEADER_WITHIN, letters
from tuner.scenario.vary import axes

MAX_GAMES = 5000
MOST_MISTAKES = 20


def read_log(paths: Path | Sequence[Path], scenario: Scenario, by_name: bool = False) -> Log:
    """Read a file, or BoardGameGeek's pages. `by_name` is for a study of each player."""
    first, *others = [paths] if isinstance(paths, Path) else paths
    if holds_played_games(first):
        if by_name:
            message = "games played at the screen name no players. This needs a log of who won."
            raise InputError(Mistake(message, place=Place(str(first))))
        return log_of_played(first, scenario)
    contents, most = files.contents([first, *others]), MAX_GAMES + HEADER_WITHIN + 1
    # A log may have a row for each player, and other games, so only its games can tell how many
    # rows are too many. It is read in growing lengths, and refused at the first that has too many.
    while (reader := _Reader(contents, str(first), scenario, most)).has_more:
        reader.chosen()
        most *= 3
    return reader.read(by_name)


class _Reader:
    def __init__(
        self, contents: Mapping[str, bytes], shown: str, scenario: Scenario, most: int
    ) -> None:
        self._scenario, self._measures = scenario, Measures(scenario)
        self._sheet = sheet = files.sheet_of(contents, shown, scenario, most)
        self.has_more, vocabulary = sheet.has_more, Headings(self._measures)
        ends = [c for c, h in vocabulary.of(sheet.header).items() if h.kind in ("winner", "last")]
        winners = {n for row in sheet.body() for c in ends for n in names_in(sheet.cell(row, c))}
        self._headings = vocabulary.of(sheet.header, winners)
        self._assumed = plays.settle(sheet, self._headings, scenario)

    def _paths(self) -> dict[Heading, KeyPath]:
        """Find the paths of the columns that are settings. No two columns may be for one thing."""
        sheet, scenario, paths, seen = self._sheet, self._scenario, {}, dict[str, int]()
        for column, heading in self._headings.items():
            cell, name = sheet.cell(sheet.top, column), heading.what or heading.kind
            if heading.kind == "setting":
                place = sheet.place(cell.row, column)
                paths[heading] = axes.variable_path(name, place, scenario.document, scenario.game)
                if paths[heading][2:] == ("skill",) and name.startswith("players"):
                    sheet.refuse("skill is what `calibrate` finds. Rename this column.", cell)
            elif heading.who is not None:
                own = self._measures.names
                exact = heading.exact and heading.who in own
                name += f"_{own.index(str(heading.who)) + 1 if exact else heading.who}"
            if seen.setdefault(name, column) != column and heading.kind != "play":
                sheet.refuse(f"column {letters(seen[name])} is `{name}` too. Keep one.", cell)
        return paths

    def chosen(self) -> list[tuple[Play, list[int]]]:
        """Return the games of the scenario's title, each with its rows."""
        sheet, found = self._sheet, plays.gathered(self._sheet, self._headings)
        # A title may be written once, over several games.
        title, each, spellings = "", [], dict[str, str]()
        for play, _ in found:
            if cell := play.given(Heading("title")):
                title = spellings.setdefault(titles.bare(cell.text), cell.text)
            each.append(title)
        if counts := Counter(filter(None, each)):
            if self.has_more and len(titles.matching(counts, self._scenario)) != 1:
                return []
            try:
                chosen = titles.chosen(counts, self._scenario)
            except ValueError as error:
                sheet.refuse(str(error))
            self._assumed.append(f"The game is the log's {quoted(chosen)}.")
            if others := len(found) - counts[chosen]:
                sheet.left_out.append((f"{others:,} play{'s' * (others > 1)}", "as another game"))
            found = [pair for pair, title in zip(found, each, strict=True) if title == chosen]
        # Dates may be filled in ahead of the games.
        filled = [c for c, h in self._headings.items() if h.kind not in ("date", "title", "play")]
        played = (p for p, _ in found if any(sheet.cell(p.row, c).text for c in filled))
        if past := next(islice(played, MAX_GAMES, None), None):
            self._refuse_more(past)
        return found

    def _refuse_more(self, play: Play) -> NoReturn:
        message = f"a log holds at most {MAX_GAMES:,} games of one title. Keep the latest."
        raise InputError(Mistake(message, place=self._sheet.place(play.row)))

    def _days(self, found: list[Play]) -> Sequence[date | None]:
        texts = [cell.text if (cell := play.given(Heading("date"))) else "" for play in found]
        days, guesses = dates.days_of(texts)
        self._assumed += guesses
        if days is None and not plays.by_player(self._headings):
            self._headings = {c: h for c, h in self._headings.items() if h.kind != "date"}
        return days or [None] * len(found)

    def _times(self, play: Play) -> int:
        """Return how often the play counts. Raises Unusable."""
        sheet, marks = self._sheet, {h.kind: c for h, c in play.cells.items() if not c.empty}
        if play.row in sheet.unusable:
            raise Unusable(sheet.unusable[play.row])
        for kind, cell in marks.items():
            if kind in MARKS and sheet.number(cell, is_rate=True):
                raise Unusable(MARKS[kind])
        times = sheet.number(marks["quantity"]) if "quantity" in marks else 1
        if times < 0 or times % 1:
            sheet.refuse("expected how many times it was played.", marks["quantity"])
        if not times:
            raise Unusable("with a quantity of 0")
        return int(times)

    def _entries(self, paths: dict[Heading, KeyPath]) -> tuple[list[Entry], Games]:
        sheet, chosen = self._sheet, self.chosen()
        found = [play for play, _ in chosen]
        for play, rows in chosen:
            plays.fill(play, rows, sheet, self._headings)
        days = self._days(found)
        games = Games(self._scenario, self._measures, sheet, self._headings, paths, found)
        read, mistakes, reasons = list[tuple[Play, date | None, Entry]](), list[Mistake](), []
        for (play, rows), day in zip(chosen, days, strict=True):
            try:
                times = self._times(play)
                if not games.has_results(play):
                    raise Unusable("with no result")
                for row in () if play.given(Heading("title")) else rows:
                    plays.check_is_a_game(sheet, row)
                entry = games.read(play, play.row in sheet.lowest_wins)
            except Unusable as reason:
                sheet.left_out.append((sheet.where(play.row), str(reason)))
                reasons.append(str(reason))
            except InputError as error:
                if len(mistakes := [*mistakes, *error.mistakes]) >= MOST_MISTAKES:
                    break
            else:
                if len(read) + times > MAX_GAMES:
                    self._refuse_more(play)
                read += [(play, day, entry)] * times
        if mistakes:
            raise InputError(*mistakes)
        if not read:
            why = "".join(f" Left out, {r}: {n:,}." for r, n in Counter(reasons).items())
            sheet.refuse(f"expected 1 to {MAX_GAMES:,} games under the headings, got 0.{why}")
        if reversed_scores := lowest_wins([entry.game for *_, entry in read]):
            read = [(play, day, games.read(play, lowest_wins=True)) for play, day, _ in read]
        if reversed_scores or any(play.row in sheet.lowest_wins for play, *_ in read):
            self._assumed.append("The lowest score wins, so the scores count only as places.")
        return [replace(e, game=replace(e.game, day=day)) for _, day, e in read], games

    def _metrics(self, entries: list[Entry], exact: bool) -> tuple[list[str], list[str]]:
        """List the metrics that some game has, and those whose column is empty."""
        measures, found = self._measures, {name for e in entries for name in e.game.metrics}
        names = []
        for heading in self._headings.values():
            seat = dict(zip(measures.names, range(1, 10), strict=False)).get(str(heading.who))
            if heading.kind == "metric" or (heading.kind == "player" and exact):
                names.append(heading.what + f"_{seat or heading.who}" * bool(heading.who))
        empty = [name for name in names if name not in found]
        if not exact:
            seats = range(1, measures.counts[-1] + 1)
            names = [f"{kind}_{seat}" for kind in measures.of_seats for seat in seats]
            names += [name for name in measures.metrics if name not in names]
        return [name for name in names if name in found], empty

    def read(self, by_name: bool) -> Log:
        sheet, measures, paths = self._sheet, self._measures, self._paths()
        entries, reader = self._entries(paths)
        games, (names, empty) = [e.game for e in entries], self._metrics(entries, reader.exact)
        by_seat = not reader.exact and bool(measures.seats)
        tables = {tuple(player.name for player in game.players) for game in games}
        people = measures.names if not by_seat else tables.pop() if len(tables) == 1 else ()
        unknown = account.unknown_headings(sheet, self._headings)
        taken, unused = account.columns(sheet, self._headings, reader.blanks)
        used = [
            p for p in paths.values() if reader.exact or any(p in dict(e.settings) for e in entries)
        ]
        of_the_game = [name for name in names if not (by_seat and measures.of_a_seat(name))]
        # Names may be listed as they finished, which would make the first seat look the best.
        any_seats = by_name and not account.in_own_order(games, measures)
        return Log(
            games=games,
            glossary=[measures.metric(name, people) for name in names],
            values=np.array([[game.metrics.get(name, np.nan) for name in names] for game in games]),
            ignored=[*unknown, *empty],
            warnings=[*account.near_misses(unknown, self._scenario), *account.alike_names(games)],
            layout=account.layout(sheet, self._headings),
            taken=taken,
            left_out=[*unused, *sheet.left_out],
            assumed=[
                *self._assumed,
                *account.blanks(sheet, self._headings, reader.blanks, measures),
                *(account.seating(games, measures, by_name) if by_seat else ()),
            ],
            any_seats=any_seats,
            text=as_csv(entries, of_the_game, used, by_seat),
        )
