"""An OpenSpiel game as the learner meets it, through OpenSpiel's own observations."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.metadata import version
from random import Random
from typing import TYPE_CHECKING, Any

import pyspiel

from tuner.adapters.learner.self_play import SelfPlay
from tuner.adapters.learner.survey import (
    LONGEST_OBSERVATION,
    MOST_MOVES,
    SURVEY_GAMES,
    Survey,
    with_usual_games,
)
from tuner.adapters.match import stream
from tuner.adapters.openspiel.loading import (
    Parameters,
    hides_information,
    loaded,
    quietly,
    sides_of,
)
from tuner.core.errors import GameFault

if TYPE_CHECKING:
    from tuner.adapters.learner.policy import Episode, Policy

SMALL = 1000


def _observation(game: Any) -> tuple[str, int] | None:
    """Pick an observation's method and size. All that a seat has seen is best, unless large."""
    kind, found = game.get_type(), []
    for name in ("information_state_tensor", "observation_tensor"):
        if getattr(kind, f"provides_{name}"):
            found.append((name, int(getattr(game, f"{name}_size")())))
    usable = [each for each in found if 0 < each[1] <= LONGEST_OBSERVATION]
    return min(usable, key=lambda each: max(each[1], SMALL), default=None)


def cannot_learn(name: str, parameters: Parameters) -> str:
    """Say why the learner cannot play this game, if it cannot."""
    game = loaded(name, parameters)
    if game.num_distinct_actions() > MOST_MOVES:
        return f"it has over {MOST_MOVES} distinct moves"
    try:
        with quietly():
            seen = _observation(game)
    except RuntimeError:
        seen = None
    return (
        "" if seen else f"OpenSpiel gives no observation of it in {LONGEST_OBSERVATION:,} numbers"
    )


class LearnerBot(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, table: "Episode", seat: int, skill: float, rng: Random) -> None:
        super().__init__()
        self._table, self._seat, self._skill, self._rng = table, seat, skill, rng
        self._features = table.memory[: table.policy.survey.features]

    def restart_at(self, state: Any) -> None:
        return

    def step(self, state: Any) -> int:
        table, seat = self._table, self._seat
        moves: list[int] = state.legal_actions(seat)
        if len(moves) == 1:
            return moves[0]
        self._features[:] = getattr(state, table.policy.survey.layout)(seat)
        legal = list(map(table.policy.moves.number_of, moves))
        return moves[table.choose(seat, legal, [], self._skill, self._rng.random())]


class OpenSpielSelfPlay(SelfPlay):
    def __init__(self, name: str, parameters: Parameters) -> None:
        self._name, self._parameters = name, parameters

    @cached_property
    def fingerprint(self) -> bytes:
        return repr((self._name, self._parameters, version("open_spiel"))).encode()

    def _finished(self, bots: list[Any], rng: Random) -> Any:
        state = loaded(self._name, self._parameters).new_initial_state()
        try:
            pyspiel.evaluate_bots(state, bots, rng.getrandbits(31))
        except RuntimeError as error:
            raise GameFault(f"OpenSpiel failed in `{self._name}`: {error}") from None
        return state

    def survey(self) -> Survey:
        game, rng = loaded(self._name, self._parameters), Random(1)
        seats, (method, size) = game.num_players(), _observation(game) or ("", 0)
        bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(seats)]
        ends = [self._finished(bots, rng) for _ in range(SURVEY_GAMES)]
        moves = [[each.action for each in end.full_history() if each.player >= 0] for end in ends]
        openings = {
            (*end.history()[:n],) for end in ends for n in range(min(end.move_number(), 10))
        }
        at_once = game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS
        sides, length = sides_of(self._name, seats), sum(map(len, moves)) / SURVEY_GAMES
        survey = Survey(
            seats,
            size,
            tuple(range(game.num_distinct_actions())),
            sides=sides,
            moves_a_game=length,
            choices_a_seat=length / seats,
            has_secrets=hides_information(game),
            secret_choices=at_once,
            layout=method,
        )
        return with_usual_games(survey, len(openings))

    def play(
        self, policy: "Policy", seed: int, games: range
    ) -> Iterator[tuple["Episode", Sequence[float]]]:
        from tuner.adapters.learner.policy import Episode

        for game in games:
            table, rng = Episode(policy), stream(seed, game, 0)
            bots = [LearnerBot(table, seat, 1.0, rng) for seat in range(policy.survey.seats)]
            yield table, self._finished(bots, rng).returns()
