"""A class game as the learner meets it: its survey, its practice games, and a seat at its table."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any

from tuner.adapters.learner.survey import (
    BATCH,
    MOST_MOVES,
    SURVEY_GAMES,
    SelfPlay,
    Survey,
    usual_games,
)
from tuner.adapters.match import stream
from tuner.adapters.python import features
from tuner.adapters.python.copying import copied
from tuner.adapters.python.reader import reader
from tuner.adapters.python.referee import Referee
from tuner.adapters.python.returns import is_number
from tuner.adapters.python.setup import Setup
from tuner.adapters.python.state import State, parameters
from tuner.adapters.python.watchdog import Broke, Watch, watched
from tuner.adapters.python.words import name_of
from tuner.core.errors import shorten
from tuner.core.training import LEARNER

if TYPE_CHECKING:
    from tuner.adapters.learner.policy import Policy, Table

LONGEST = 2000
"""A practice game is scored as it stands after this many moves."""
LOOKS_A_GAME, DEALS = 10, 2
MOST_PAIRS, SECRET_SHARE = 80, 0.1
"""So many pairs of moves are tried, to see whether this share of choices is secret."""
NO_CHOICE = "no seat had a choice to make"


def _own(game: Any, name: str) -> Callable[[Any, Any], Any] | None:
    """An optional method of one parameter."""
    method = getattr(type(game), name, None)
    return method if callable(method) and parameters(method) else None


def _own_features(game: Any, seat: int, count: int | None = None) -> list[float]:
    given = game.features(seat)
    found = list(given.values() if isinstance(given, dict) else given if given is not None else ())
    if not found or len(found) != (count or len(found)) or not all(map(is_number, found)):
        expected = f"{count} numbers, as before" if count else "a list of numbers"
        raise Broke(f"gave `{shorten(repr(given))}` as its `features`. Expected {expected}.")
    return found


@lru_cache(maxsize=64)
def _readers(survey: Survey) -> list[Callable[[Any, Any], None]]:
    return [reader(survey.layout, seat) for seat in range(len(survey.layout or ()))]


class ClassTable:
    """The learner's seats in one game."""

    def __init__(self, policy: "Policy", game: Any) -> None:
        from tuner.adapters.learner.policy import Table

        self.table, self._outputs = Table(policy), policy.outputs
        self._read, self._move_name = _readers(policy.survey), _own(game, "move_name")

    def copy(self, game: Any) -> "ClassTable":
        twin = ClassTable(self.table.policy, game)
        twin.table.made[:] = self.table.made
        return twin

    def _outputs_of(self, game: Any, moves: Sequence[Any]) -> list[int]:
        if self._move_name:
            moves = [self._move_name(game, move) for move in moves]
        try:
            return list(map(self._outputs.__getitem__, moves))
        except (KeyError, TypeError):
            return [self.table.policy.output_of(name_of(move)) for move in moves]

    def move(self, state: State, seat: int, moves: list[Any], skill: float, rng: Random) -> Any:
        if len(moves) == 1:
            return moves[0]
        table, game = self.table, state.game
        if self._read:
            self._read[seat](game, table.features)
        else:
            for place, value in enumerate(_own_features(game, seat, len(table.features))):
                table.features[place] = max(-1e30, min(float(value), 1e30))  # type: ignore[call-overload]
        return moves[table.choose(seat, self._outputs_of(game, moves), skill, rng.random())]

    def made_move(self, state: State, seat: int, move: Any) -> None:
        try:
            output = None if self._move_name else self._outputs.get(move)
        except TypeError:
            output = None
        self.table.note(seat, output or self._outputs_of(state.game, (move,))[0])


