"""A class game as the learner meets it: its survey and its practice games."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from operator import itemgetter
from random import Random
from typing import TYPE_CHECKING, Any, Self

from tuner.adapters.learner.self_play import SelfPlay
from tuner.adapters.learner.survey import (
    MOST_MOVES,
    NO_CHOICE,
    SURVEY_GAMES,
    Survey,
    in_batches,
    with_usual_games,
)
from tuner.adapters.match import stream
from tuner.adapters.python import features
from tuner.adapters.python.bots.learner import BOT as LEARNER
from tuner.adapters.python.copying import copied
from tuner.adapters.python.easier import easier_rules
from tuner.adapters.python.learner_seats import LearnerSeats, own_features, own_method, renamed
from tuner.adapters.python.named_bot import NamedBot, named_bots
from tuner.adapters.python.referee import ClassBot, Referee
from tuner.adapters.python.setup import Setup
from tuner.adapters.python.sights import Sights
from tuner.adapters.python.state import State
from tuner.adapters.python.watchdog import Broke, Watch, watched
from tuner.adapters.python.words import name_of

if TYPE_CHECKING:
    from tuner.adapters.learner.policy import Episode, Guests, Policy

LONGEST = 2000
"""A practice game is scored as it stands after this many moves."""
LOOKS_A_GAME, DEALS, MOST_COMPARED = 10, 2, 16
MOST_PAIRS, SECRET_SHARE = 80, 0.1
"""So many pairs of moves are tried, to see whether this share of choices is secret."""


class _Copied(NamedBot):
    """A designer's bot, with the learner looking over its shoulder."""

    def choose(self, referee: Referee, seat: int, moves: list[Any], watch: Watch) -> Any:
        move = super().choose(referee, seat, moves, watch)
        assert referee.learner
        referee.learner.copy_move(referee.state, seat, moves, move)
        return move


class ClassSelfPlay(SelfPlay):
    def __init__(self, setup: Setup, bars: Sequence[str] = ()) -> None:
        """Practise on this setup, with the `bars` for the seats that learn."""
        self.setup, self._bars = setup, list(bars)

    @property
    def fingerprint(self) -> bytes:
        return self.setup.with_files + repr((self._bars, self.setup.scoring)).encode()

    def _deal(self, dice: Random) -> State:
        state = self.setup.deal(dice)
        state.max_moves = min(state.max_moves, LONGEST)
        return state

    def play(
        self, policy: "Policy", seed: int, games: range
    ) -> Iterator[tuple["Episode", Sequence[float]]]:
        seats, played = len(self.setup.seats), []
        with watched(self.setup.program, seed, None) as watch:
            rngs = [stream(seed, games.start, 1)] * seats
            for watch.game in games:
                state = self._deal(stream(seed, watch.game, 0))
                learner = LearnerSeats(policy, state.game)
                if self._bars:
                    seated = zip(state.barred, learner.episode.learns, strict=True)
                    state.barred = [[*own, *self._bars * learns] for own, learns in seated]
                Referee(
                    state, self._bots(learner.episode.guests), [1.0] * seats, rngs, learner
                ).run(watch)
                played.append((learner.episode, state.standings()))
        return iter(played)

    def _bots(self, guests: "Guests") -> list[ClassBot]:
        bots: list[ClassBot] = [LEARNER] * len(self.setup.seats)
        for seat in guests.seats if guests.bot else ():
            bot = self._named[guests.bot or ""]
            bots[seat] = _Copied(bot.name, method=bot.method) if guests.copied else bot
        return bots

    @cached_property
    def _named(self) -> dict[str, NamedBot]:
        return {bot.name: bot for bot in named_bots(self.setup.program.load())}

    def as_written(self) -> Self | None:
        usual = self.setup.as_written()
        return None if usual.fingerprint == self.setup.fingerprint else type(self)(usual)

    def easier(self) -> list[dict[str, Any]]:
        return easier_rules(self.setup, self._wins_at_random)

    def with_rules(self, rules: dict[str, Any]) -> Self:
        return type(self)(replace(self.setup, rules=rules), self._bars)

    def _wins_at_random(self, rules: dict[str, Any], games: int) -> int:
        game, wins = self.with_rules(rules), 0
        with watched(self.setup.program, 1, None) as watch:
            for watch.game in range(1, games + 1):
                watch.beats += 1
                state = game._deal(stream(1, watch.game, 0))
                state.play_at_random(stream(1, watch.game, 1), LONGEST)
                wins += state.result()[1]
        return wins

    def survey(self) -> Survey:
        seats, found = len(self.setup.seats), _Findings(len(self.setup.seats))
        with watched(self.setup.program, 1, None) as watch:
            for watch.game in range(1, SURVEY_GAMES + 1):
                found.play(self._deal(stream(1, watch.game, 0)), stream(1, watch.game, 1), watch)
                if len(found.names) > MOST_MOVES:
                    return Survey(seats, obstacle=_TOO_MANY)
        if not found.names:
            return Survey(seats, obstacle=NO_CHOICE)
        count, layout = (found.own_count, None) if found.own_count else found.sights.layout()
        placed = dict(sorted({each for own in layout or () for each in own}, key=itemgetter(0)))
        seen = list(placed.values())
        positions = found.sights.positions(seen) if layout else len(found.own_sights)
        scoring = self.setup.scoring
        # An earlier answer in a turn may be held where no bot can see it, in a local variable.
        counts_moves = bool(found.secret_choices or len(found.questions) > 1)
        counts_moves |= not (layout and found.sights.tell_all())
        survey = Survey(
            seats,
            count,
            tuple(sorted(found.names, key=lambda name: (-found.names[name], repr(name)))),
            sides=scoring.sides,
            moves_a_game=found.moves / SURVEY_GAMES,
            has_words=True,
            counts_moves=counts_moves,
            public_moves=counts_moves and found.public_moves,
            pointed_at=found.sights.pointed_at(layout or ()),
            for_score=scoring.for_score,
            only_wins=scoring.has_won and not scoring.has_scores,
            rivals=tuple(self._named),
            choices_a_seat=found.choices / SURVEY_GAMES / seats,
            has_secrets=sum(found.knows_more) > SECRET_SHARE * len(found.knows_more),
            secret_choices=found.secret_choices > SECRET_SHARE * found.pairs,
            feature_names=tuple(placed.get(n, (n, count)) for n in range(count)),
            layout=layout,
        )
        usual = with_usual_games(survey, positions).games
        games = getattr(self.setup.program.load(), "training_games", usual)
        if type(games) is not int or games < 1:
            raise self.setup.program.refusal("expected `training_games` to be a number above 0.")
        return replace(survey, games=in_batches(games))


