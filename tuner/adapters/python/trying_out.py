"""Trying a class game out before any study: its teams, its secrets, and its faults."""

import contextlib
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from tuner.adapters.match import stream
from tuner.adapters.python import features, returns, secrets, teams, trials
from tuner.adapters.python.dealt_cards import Places, places_in
from tuner.adapters.python.function import TRIAL_GAMES
from tuner.adapters.python.referee import RANDOM, ClassBot, Referee, bot_rngs
from tuner.adapters.python.setup import Setup
from tuner.adapters.python.state import State, kind_of
from tuner.adapters.python.watchdog import NeverEnds, Watch, tried, watched
from tuner.core.errors import GameFault, Mistake, suggest
from tuner.core.patterns import fits
from tuner.core.scoring import Scoring, sides_in, varies

COPIED_GAMES, DECLARED_GAMES, KEPT = 3, 8, 200


@dataclass(frozen=True)
class Trial:
    """What one quick game showed."""

    metrics: dict[str, Any]
    moves: int
    scores: list[float]
    timed_out: bool
    most_moves: int
    """At any one decision."""
    bars: list[str]
    """If any seat has a bar: the moves that came up, in words, and their kinds."""
    won: bool


class TryOut:
    """A few quick games, in which the designer's bots play as they do, and ours at random."""

    def __init__(self, setup: Setup, bots: Sequence[ClassBot], settings: dict[str, Any]) -> None:
        """Play the trial games. `settings` are for the command that shows a faulty game again."""
        self._program, self._settings = setup.program, settings
        self.setup, self._bots = setup, bots
        declared = tried(self._program, self._declarations, DECLARED_GAMES)
        self._public, said, has_teams = declared[0]
        if len({each[1] for each in declared}) > 1:
            raise self._program.refusal(teams.CHANGING)
        self.setup = replace(setup, scoring=said or setup.scoring)
        self.games = self._play(self.setup, bots)
        self.teams_are_inferred = said is None
        if said is None:
            self.setup = replace(setup, scoring=self._inferred_scoring(bots))
        if str(getattr(self._program.load(), "aim", "")).casefold() in ("score", "scores"):
            self.setup = replace(self.setup, scoring=replace(self.setup.scoring, for_score=True))
        endings = [(game.scores, game.won) for game in self.games if not game.timed_out]
        if not has_teams and teams.are_rivals(endings):
            raise self._program.refusal(teams.RIVALS)

    @contextlib.contextmanager
    def _watching(self, game: int) -> Iterator[Watch]:
        with watched(self._program, 1, self._settings) as watch:
            watch.game = game
            yield watch

    def _declarations(self, game: int) -> tuple[list[str], Scoring | None, bool]:
        with self._watching(game):
            started = self.setup.deal(stream(1, game, 0)).game
            scoring = teams.declared(started, len(self.setup.seats))
            return secrets.public_in(started), scoring, hasattr(started, "teams")

    def _play(
        self, setup: Setup, bots: Sequence[ClassBot], games: int = TRIAL_GAMES
    ) -> list[Trial]:
        return tried(self._program, partial(self._trial, setup, bots), games)

    def _trial(
        self, setup: Setup, bots: Sequence[ClassBot], game: int, imagining: bool = False
    ) -> Trial:
        bars, counts = set[str](), {0}
        barring = any(seat["barred"] for seat in setup.seats)

        def note(state: State, *_: Any) -> None:
            if (seat := state.to_move()) is None:
                return
            moves = state.offered(seat)
            counts.add(len(moves))
            if barring:
                bars.update(map(kind_of, moves), (state.said(move).casefold() for move in moves))
            # Before moves 1, 2, 4, 8 and so on, which reach each phase of a long game cheaply.
            if imagining and (state.moves + 1).bit_count() == 1:
                trials.imagine(state, seat)

        with self._watching(game) as watch:
            state = setup.deal(stream(1, game, 0))
            note(state)
            referee = Referee(state, bots, [0.0] * len(bots), bot_rngs(1, game, 0, len(bots)))
            referee.run(watch, after_move=note, copies=imagining)
            scores, won = state.result()
            ending = state.moves, scores, state.timed_out
            metrics = dict(returns.of_a_class(state.game))
            return Trial(metrics, *ending, max(counts), sorted(bars), won)

    def _inferred_scoring(self, bots: Sequence[ClassBot]) -> Scoring:
        at_random = [RANDOM] * len(bots)
        scores = [game.scores for game in self.games]
        if (
            self.endless
            or len(bots) == 1
            or (len(sides_in(scores)) == len(bots) and varies(scores))
        ):
            return self.setup.scoring
        # Named bots may tie by playing alike. And a tie that never varies shows nothing, so more
        # games are tried, and then the default rules.
        tries = [(self.setup, TRIAL_GAMES)] if bots != at_random else []
        tries += [(self.setup, 10 * TRIAL_GAMES), (self.setup.as_written(), TRIAL_GAMES)]
        for setup, games in tries if bots != at_random or not varies(scores) else ():
            with contextlib.suppress(GameFault):
                if varies(found := [game.scores for game in self._play(setup, at_random, games)]):
                    return Scoring(sides_in(found))
        return Scoring(sides_in(scores), draw_advice="" if varies(scores) else teams.ALWAYS_LEVEL)

    @property
    def endless(self) -> bool:
        return all(game.timed_out for game in self.games)

    @property
    def has_choices(self) -> bool:
        return any(game.most_moves > 1 for game in self.games)

    @cached_property
    def shared_state(self) -> str:
        """Return a complaint, unless a game goes the same way while copies of it are played."""

        def ending(game: int, imagining: bool) -> str:
            try:
                return repr(self._trial(self.setup, self._bots, game, imagining))
            except NeverEnds:
                raise
            except GameFault:
                return "a fault"

        for game in range(1, COPIED_GAMES + 1):
            if ending(game, False) != ending(game, True):
                with self._watching(game):
                    shared = trials.shared_state(self.setup.deal(stream(1, game, 0)))
                return f"bots try moves on a copy of the game, but that changes {shared}."
        return ""

    def idle_bars(self) -> Iterator[Mistake]:
        seen = sorted({bar for game in self.games for bar in game.bars})
        for index, seat in enumerate(self.setup.seats):
            for bar in (bar for bar in seat["barred"] if not any(fits(bar, n) for n in seen)):
                hint = suggest(bar, seen)
                hint = hint if hint.startswith("Did") else suggest(bar, seen[:20])
                message = f"no `{bar}` move came up in {TRIAL_GAMES} games. {hint}"
                yield Mistake(message, ("players", index, "barred"))

    def _set_ups(self) -> list[State]:
        found = []
        for game in range(1, TRIAL_GAMES + 1):
            with contextlib.suppress(Exception):  # The run will meet that fault, and name it.
                found.append(self.setup.deal(stream(1, game, 0)))
        return found

    def _secrets(self) -> Iterator[secrets.Secrets]:
        deals: list[secrets.Deal] = []
        answers: list[secrets.Part] = []
        for game in (1, 2):
            with contextlib.suppress(Exception):  # The run will meet that fault, and name it.
                deals += trials.deals(self.setup, game)
                answers += trials.kept_answers(self.setup, game)
        return secrets.find(
            self._set_ups(), deals, answers, trials.in_play(self.setup, TRIAL_GAMES)
        )

    def _counted_in_secret(self) -> str:
        """Name a pile whose number of cards, which everybody sees, is a secret answer."""
        for game in (1, 2):
            with contextlib.suppress(Exception):  # The run will meet that fault, and name it.
                parts = [*trials.kept_answers(self.setup, game, len)]
                other = {*trials.kept_answers(self.setup, game)} if parts else set()
                for name in (part.shown for part in parts if part not in other):
                    if not name.startswith((*self._public,)):
                        return name
        return ""

    @cached_property
    def exposed(self) -> str:
        """Return a complaint, if any attribute holds luck and is neither hidden nor `public`."""
        with self._watching(1):
            if counted := self._counted_in_secret():
                return secrets.COUNTED.format(counted, counted.partition("[")[0])
            for found in self._secrets():
                if not (names := found.exposed(self._public, self.setup.scoring.sides)):
                    return ""
        return secrets.refusal(names, self._public, hasattr(self._program.load(), "reshuffle"))

    @cached_property
    def _all_secrets(self) -> secrets.Secrets:
        with self._watching(1):
            *_, found = self._secrets()
        return found

    @cached_property
    def places(self) -> Places:
        return places_in(self._all_secrets)

    def what_bots_see(self, names: Sequence[str]) -> list[str]:
        with self._watching(1):
            held = features.attributes(self._set_ups()[0].game)
        everything = [name for name, part in held.items() if not features.is_machinery(part)]
        return self._all_secrets.described(names, everything)


_recent: OrderedDict[object, TryOut] = OrderedDict()


def try_out(setup: Setup, bots: Sequence[ClassBot], settings: dict[str, Any]) -> TryOut:
    """Try a game out, once for all the seeds, lengths and skills with which a study builds it."""
    key = setup.program, setup.fingerprint, tuple(bots)
    with setup.program.running():
        if key not in _recent:
            _recent[key] = TryOut(setup, bots, settings)
            _ = _recent[key].shared_state
    while len(_recent) > KEPT:
        _recent.popitem(last=False)
    return _recent[key]
