"""What each heading of a log stands for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from tuner.scenario.playtests.measures import Measures

Kind = Literal[
    "metric", "setting", "player", "winner", "last", "first", "players",
    "title", "play", "date", "quantity", "incomplete", "nowinstats",
]  # fmt: skip

_SETTING = re.compile(r"players|(rules|players|knobs)\..+")
_OF_THE_GAME: dict[Kind, str] = {
    "winner": "winner winners winner(s) won_by who_won first_place 1st 1st_place",
    "last": "last loser last_place came_last who_came_last who_lost",
    "players": "who_played played_by player_names names",
    "title": "game_name game_title title board_game boardgame game",
    "play": "play play_id play_# play_number game_# game_no game_number match match_id session",
    "first": "start_player starting_player first_player who_started went_first",
    "date": "date day play_date date_played played_on game_date when timestamp",
    "quantity": "quantity",
    "incomplete": "incomplete unfinished",
    "nowinstats": "nowinstats no_win_stats",
}
_METRICS = {"turns": "rounds rounds_played number_of_rounds number_of_turns", "draw": "tie"}
_COUNTS = ("player_count", "number_of_players", "#_players", "no.of_players", "num_players")
_OF_A_PLAYER = {
    "name": "name player player_name",
    "username": "username",
    "seat": "seat startposition start_position starting_position turn_order seat_order order",
    "score": "score points pts vp vps final_score total_score",
    "rank": "rank place placing placement finish position",
    "win": "win wins won winner result",
    "last": "last comes_last came_last",
}
_NOBODY = re.compile(
    r"(total|winn(ing|er)|los(ing|er)|high(est)?|low(est)?|best|worst|final|top|average|avg|mean"
    r"|max|min|first|second|third|last|team|game|play|file|.*\..*|date|day|week|month|year|time"
    r"|length|duration|minute|hour|note|comment|round|no|id|number|board|course|rating|fun|margin)"
    r"('?s)?"
)
"""Words that stand where a name might, as in "Winning score"."""
OF_THE_RECORD = ("date", "quantity", "incomplete", "nowinstats")
"""Kinds that say when a game was played and whether it counts, and nothing of how it went."""
_GUEST = re.compile(r"(a_)?(guest|anonymous|anon|unknown|visitor)(_player)?(_?[#(]?\d+\)?)?")
_NUMBERED = re.compile(r"(?:player|seat|p)_?([1-9])")


@dataclass(frozen=True)
class Heading:
    kind: Kind
    what: str = ""
    """The metric, the setting's path, or what it says of a player: `score`, `handicap`."""
    who: int | str | None = None
    """A player's number or name. None is the player of the row."""
    exact: bool = False
    """It is a setting's path, or a metric's own name or label."""


def folded(heading: str) -> str:
    text = unicodedata.normalize("NFKC", heading).strip().casefold().replace("\u2019", "'")
    return re.sub(r"[\s_-]+", "_", re.sub(r"\s*\.\s*", ".", text))


def is_a_guest(name: str) -> bool:
    """Tell whether the name is for nobody in particular, as "Guest 2" and "Anonymous player"
    are."""
    return bool(_GUEST.fullmatch(folded(name)))


def seat_number(name: str) -> int | None:
    """Read the number in "Seat 2", "Player 2", "P2" or "2"."""
    found = _NUMBERED.fullmatch(folded(name)) or re.fullmatch(r"([1-9])", name)
    return int(found[1]) if found else None


