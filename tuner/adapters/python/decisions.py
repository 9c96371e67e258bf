"""A game that is a class: its metrics, who plays it, and its batches."""

import contextlib
import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from statistics import fmean
from typing import TYPE_CHECKING, Any, Self

from tuner.adapters.learner import cache
from tuner.adapters.learner.stages import Adapter, Learner
from tuner.adapters.match import InterpretedMatch, fork, seed_of, stream
from tuner.adapters.python import audition, features, returns, secrets, teams, trials, words
from tuner.adapters.python.function import TRIAL_GAMES, changed, typos
from tuner.adapters.python.position import ClassPosition
from tuner.adapters.python.program import Program
from tuner.adapters.python.referee import Bot, Referee, whims
from tuner.adapters.python.self_play import NO_CHOICE, ClassSelfPlay, ClassTable
from tuner.adapters.python.setup import Setup
from tuner.adapters.python.shape import shape_of
from tuner.adapters.python.signature import settings_of
from tuner.adapters.python.state import State, kind_of
from tuner.adapters.python.trials import Dealer, Trial
from tuner.adapters.python.watchdog import Broke, NeverEnds, Watch, repeatable, tried, watched
from tuner.core import contest
from tuner.core.errors import GameFault, InputError, Mistake, suggest
from tuner.core.game import Columns, Decision, Match, Played, Player, Position, Story
from tuner.core.patterns import fits
from tuner.core.scoring import Scoring, sides_in
from tuner.core.setting_types import Settings
from tuner.core.training import AUTO, LEARNER, SEARCH, Casting, Stage, Trainable, carry_on

if TYPE_CHECKING:
    from tuner.adapters.learner.policy import Policy

COPIED_GAMES = 3
SAME = {"turns", "won"}
"""Metrics of ours that a game may also give itself."""


