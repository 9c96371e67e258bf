"""A game that is a class: its settings, its metrics and its batches."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace
from typing import Any

from tuner.adapters.match import InterpretedMatch, fork, seed_of, stream
from tuner.adapters.python import returns
from tuner.adapters.python.function import TRIAL_GAMES, changed
from tuner.adapters.python.position import ClassPosition
from tuner.adapters.python.program import Program
from tuner.adapters.python.referee import Referee
from tuner.adapters.python.shape import SEARCH, shape_of
from tuner.adapters.python.signature import settings_of
from tuner.adapters.python.state import MAX_MOVES, State, kind_of, takes_rng
from tuner.adapters.python.watchdog import Watch, tried, watched
from tuner.core import contest
from tuner.core.errors import InputError, Mistake, suggest
from tuner.core.game import Columns, Played, Player, Position, Seat, Story
from tuner.core.setting_types import Settings


@dataclass(frozen=True)
class Trial:
    """What one quick game showed."""

    metrics: dict[str, Any]
    ending: list[float]
    kinds: list[str]
    timed_out: bool
    dealt: bool


class Dealer(Random):
    """Dice that note being used as a pack of cards would be."""

    dealt = False

    def shuffle(self, *arguments: Any, **keywords: Any) -> None:
        self.dealt = True
        super().shuffle(*arguments, **keywords)

    def sample(self, *arguments: Any, **keywords: Any) -> Any:
        self.dealt = True
        return super().sample(*arguments, **keywords)


class DecisionMatch(InterpretedMatch):
    def __init__(
        self,
        program: Program,
        rules: Settings,
        seats: Sequence[Seat],
        players: Sequence[Player],
        knobs: Mapping[str, float],
    ) -> None:
        self._program, self._rules = program, rules.model_dump()
        self.names = contest.seat_names(seats)
        if clashes := list(contest.name_clashes(self.names)):
            raise InputError(*clashes)
        self._seats = [
            seat.model_dump(exclude={"name", "skill"}) | {"bot": player.bot or SEARCH}
            for seat, player in zip(seats, players, strict=True)
        ]
        self.bots = [index for index, seat in enumerate(self._seats) if seat["bot"] == SEARCH]
        self._skills = [each.skill * (index in self.bots) for index, each in enumerate(players)]
        self._changed, self._usual_seat = changed(rules), type(seats[0])().model_dump()
        self.fingerprint = repr((program, self._rules, self._seats, self._skills)).encode()
        self._common, self.outcomes = contest.by_score(self.names)
        self._own: list[str] | None = None
        self._try_out()

    def _try_out(self) -> None:
        """A few quick games show its own metrics, and what kinds of move there are."""
        quick = copy.copy(self)
        quick._skills = [0.0] * len(self._seats)
        games = tried(self._program, quick._trial, TRIAL_GAMES)
        try:
            own = returns.metrics_of([game.metrics for game in games])
        except ValueError as error:
            raise self._program.refusal(str(error)) from None
        taken = [metric.name for metric in self._common]
        if clash := next((m.name for m in own.values() if m.name in taken), None):
            raise self._program.refusal(f"every game has the metric `{clash}`. Rename your own.")
        self._own, self.metrics = list(own), [*self._common, *own.values()]
        shuffles = any(game.dealt for game in games)
        self.lacks_reshuffle = shuffles and not hasattr(self._program.load(), "reshuffle")
        """It deals at random, and does not say what each seat cannot see."""
        self.warnings = list(self._warnings(games))
        self._endless = all(game.timed_out for game in games)

    def _trial(self, game: int) -> Trial:
        kinds: set[str] = set()

        def note(state: State, seat: int, move: Any, turn: int) -> None:
            if state.game.whose_turn() is not None:
                kinds.update(map(kind_of, state.game.legal_moves()))

        with self.watching(1, game) as watch:
            dice = Dealer(seed_of(1, game))
            state = self._set_up(dice)
            dice.dealt |= dice.getstate() != stream(1, game, 0).getstate()
            note(state, 0, None, 0)
            self.referee(state, 1, game).run(watch, after_move=note)
            ending = [state.moves, *state.scores()]
            metrics = dict(self._own_metrics(state))
        return Trial(metrics, ending, sorted(kinds), state.timed_out, dice.dealt)

    def _warnings(self, games: list[Trial]) -> Iterator[Mistake]:
        kinds = sorted({kind for game in games for kind in game.kinds})
        for index, seat in enumerate(self._seats):
            for kind in (kind for kind in seat["barred"] if kind not in kinds):
                message = (
                    f"no `{kind}` move came up in {TRIAL_GAMES} games. {suggest(kind, kinds[:20])}"
                )
                yield Mistake(message, ("players", index, "barred"))
        if self.lacks_reshuffle and self.bots:
            yield Mistake(
                "this game deals at random and has no `reshuffle`, so the bots see all of it, "
                "any hands and decks too. If nothing is hidden, add one that does nothing.",
                ("game",),
            )

    @property
    def _settings(self) -> dict[str, Any]:
        seats = [
            {"skill": skill} | {k: v for k, v in seat.items() if v != self._usual_seat[k]}
            for seat, skill in zip(self._seats, self._skills, strict=True)
        ]
        return {**self._changed, "players": seats}

    def _set_up(self, dice: Random) -> State:
        shape, rules = shape_of(self._program), self._program.load()
        seats = [SimpleNamespace(**shape.own_keys.arguments(seat)) for seat in self._seats]
        ours = {"rng": dice, "players": len(seats), "seats": seats}
        arguments = settings_of(self._program).arguments(self._rules)
        started = rules(**{name: ours[name] for name in shape.given}, **arguments)
        barred, most = (
            [seat["barred"] for seat in self._seats],
            getattr(rules, "max_moves", MAX_MOVES),
        )
        return State(started, dice, barred, most, takes_rng(rules.play, 1))

    def referee(self, state: State, seed: int, game: int, first: int = 0, turn: int = 0) -> Referee:
        """`first` is the stream of the dice. Each seat's bot takes one of those after it."""
        named = shape_of(self._program).bots
        bots = [named.get(seat["bot"]) for seat in self._seats]
        whims = [stream(seed, game, first + 1 + seat) for seat in range(len(bots))]
        return Referee(state, bots, self._skills, whims, turn)

    @contextmanager
    def watching(self, seed: int, game: int) -> Iterator[Watch]:
        with watched(self._program, seed, self._settings) as watch:
            watch.game = game
            yield watch

    def _own_metrics(self, state: State) -> dict[str, Any]:
        if not hasattr(state.game, "metrics"):
            return {}
        return returns.checked(state.game.metrics(), self._own)

    def row(self, referee: Referee) -> list[float | None]:
        state = referee.state
        own = self._own_metrics(state)
        common = contest.verdict(state.scores(), referee.turn, state.timed_out)
        return [*common, *(own[key] for key in self._own or ())]

    def play(self, seed: int, games: range) -> Played:
        rows = []
        with self.watching(seed, 0) as watch:
            for watch.game in games:
                referee = self.referee(self._set_up(stream(seed, watch.game, 0)), seed, watch.game)
                referee.run(watch)
                rows.append(self.row(referee))
        return Played(self.columns(rows), {})

    def play_on(self, seed: int, game: int, turn: int, endings: range) -> Columns:
        rows = []
        with self.watching(seed, game) as watch:
            paused = self.referee(self._set_up(stream(seed, game, 0)), seed, game)
            paused.run(watch, last_turn=turn)
            for first in (fork(turn, ending) for ending in endings):
                state = paused.state.copy(stream(seed, game, first))
                referee = self.referee(state, seed, game, first, paused.turn)
                referee.run(watch)
                rows.append(self.row(referee))
        return self.columns(rows)

    def start(self, seed: int, game: int) -> Position:
        with self.watching(seed, game):
            referee = self.referee(self._set_up(stream(seed, game, 0)), seed, game)
            return ClassPosition(self, referee, seed, game)

    def faults(self, story: Story) -> list[str]:
        if not (self._endless and story.metrics["timeout"]):
            return []
        return ["it never ends: every game runs out of moves before `whose_turn` gives None"]