class Headings:
    def __init__(self, measures: Measures) -> None:
        self._measures = measures
        metrics = measures.metrics.values()
        self._labels = {folded(m.label): m.name for m in metrics}
        self._metrics = {m.name.replace("_", ""): m.name for m in metrics} | self._labels
        self._metrics |= {m.name: m.name for m in metrics}
        self._fields = {w: field for field, words in _OF_A_PLAYER.items() for w in words.split()}
        self._fields |= {key: key for key in (*measures.of_seats, *measures.seat_keys)}

    def of(self, row: Sequence[str], winners: Collection[str] = ()) -> dict[int, Heading]:
        """Read each column's heading. It may name anyone in the scenario, or among the
        `winners`."""
        found = {c: h for c, cell in enumerate(row) if (h := self._exact(folded(cell)))}
        people = {folded(name) for name in (*self._measures.names, *winners) if name}
        rest = {c: cell for c, cell in enumerate(row) if cell and c not in found}
        loose = {c: h for c, cell in rest.items() if (h := self._loose(cell, people))}
        loose |= self._beside_names(rest, loose)
        by_row = Heading("player", "name") in loose.values()
        strangers = Counter(h.what for h in loose.values() if isinstance(h.who, str))
        for column, heading in loose.items():
            if heading.kind in ("winner", "last") and by_row:
                heading = Heading("player", "win" if heading.kind == "winner" else "last")
            if heading.kind == "player" and heading.who is None and not by_row:
                if heading.what != "win":
                    continue
                heading = Heading("winner")
            # One "Bonus score" is no player's, but "Ann score" beside "Bob score" is.
            alone = isinstance(heading.who, str) and strangers[heading.what] < 2
            known = folded(str(heading.who)) in people
            taken = [(h.kind, h.what, h.who) for h in found.values()]
            if (known or not alone) and (heading.kind, heading.what, heading.who) not in taken:
                found[column] = heading
        return dict(sorted(found.items()))

    def _beside_names(self, cells: dict[int, str], found: dict[int, Heading]) -> dict[int, Heading]:
        """Find a guest who never won, in a run of columns that are headed by names alone."""
        run = {column: h for column, h in found.items() if h.who == cells[column]}
        for column in (*cells, *reversed(cells)):
            beside, name = run.get(column - 1) or run.get(column + 1), cells[column]
            if (
                beside
                and column not in found
                and name.isalpha()
                and not _NOBODY.fullmatch(folded(name))
            ):
                run[column] = Heading("player", beside.what, name)
        return run

    def _exact(self, name: str) -> Heading | None:
        if (metric := self._metrics.get(name)) is None:
            return Heading("setting", name, exact=True) if _SETTING.fullmatch(name) else None
        if (of := self._measures.of_a_seat(metric)) is None:
            return Heading("metric", metric, exact=True)
        named = self._labels.get(name) == metric and self._measures.names[of[1] - 1]
        return Heading("player", of[0], named or of[1], exact=True)

    def _loose(self, cell: str, people: set[str]) -> Heading | None:
        name, measures = folded(cell).rstrip("?:"), self._measures
        for metric, words in _METRICS.items():
            if name in words.split() and metric in measures.metrics:
                return Heading("metric", metric)
        for kind, words in _OF_THE_GAME.items():
            if name in words.split() and (measures.seats or kind == "title"):
                return Heading(kind)
        if not measures.seats:
            return None
        if name in _COUNTS:
            return Heading("setting", "players")
        if name in self._fields:
            return Heading("player", self._fields[name])
        if number := _NUMBERED.fullmatch(name):
            return Heading("player", "name", int(number[1]))
        if name in people:
            by_rank = "rank" in measures.of_seats and "score" not in measures.of_seats
            return Heading("player", "rank" if by_rank else "score", cell.strip())
        return self._of_someone(cell.strip().rstrip("?:"), people)

    def _of_someone(self, cell: str, people: set[str]) -> Heading | None:
        """Read a heading such as "Red handicap", "Score (Ann)", "score3" or "player 1 score"."""
        gaps = list(re.finditer(r"[\s_:(-]+|(?<=[a-z]{3})(?=\d$)", cell))
        halves = [(cell[: gap.start()], cell[gap.end() :].rstrip(")")) for gap in gaps]
        for who, what in (*halves, *(pair[::-1] for pair in halves)):
            who = re.sub(r"['\u2019]s$", "", who)
            if (field := self._fields.get(folded(what))) is None:
                continue
            if folded(who) not in people and (number := seat_number(who)):
                return Heading("player", field, number)
            # "Player 1 color" and "Location name" say nothing of anyone's play.
            likely = field not in ("name", "username") and not _NOBODY.fullmatch(folded(who))
            if who and field != "name" and (folded(who) in people or likely):
                return Heading("player", field, who)
        return None