class DecisionMatch(InterpretedMatch, Trainable):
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
        self._learner, self._learned_on = Learner(ClassSelfPlay(self._setup)), b""
        """`_learned_on` is other rules' fingerprint, if the learner is borrowed from them."""
        self._auditioned: Casting | None = None
        self._adapted: tuple[int, Adapter, int] | None = None
        """A seat whose learner has had more practice, and how many games of it."""
        self.rules_played = self._setup.fingerprint
        self.named_bots = list(shape_of(program).bots)
        self._own: list[str] | None = None
        self._seat(players)
        self.warnings = [*typos(rules), *self._try_out()]

    def _seat(self, players: Sequence[Player]) -> None:
        self.bots = [n for n, each in enumerate(players) if each.bot not in self.named_bots]
        self.players = [
            replace(each, skill=each.skill * (n in self.bots)) for n, each in enumerate(players)
        ]
        self._thinkers = {n: self.players[n].bot for n in self.bots if self.players[n].skill}
        """The seats of our bots that do not move at random."""
        training = (self._learned_on, self._learner.trainings)
        adapted = self._adapted and self._adapted[::2]
        self.fingerprint = repr((self._setup.fingerprint, self.players, training, adapted)).encode()

    def _try_out(self) -> Iterator[Mistake]:
        """A few quick games show its teams, its own metrics, and what kinds of move there are."""
        said = tried(self._program, self._declared_scoring, TRIAL_GAMES, enough=1)[0]
        self._score_by(said or self._setup.scoring)
        games = self._trials()
        self._is_inferred = said is None
        if said is None:
            self._score_by(self._inferred_scoring(games))
        elif teams.are_rivals(said, [game.scores for game in games]):
            raise self._program.refusal(teams.RIVALS)
        self._note_metrics(games)
        self.length = fmean(game.moves for game in games)
        self._has_choices = any(game.most_moves > 1 for game in games)
        self._deals = any(game.deals for game in games)
        self._endless = all(game.timed_out for game in games)
        yield from self._at_random()._check_copies(refuse=bool(self._thinkers))
        yield from self._idle_bars(sorted({bar for game in games for bar in game.bars}))
        if self.thinkers and self.exposed:
            kind = self._program.load()
            message = secrets.refusal(self.exposed, self._public, hasattr(kind, "reshuffle"))
            raise self._program.refusal(message)

    def _trials(self) -> list[Trial]:
        return tried(self._program, self._at_random()._trial, TRIAL_GAMES)

    def _declared_scoring(self, game: int) -> Scoring | None:
        with self.watching(1, game):
            started = self._setup.deal(stream(1, game, 0)).game
            self._public = secrets.public_in(started)
            return teams.declared(started, len(self.players))

    def _inferred_scoring(self, games: list[Trial]) -> Scoring:
        def random_scores(setup: Setup) -> list[list[float]]:
            match = self.reseated([Player(0.0)] * len(self.players))
            match._setup = setup
            return [game.scores for game in match._trials()]

        scores = [game.scores for game in games]
        alike = len(sides_in(scores)) < len(self.players)
        # Named bots may tie by playing alike.
        if alike and len(self.bots) < len(self.players):
            scores = random_scores(self._setup)
        # Rules under which every game is the same tie show nothing, so the default rules decide.
        if alike and self._changed and len({each for game in scores for each in game}) == 1:
            with contextlib.suppress(GameFault):
                scores = random_scores(self._setup.as_written())
        endless = all(game.timed_out for game in games)
        return self._setup.scoring if endless else Scoring(sides_in(scores))

    def _score_by(self, scoring: Scoring) -> None:
        self.scoring, self.outcomes = scoring, scoring.outcomes
        self._common = scoring.metrics(self.names)
        self._setup = replace(self._setup, scoring=scoring)
        self._learner = Learner(ClassSelfPlay(self._setup))

    def _note_metrics(self, games: list[Trial]) -> None:
        try:
            own = returns.metrics_of([game.metrics for game in games])
        except ValueError as error:
            raise self._program.refusal(str(error)) from None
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

    def _secrets(self) -> Iterator[secrets.Secrets]:
        set_ups = []
        for game in range(1, TRIAL_GAMES + 1):
            with contextlib.suppress(Exception):  # The run will meet that fault, and name it.
                set_ups.append(self._setup.deal(stream(1, game, 0)))
        deals = [each for game in (1, 2) if self._deals for each in trials.deals(self._setup, game)]
        return secrets.find(set_ups, deals, trials.in_play(self._setup, TRIAL_GAMES))

    @cached_property
    def exposed(self) -> list[str]:
        """The attributes that hold luck, and are neither hidden by `reshuffle` nor `public`."""
        with self.watching(1, 1):
            for found in self._secrets():
                if not (names := found.exposed(self._public, self.scoring.sides)):
                    break
        return names

    @property
    def lacks_reshuffle(self) -> bool:
        """It deals at random, and does not say what each seat cannot see."""
        return not hasattr(self._program.load(), "reshuffle") and bool(self.exposed)

    def what_bots_see(self) -> list[str]:
        if not self.thinkers:
            return []
        with self.watching(1, 1):
            *_, found = self._secrets()
            held = features.attributes(self._setup.deal(stream(1, 1, 0)).game)
        everything = [name for name, part in held.items() if not features.is_machinery(part)]
        return found.described(self.names, everything)

    def _at_random(self) -> Self:
        return self.reseated([replace(each, skill=0.0) for each in self.players])

    def _trial(self, game: int, imagining: bool = False) -> Trial:
        bars: set[str] = set()
        refereed, counts = self._referees(1, _only(game)), {0}
        barring = any(seat["barred"] for seat in self._setup.seats)

        def note(state: State, *_: Any) -> None:
            if (seat := state.to_move()) is None:
                return
            moves = state.offered(seat)
            counts.add(len(moves))
            if barring:
                bars.update(map(kind_of, moves), (words.said(move).casefold() for move in moves))
            # Before moves 1, 2, 4, 8 and so on, which reach each phase of a long game cheaply.
            if imagining and (state.moves + 1).bit_count() == 1:
                trials.imagine(state, seat)

        with self.watching(1, game) as watch:
            dice = Dealer(seed_of(1, game))
            state = self._setup.deal(dice)
            dice.dealt = False
            note(state)
            refereed(state, game).run(watch, after_move=note)
            scores, metrics = state.result()[0], dict(self._own_metrics(state))
            ending = state.moves, scores, state.timed_out
            return Trial(metrics, *ending, max(counts), sorted(bars), dice.dealt)

    def _check_copies(self, refuse: bool) -> Iterator[Mistake]:
        """A game must go the same way whether or not copies of it are played meanwhile."""

        def ending(game: int, imagining: bool) -> str:
            try:
                return repr(self._trial(game, imagining))
            except NeverEnds:
                raise
            except GameFault:
                return "a fault"

        for game in range(1, COPIED_GAMES + 1):
            if ending(game, False) != ending(game, True):
                with self.watching(1, game):
                    shared = trials.shared_state(self._setup.deal(stream(1, game, 0)))
                message = f"bots try moves on a copy of the game, but that changes {shared}."
                if refuse:
                    raise self._program.refusal(message)
                yield Mistake(message, ("game",))
                return

    def _idle_bars(self, seen: list[str]) -> Iterator[Mistake]:
        for index, seat in enumerate(self._setup.seats):
            for bar in (bar for bar in seat["barred"] if not any(fits(bar, n) for n in seen)):
                hint = suggest(bar, seen)
                hint = hint if hint.startswith("Did") else suggest(bar, seen[:20])
                message = f"no `{bar}` move came up in {TRIAL_GAMES} games. {hint}"
                yield Mistake(message, ("players", index, "barred"))

    def reseated(self, players: Sequence[Player]) -> Self:
        return self._with(self._learner, players)

    def trained_once(self) -> Self:
        return self._with(self._learner.trained_once(), self.players)

    def with_learner_of(self, other: Match) -> Self:
        if not isinstance(other, DecisionMatch) or other.scoring != self.scoring:
            return self
        twin = copy.copy(self)
        borrowed = other._learned_on or other.rules_played
        twin._learned_on = b"" if borrowed == self._setup.fingerprint else borrowed
        return twin._with(other._learner, self.players)

    def without(self, seat: int, bars: Sequence[str], practice: int = 0) -> Self:
        seats, twin = list(self._setup.seats), copy.copy(self)
        seats[seat] = seats[seat] | {"barred": [*seats[seat]["barred"], *bars]}
        twin._setup = replace(self._setup, seats=seats)
        twin._learned_on = self._learned_on or self.rules_played
        if practice and isinstance(game := self._learner.game, ClassSelfPlay):
            adapter = Adapter(ClassSelfPlay(game.setup, bars), self._learner, practice)
            twin._adapted = seat, adapter, practice
        twin._seat(self.players)
        return twin

    def _with(self, learner: Learner, players: Sequence[Player]) -> Self:
        twin = copy.copy(self)
        twin._learner = learner
        twin._seat(players)
        return twin

    def for_checking(self) -> Match:
        quick = self._at_random()
        ours = len(self._common)
        quick.metrics = [*self._common, *returns.as_numbers(self.metrics[ours:])]
        if {AUTO, LEARNER} & {*self._thinkers.values()}:
            obstacle = _in_words(self._learner.survey.obstacle)
            quick.warnings = [*self.warnings, *[Mistake(obstacle, ("game",))] * bool(obstacle)]
        # One searched move shows whether the search can copy the game, and reshuffle it.
        if self._thinkers:
            probe = self.reseated([Player(0.2, bot=SEARCH)] * len(self.players)).start(1, 1)
            _ = probe.seat is None or probe.bots_move()
        return quick

    def _audition_stages(self) -> list[Stage]:
        if self._auditioned is None:
            usual = self._setup.as_written().with_files
            self._auditioned = cache.get(cache.key_of(usual, "audition"))
        if self._auditioned is not None:
            return []
        match = _as_written(self._program, len(self.players)) or self._with(
            Learner(ClassSelfPlay(self._setup)), [Player(1.0, bot=SEARCH)] * len(self.players)
        )
        match = match.trained_once()
        learner, key = match._learner, cache.key_of(match._setup.with_files, "audition")
        if stages := learner.next_stages(audition.SEED):
            return stages
        if obstacle := learner.survey.obstacle:
            learner.keep(key, Casting(SEARCH, obstacle=_in_words(obstacle)))
        self._auditioned = learner.known(key)
        return [] if self._auditioned else [audition.Audition(learner, key, match)]

    def next_stages(self, seed: int) -> list[Stage]:
        if AUTO in self._thinkers.values() and (stages := self._audition_stages()):
            return stages
        learner = self._adapted[1] if self._adapted else self._learner
        return learner.next_stages(seed) if self._learns else []

    @property
    def _learns(self) -> bool:
        chosen = self._auditioned.bot if self._auditioned else LEARNER
        return any(
            bot == LEARNER or (bot, chosen) == (AUTO, LEARNER) for bot in self._thinkers.values()
        )

    @property
    def trainings(self) -> int:
        return self._learner.trainings if self._learns and self._has_choices else 1

    def casting(self, seed: int, seat: int) -> Casting:
        bot = self.players[seat].bot or SEARCH
        if bot == AUTO:
            carry_on(self._audition_stages)
        found = self._auditioned if bot == AUTO and self._auditioned else Casting(bot)
        if found.bot != LEARNER:
            return found
        survey = self._learner.survey
        if survey.obstacle:
            return Casting(SEARCH, obstacle=_in_words(survey.obstacle))
        return replace(found, games_trained=survey.games)

    def affordable(self, player: Player) -> int:
        skill = 0 if player.bot == LEARNER else player.skill
        return audition.search_games(self.length, len(self.players), skill) // 3

    @property
    def thinkers(self) -> list[int]:
        return list(self._thinkers) if self._has_choices else []

    @property
    def _settings(self) -> dict[str, Any]:
        seats = [
            {"skill": player.skill, "bot": player.bot}
            | {k: v for k, v in seat.items() if v != self._usual_seat[k]}
            for seat, player in zip(self._setup.seats, self.players, strict=True)
        ]
        return {**self._changed, "players": seats}

    def _cast(self, seed: int) -> list[Bot]:
        """This may train a learner, so it comes before a game is watched."""
        named = shape_of(self._program).bots
        return [
            self.casting(seed, n).bot if n in self._thinkers else named.get(each.bot or "", SEARCH)
            for n, each in enumerate(self.players)
        ]

    def _referees(self, seed: int, games: range) -> Callable[[State, int], Referee]:
        """What gives each of these games its referee."""
        bots, skills = self._cast(seed), [player.skill for player in self.players]
        attempts = map(self._learner.attempt_in, games[: self._learner.trainings])
        policies = {n: self._policy(seed, n) for n in attempts if LEARNER in bots}

        def referee(state: State, game: int) -> Referee:
            policy = policies.get(self._learner.attempt_in(game))
            learner = ClassTable(policy, state.game) if policy else None
            return Referee(state, bots, skills, whims(seed, game, 0, len(bots)), learner)

        return referee

    def _policy(self, seed: int, attempt: int) -> "Policy | None":
        policy = self._learner.policy(seed, attempt)
        if policy and self._adapted and (practised := self._adapted[1].policy(seed, attempt)):
            return policy.beside(practised, self._adapted[0])
        return policy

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
        turns = referee.turn if self._turns is None else own[self._turns]
        scores, won = state.result()
        if self._is_inferred and (split := teams.is_split(self.scoring, scores)):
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
                referee = paused.going_on(state, whims(seed, game, first, len(self.players)))
                referee.run(watch)
                rows.append(self.row(referee))
        return self.columns(rows)

    def decisions(self, seed: int, game: int) -> Iterator[Decision]:
        refereed, found = self._referees(seed, _only(game)), []
        with self.watching(seed, game) as watch:
            referee = refereed(state := self._setup.deal(stream(seed, game, 0)), game)
            everybody = range(len(self.players))
            while (seat := state.to_move()) is not None:
                move = referee.choice(seat, watch, moves := state.legal_moves(seat))
                found.append(Decision(seat, [*map(words.said, moves)], words.said(move)))
                referee.run(watch, given=[move], people=everybody)
        return iter(found)

    def scores_by_turn(self, seed: int, game: int) -> list[list[float]]:
        refereed, found = self._referees(seed, _only(game)), []
        with self.watching(seed, game) as watch:
            referee = refereed(state := self._setup.deal(stream(seed, game, 0)), game)
            while True:
                with state.keeping_luck():
                    found.append(state.scores_so_far())
                if found[-1] is None or state.to_move() is None:
                    return [] if None in found else [each for each in found if each]
                referee.run(watch, last_turn=referee.turn + 1)

    def start(self, seed: int, game: int) -> Position:
        refereed = self._referees(seed, _only(game))
        with self.watching(seed, game):
            referee = refereed(self._setup.deal(stream(seed, game, 0)), game)
            return ClassPosition(self, referee, seed, game)

    def card_sheets(self) -> dict[str, list[list[Any]]]:
        return settings_of(self._program).card_sheets(self._setup.rules)

    def faults(self, story: Story) -> list[str]:
        if not (self._endless and story.metrics["timeout"]):
            return []
        return ["it never ends: every game runs out of moves before `whose_turn` gives None"]


@lru_cache(maxsize=16)
def _as_written(program: Program, seats: int) -> DecisionMatch | None:
    """The audition is held on the defaults, so that one bot plays every point of a study."""
    rules, seat = settings_of(program).model(), shape_of(program).seat()
    try:
        return DecisionMatch(program, rules, [seat] * seats, [Player(1.0, bot=SEARCH)] * seats, {})
    except (InputError, GameFault):
        return None


def _only(game: int) -> range:
    return range(game, game + 1)


def _in_words(obstacle: str) -> str:
    if obstacle in ("", NO_CHOICE):
        return ""
    return f"The search plays this game, and not the learner, since {obstacle}."
