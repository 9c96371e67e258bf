"""A game that is one function."""

import copy
import io
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from operator import itemgetter
from random import Random
from typing import Any

import numpy as np

from tuner.adapters.match import InterpretedMatch, seed_of
from tuner.adapters.python import returns
from tuner.adapters.python.mappings import near_misses
from tuner.adapters.python.program import Program
from tuner.adapters.python.set_order import cost_of
from tuner.adapters.python.signature import settings_of
from tuner.adapters.python.watchdog import repeatable, tried, watched
from tuner.core import contest
from tuner.core.errors import Mistake
from tuner.core.game import Columns, IllegalMove, Match, Played, Player, Position, Seat, Story
from tuner.core.match_features import HasCardSheets
from tuner.core.metrics import Outcome
from tuner.core.scoring import sides_in
from tuner.core.setting_types import Settings, printable
from tuner.core.views import Frame, View

TRIAL_GAMES = 20
MOST_LINES = 2000
_PLAIN = {int, float, bool, type(None)}


def changed(rules: Settings) -> dict[str, Any]:
    """Return the paths that differ from the defaults."""
    usual = type(rules)().model_dump()
    return {
        f"rules.{key}": value for key, value in rules.model_dump().items() if value != usual[key]
    }


def typos(rules: Settings) -> Iterator[Mistake]:
    return near_misses(type(rules)().model_dump(), rules.model_dump(), ("rules",))


class _Finished(Position):
    """A function asks nobody to decide, so its game is over as soon as it starts."""

    def __init__(self, story: Story) -> None:
        self._story = story

    @property
    def seat(self) -> None:
        return None

    def view(self, seat: int) -> View:
        return View(Frame(0, [], {}))

    def reshuffled(self, seat: int, seed: int) -> Position:
        return self

    def story(self) -> Story:
        return self._story

    def _moves(self) -> dict[str, Any]:
        return {}

    def _choose(self) -> Any:
        raise IllegalMove("The game is over.")

    def _apply(self, move: Any) -> None:
        raise IllegalMove("The game is over.")


class FunctionMatch(InterpretedMatch, HasCardSheets):
    bot_seats = ()

    def __init__(
        self,
        program: Program,
        rules: Settings,
        seats: Sequence[Seat],
        players: Sequence[Player],
        knobs: Mapping[str, float],
    ) -> None:
        self._program, self._rules, self._changed = program, rules.model_dump(), changed(rules)
        self.fingerprint = repr((program.digest, self._rules)).encode()
        self.warnings, self.cost = list(typos(rules)), cost_of(program.source)
        self._keys: list[str] | None = None
        games = tried(
            program, lambda game: self._returned(1, range(game, game + 1))[0], TRIAL_GAMES
        )
        try:
            found = returns.metrics_of(games)
        except ValueError as error:
            raise program.refusal(str(error)) from None
        self._keys, self.metrics = list(found), list(found.values())
        self._own, self.counted = list(self.metrics), returns.never_negative(found, games)
        self.outcomes = self._outcomes([g for g in games if g.keys() == found.keys()])
        self._ends = self.outcomes
        if self.outcomes and "draw" not in (metric.name for metric in self._own):
            self.metrics += contest.metrics([], "", "Nobody wins.", "")[:1]

    def _outcomes(self, games: list[dict[str, Any]]) -> list[Outcome]:
        """Find the endings. It is a contest if it names its seats' wins, and no game ends two
        ways."""
        rates = {metric.name for metric in self._own if metric.unit == "rate"}
        others = {metric.name for metric in self._own} - rates
        seats = next(n for n in range(9) if f"win_{n + 1}" not in rates)
        if seats < 2 or not games:
            return []
        columns = self._columns(games)
        teams = sides_in(np.array([columns[f"win_{n + 1}"] for n in range(seats)]).T.tolist())
        endings = contest.outcomes(teams if len(teams) > 1 else seats)
        found = [o for o in endings if o.metric in rates | ({"draw"} - others)]
        ways = sum(columns.get(outcome.metric, 0) for outcome in found)
        allowed = (1,) if "draw" in rates else (0, 1)
        return found if np.isin(ways, allowed).all() else []

    def _returned(self, seed: int, games: range, prints: io.StringIO | None = None) -> list[Any]:
        play, rng, first = self._program.load(), Random(0), seed_of(seed, 0)
        keywords, found = settings_of(self._program), []
        arguments = keywords.arguments(self._rules)
        # A game may change a list that it is given, and the next must not see that.
        fresh = any(isinstance(value, list | dict) for value in self._rules.values())
        with watched(self._program, seed, self._changed, prints) as watch:
            for watch.game in games:
                rng.seed(first + watch.game)
                returned = play(rng, **(keywords.arguments(self._rules) if fresh else arguments))
                found.append(returned.copy() if type(returned) is dict else returned)
            if not self._all_sound(found):
                for watch.game, returned in zip(games, found, strict=True):
                    returns.checked(returned, self._keys)
        return found

    def _all_sound(self, found: list[Any]) -> bool:
        """Check a whole batch at once, since checking each game would cost more than a short
        game."""
        if self._keys is None or set(map(type, found)) != {dict}:
            return False
        try:
            columns = [list(map(itemgetter(key), found)) for key in self._keys]
            plain = all(set(map(type, column)) <= _PLAIN for column in columns)
            finite = plain and not (np.abs(np.array(columns, np.float64)) > returns.LARGEST).any()
        except (KeyError, OverflowError):
            return False
        return finite and set(map(len, found)) == {len(self._keys)}

    def _columns(self, found: list[Any]) -> Columns:
        columns = {
            metric.name: np.array(list(map(itemgetter(key), found)), np.float64)
            for key, metric in zip(self._keys or (), self._own, strict=True)
        }
        if len(self.metrics) > len(columns):
            ways = [columns[o.metric] for o in self._ends if o.metric in columns]
            columns["draw"] = (np.sum(ways, 0) == 0).astype(np.float64)
        return columns

    def play(self, seed: int, games: range) -> Played:
        found = repeatable(self._program, partial(self._returned, seed, games), games)
        return Played(self._columns(found), {})

    def card_sheets(self) -> dict[str, list[list[Any]]]:
        return settings_of(self._program).card_sheets(self._rules)

    def for_checking(self) -> Match:
        """Drop what was guessed of rates and endings, which a study judges again from its own
        games."""
        plain = copy.copy(self)
        plain.metrics, plain.outcomes = returns.as_numbers(self.metrics), []
        return plain

    def start(self, seed: int, game: int) -> Position:
        """Play the whole game, whose story is whatever it prints."""
        prints = io.StringIO()
        columns = self._columns(self._returned(seed, range(game, game + 1), prints))
        lines = [printable(line) for line in prints.getvalue().splitlines()[:MOST_LINES]]
        frame = Frame(0, lines or ["The game printed nothing. What it prints is shown here."], {})
        metrics = {name: float(column[0]) for name, column in columns.items()}
        return _Finished(Story(metrics, [frame]))