_TOO_MANY = (
    f"it has over {MOST_MOVES} distinct moves. A method `move_name(self, move)` can give "
    "one name to moves that are alike"
)


class _Findings:
    """What some random games showed."""

    def __init__(self, seats: int) -> None:
        self.sights, self.names = Sights(seats), Counter[Hashable]()
        self._after_secrets = Counter[Hashable]()
        self.own_count, self.own_sights = 0, set[tuple[float, ...]]()
        self.moves, self.public_moves, self.questions = 0, False, set[str]()
        self.pairs, self.secret_choices, self.knows_more = 0, 0, list[bool]()
        self.choices, self._games = 0, 0

    def play(self, state: State, rng: Random, watch: Watch) -> None:
        self._games += 1
        self.public_moves = state.answers_are_public
        while (seat := state.to_move()) is not None:
            watch.beats += 1
            moves = state.legal_moves(seat)
            if self.public_moves:
                self.questions.add(moves[0][0])
            if len(moves) > 1:
                self.choices += 1
                named = renamed(state.game, seat, len(state.barred), moves)
                self.names.update(map(name_of, named))
                # About as many looks at a long game as at a short one.
                sampled = rng.random() * self.choices < LOOKS_A_GAME * self._games
                if sampled or self._may_hold_a_secret(state, seat, moves):
                    self._look(state, seat, rng)
                    if self.pairs < MOST_PAIRS:
                        self.pairs += 1
                        self.secret_choices += _is_secret(state, seat, rng.sample(moves, 2))
                    if len(self.knows_more) < MOST_COMPARED:
                        self.knows_more.append(_knows_more(state, seat, rng))
            state.play(rng.choice(moves))
        self.moves += state.moves

    def _may_hold_a_secret(self, state: State, seat: int, moves: list[Any]) -> bool:
        """A secret that the survey never looks at would pass for public, however rare it is."""
        if not state.follows_a_secret:
            return False
        self._after_secrets[question := (seat, moves[0][0])] += 1
        return self._after_secrets[question] <= SURVEY_GAMES

    def _look(self, state: State, seat: int, rng: Random) -> None:
        deals = DEALS if state.has_secrets else 0
        guesses = [state.as_seen_by(seat, rng) for _ in range(deals)]
        if not own_method(state.game, "features"):
            self.sights.add(seat, _sight(state, seat), (_sight(each, seat) for each in guesses))
            return
        real = own_features(state.game, seat, self.own_count)
        self.own_count = len(real)
        self.own_sights.add(tuple(real))
        if any(repr(own_features(each.game, seat)) != repr(real) for each in guesses):
            raise Broke(f"gives seat {seat} `features` that `reshuffle` changes: they are secret.")


def _is_secret(state: State, seat: int, moves: list[Any]) -> bool:
    """Tell whether the next seat, dealt the same guess, sees the same after either of two moves."""
    if state.waiting:
        return len(state.waiting) + len(state.chosen) > 1
    if state.answers_are_public or not state.has_secrets:
        return state.secret
    real, guessed = [], []
    for move in moves:
        memo: dict[int, Any] = {}
        after = state.copy(Random(0), memo)
        after.play(copied(move, memo))
        if (other := after.to_move()) is None or other == seat:
            return False
        real.append(_sight(after, other))
        guessed.append(_sight(after.as_seen_by(other, Random(0)), other))
    return real[0] != real[1] and guessed[0] == guessed[1]


def _knows_more(state: State, seat: int, rng: Random) -> bool:
    """Tell whether a seat knows something that the next seat can only guess at."""
    if not state.has_secrets:
        return False
    real = _sight(state, seat).items()

    def unknown_to(who: int) -> set[tuple[Any, ...]]:
        guesses = (_sight(state.as_seen_by(who, rng), seat) for _ in range(2 * DEALS))
        return {feature[:2] for each in guesses for feature, _ in real ^ each.items()}

    return bool(unknown_to((seat + 1) % len(state.barred)) - unknown_to(seat))


def _sight(state: State, seat: int) -> features.Sight:
    return features.sight(state.game, seat, len(state.barred), state.scores_so_far())