class ClassSelfPlay(SelfPlay):
    def __init__(self, setup: Setup, bars: Sequence[str] = ()) -> None:
        """`bars` are for the seats that learn."""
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
    ) -> Iterator[tuple["Table", Sequence[float]]]:
        seats, played = len(self.setup.seats), []
        with watched(self.setup.program, seed, None) as watch:
            whims = [stream(seed, games.start, 1)] * seats
            for watch.game in games:
                state = self._deal(stream(seed, watch.game, 0))
                learner = ClassTable(policy, state.game)
                if self._bars:
                    seated = zip(state.barred, learner.table.learns, strict=True)
                    state.barred = [[*own, *self._bars * learns] for own, learns in seated]
                Referee(state, [LEARNER] * seats, [1.0] * seats, whims, learner).run(watch)
                played.append((learner.table, state.standings()))
        return iter(played)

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
        seen = [feature for own in layout or () for _, feature in own]
        positions = found.sights.positions(seen) if layout else len(found.own_sights)
        bluffing = (
            not self.setup.scoring.together and found.secret_choices > SECRET_SHARE * found.pairs
        )
        usual = usual_games(found.moves / SURVEY_GAMES, count, positions, bluffing)
        games = getattr(self.setup.program.load(), "training_games", usual)
        if type(games) is not int or games < 1:
            raise self.setup.program.refusal("expected `training_games` to be a number above 0.")
        names = tuple(sorted(found.names, key=repr))
        return Survey(
            seats,
            count,
            names,
            -(-games // BATCH) * BATCH,
            self.setup.scoring.sides,
            found.moves / SURVEY_GAMES,
            counts_moves=True,
            bluffing=bluffing,
            layout=layout,
        )


_TOO_MANY = (
    f"it has over {MOST_MOVES} distinct moves. A method `move_name(self, move)` can give "
    "one name to moves that are alike"
)


class _Findings:
    """Of some random games."""

    def __init__(self, seats: int) -> None:
        self.sights, self.names = features.Sights(seats), set[Hashable]()
        self.own_count, self.own_sights = 0, set[tuple[float, ...]]()
        self.moves = 0
        self.pairs, self.secret_choices = 0, 0
        self._choices, self._games = 0, 0

    def play(self, state: State, rng: Random, watch: Watch) -> None:
        self._games += 1
        move_name = _own(state.game, "move_name")
        while (seat := state.to_move()) is not None:
            watch.beats += 1
            moves = state.legal_moves(seat)
            if len(moves) > 1:
                self._choices += 1
                named = [move_name(state.game, move) for move in moves] if move_name else moves
                self.names.update(map(name_of, named))
                # About as many looks at a long game as at a short one.
                if rng.random() * self._choices < LOOKS_A_GAME * self._games:
                    self._look(state, seat, rng)
                    if self.pairs < MOST_PAIRS:
                        self.pairs += 1
                        self.secret_choices += _is_secret(state, seat, rng.sample(moves, 2))
            state.play(rng.choice(moves))
        self.moves += state.moves

    def _look(self, state: State, seat: int, rng: Random) -> None:
        deals = DEALS * hasattr(state.game, "reshuffle")
        guesses = [state.as_seen_by(seat, rng) for _ in range(deals)]
        if not _own(state.game, "features"):
            self.sights.add(seat, _sight(state, seat), (_sight(each, seat) for each in guesses))
            return
        real = _own_features(state.game, seat, self.own_count)
        self.own_count = len(real)
        self.own_sights.add(tuple(real))
        if any(repr(_own_features(each.game, seat)) != repr(real) for each in guesses):
            raise Broke(f"gives seat {seat} `features` that `reshuffle` changes: they are secret.")


def _is_secret(state: State, seat: int, moves: list[Any]) -> bool:
    """Whether the next seat, dealt the same guess, sees the same after either of two moves."""
    if state.waiting or not hasattr(state.game, "reshuffle"):
        return len(state.waiting) + len(state.chosen) > 1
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


def _sight(state: State, seat: int) -> features.Sight:
    return features.sight(state.game, seat, len(state.barred), state.scores_so_far())
