"""A game that is a class: its metrics, and its batches."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from tuner.adapters.match import fork, stream
from tuner.adapters.python import returns, teams
from tuner.adapters.python.bots.search import BOT as SEARCH
from tuner.adapters.python.dealt_cards import Deals
from tuner.adapters.python.environment import Environment
from tuner.adapters.python.function import TRIAL_GAMES, changed, typos
from tuner.adapters.python.named_bot import NamedBot
from tuner.adapters.python.position import ClassPosition
from tuner.adapters.python.program import Program, is_in_turns
from tuner.adapters.python.referee import Referee, at_skill_zero, bot_rngs
from tuner.adapters.python.seating import ClassSeating
from tuner.adapters.python.set_order import cost_of
from tuner.adapters.python.setup import Setup
from tuner.adapters.python.shape import shape_of
from tuner.adapters.python.signature import settings_of
from tuner.adapters.python.state import State
from tuner.adapters.python.table import Table
from tuner.adapters.python.trying_out import Trial, try_out
from tuner.adapters.python.watchdog import Broke, Watch, repeatable, watched
from tuner.adapters.selection import in_words
from tuner.core import contest
from tuner.core.errors import InputError, Mistake
from tuner.core.game import Columns, Match, Played, Player, Position, Story
from tuner.core.match_features import (
    DealsCards,
    Dealt,
    Decision,
    HasCardSheets,
    HasInvariants,
    HasSecrets,
    HasTurns,
    KeepsScore,
)
from tuner.core.scoring import Scoring
from tuner.core.setting_types import Settings
from tuner.core.training import unskilled

SAME = {"turns", "won"}
"""Metrics of ours that a game may also give itself."""


class DecisionMatch(
    ClassSeating, HasTurns, KeepsScore, HasCardSheets, HasSecrets, HasInvariants, DealsCards
):
    """A match of a designer's class."""

    def __init__(
        self,
        program: Program,
        rules: Settings,
        seats: Sequence[Any],
        players: Sequence[Player],
        knobs: Mapping[str, float],
    ) -> None:
        self._program, self._changed = program, changed(rules)
        self.names = contest.seat_names(seats)
        if clashes := list(contest.name_clashes(self.names)):
            raise InputError(*clashes)
        own_keys = [seat.model_dump(exclude={"name", "skill", "bot"}) for seat in seats]
        self._usual_seat = type(seats[0])().model_dump()
        alone = Scoring(contest.apart(len(seats)))
        self._setup = Setup(program, rules.model_dump(), own_keys, alone)
        self.named_bots = [bot for bot in shape_of(program).bots if isinstance(bot, NamedBot)]
        self.cost, bots = cost_of(program.source), [at_skill_zero(each.bot) for each in players]
        self.players = [replace(each, skill=0.0) for each in players]
        self._tried = try_out(self._setup, bots, self._settings)
        self._setup, self.rules_played = self._tried.setup, self._setup.fingerprint
        self.scoring, self.outcomes = self._setup.scoring, self._setup.scoring.outcomes
        self._note_metrics(self._tried.games)
        self._cast(players)
        if (shared := self._tried.shared_state) and self._skilled:
            raise program.refusal(shared)
        if self.skilled_seats and self._tried.exposed:
            raise program.refusal(self._tried.exposed)
        if self.skilled_seats and issubclass(game := program.load(), Environment) and game.obstacle:
            message = f"this can be played only at `skill: random`, since {game.obstacle}."
            raise InputError(Mistake(message, ("skill",)))
        doubts = [Mistake(shared, ("game",))] if shared else []
        self.warnings = [*typos(rules), *doubts, *self._tried.idle_bars()]

    def _note_metrics(self, games: list[Trial]) -> None:
        try:
            own = returns.metrics_of([game.metrics for game in games])
        except ValueError as error:
            raise self._program.refusal(str(error)) from None
        self._common = self.scoring.metrics(self.names)
        ours = [metric.name for metric in self._common]
        if clash := next((m.name for m in own.values() if m.name in {*ours} - SAME), None):
            raise self._program.refusal(f"every game has the metric `{clash}`. Rename your own.")
        self._turns = next((key for key, metric in own.items() if metric.name == "turns"), None)
        """The game's own count of turns, which takes the place of ours."""
        self._own = list(own)
        self._added = [key for key, metric in own.items() if metric.name not in ours]
        self.metrics = [*self._common, *(own[key] for key in self._added)]
        self.counted = ["turns", *returns.never_negative(own, [game.metrics for game in games])]
        if all(score >= 0 for game in games for score in game.scores):
            self.counted += (f"score_{seat + 1}" for seat in range(len(self.players)))

    @property
    def lacks_reshuffle(self) -> bool:
        """Tell whether the game deals at random, and does not say what each seat cannot see."""
        return not hasattr(self._program.load(), "reshuffle") and bool(self._tried.exposed)

    def what_bots_see(self) -> list[str]:
        if issubclass(self._program.load(), Environment):
            return ["Each seat's bot sees its own observation."]
        return self._tried.what_bots_see(self.names) if self.skilled_seats else []

    def for_checking(self) -> Match:
        quick = unskilled(self)
        ours = len(self._common)
        quick.metrics = [*self._common, *returns.as_numbers(self.metrics[ours:])]
        if any(bot.learns or bot.picks for bot in self._skilled.values()):
            obstacle = in_words(self._learner.survey.obstacle)
            if obstacle:
                quick.warnings = [*self.warnings, Mistake(obstacle, ("game",))]
        # One searched move shows whether the search can copy the game, and reshuffle it.
        if self._skilled and not issubclass(self._program.load(), Environment):
            probe = self.reseated([Player(0.2, bot=SEARCH)] * len(self.players)).start(1, 1)
            _ = probe.seat is None or probe.bots_move()
        return quick

    @property
    def _settings(self) -> dict[str, Any]:
        seats = [
            {"skill": player.skill, "bot": player.bot.name}
            | {k: v for k, v in seat.items() if v != self._usual_seat[k]}
            for seat, player in zip(self._setup.seats, self.players, strict=True)
        ]
        return {**self._changed, "players": seats}

    @contextmanager
    def watching(self, seed: int, game: int) -> Iterator[Watch]:
        with watched(self._program, seed, self._settings) as watch:
            watch.game = game
            yield watch

    def row(self, referee: Referee) -> list[float | None]:
        state = referee.state
        own = returns.of_a_class(state.game, self._own)
        turns = referee.turn if self._turns is None else own[self._turns]
        scores, won = state.result()
        if self._tried.teams_are_inferred and (split := teams.is_split(self.scoring, scores)):
            raise Broke(split)
        common = self.scoring.verdict(scores, won, turns, state.timed_out)
        return [*common, *(own[key] for key in self._added)]

    def play(self, seed: int, games: range) -> Played:
        batch = partial(self._rows, self._referees(seed, games), seed, games)
        return Played(self.columns(repeatable(self._program, batch, games)), {})

    def _rows(
        self, refereed: Callable[[State, int], Referee], seed: int, games: range
    ) -> list[list[float | None]]:
        rows = []
        with self.watching(seed, 0) as watch:
            for watch.game in games:
                referee = refereed(self._setup.deal(stream(seed, watch.game, 0)), watch.game)
                referee.run(watch)
                rows.append(self.row(referee))
        return rows

    def play_on(self, seed: int, game: int, turn: int, endings: range) -> Columns:
        rows, refereed = [], self._referees(seed, _only(game))
        with self.watching(seed, game) as watch:
            paused = refereed(self._setup.deal(stream(seed, game, 0)), game)
            paused.run(watch, last_turn=turn)
            for first in (fork(turn, ending) for ending in endings):
                state = paused.state.copy(stream(seed, game, first))
                referee = paused.going_on(state, bot_rngs(seed, game, first, len(self.players)))
                referee.run(watch)
                rows.append(self.row(referee))
        return self.columns(rows)

    def decisions(self, seed: int, game: int) -> Iterator[Decision]:
        refereed, found = self._referees(seed, _only(game)), []
        with self.watching(seed, game) as watch:
            referee = refereed(state := self._setup.deal(stream(seed, game, 0)), game)
            everybody = range(len(self.players))
            seat, said = referee.run(watch, people=everybody), partial(state.said, names=self.names)
            while seat is not None:
                move = referee.choice(seat, watch, moves := state.legal_moves(seat))
                found.append(Decision(seat, [*map(said, moves)], said(move)))
                seat = referee.run(watch, given=[move], people=everybody)
        return iter(found)

    def dealt_cards(self) -> list[str]:
        if not (self._tried.places.decks and self._tried.places.hands):
            return []
        at_random = self.reseated([Player(0.0, bot=SEARCH)] * len(self.players))
        games = [at_random._followed(1, game)[0] for game in range(1, TRIAL_GAMES + 1)]
        deals = [deal for game in games for deal in game.found]
        # Cards that mostly go to a market are bought from there, and not dealt.
        if sum(deal.cards.total() for deal in deals) <= sum(game.elsewhere for game in games):
            return []
        return [card for card, _ in sum((n.deck for n in deals), Counter[str]()).most_common()]

    def deals(self, seed: int, game: int) -> tuple[list[Dealt], Columns]:
        deals, row = self._followed(seed, game)
        return deals.found, self.columns([row])

    def _followed(self, seed: int, game: int) -> tuple[Deals, list[float | None]]:
        refereed, places = self._referees(seed, _only(game)), self._tried.places
        with self.watching(seed, game) as watch:
            referee = refereed(state := self._setup.deal(stream(seed, game, 0)), game)
            deals = Deals(places, state)
            referee.run(watch, before_move=deals.note)
            deals.note(state)
            return deals, self.row(referee)

    def scores_by_turn(self, seed: int, game: int) -> list[list[float]]:
        refereed, found = self._referees(seed, _only(game)), []
        with self.watching(seed, game) as watch:
            referee = refereed(state := self._setup.deal(stream(seed, game, 0)), game)
            while True:
                with state.keeping_luck():
                    found.append(state.scores_so_far())
                if found[-1] is None or state.is_over:
                    return [] if None in found else [each for each in found if each]
                referee.run(watch, last_turn=referee.turn + 1)

    def start(self, seed: int, game: int) -> Position:
        refereed = self._referees(seed, _only(game))
        table = Table(self._setup, self.names, bool(self._tried.exposed), self.lacks_reshuffle)

        def deal() -> Referee:
            return refereed(self._setup.deal(stream(seed, game, 0)), game)

        with self.watching(seed, game):
            return ClassPosition(self, deal, table, seed, game)

    def card_sheets(self) -> dict[str, list[list[Any]]]:
        return settings_of(self._program).card_sheets(self._setup.rules)

    def faults(self, story: Story) -> list[str]:
        if not (self._tried.endless and story.metrics["timeout"]):
            return []
        end = "`over` is true" if is_in_turns(self._program.load()) else "`whose_turn` gives None"
        return [f"it never ends: every game runs out of moves before {end}"]


def _only(game: int) -> range:
    return range(game, game + 1)
