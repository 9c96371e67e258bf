"""Robotron behind the `Match` protocol."""

from collections.abc import Mapping, Sequence

from tuner.core import contest
from tuner.core.errors import InputError
from tuner.core.game import Columns, Counts, Played, Player, Story
from tuner.core.views import Board, HeatMap
from tuner.engine.unrefereed import Unrefereed
from tuner.games.robotron import checks, invariants, metrics, packing, view
from tuner.games.robotron.ground import survey
from tuner.games.robotron.settings import Rules, Seat
from tuner.games.robotron.story import Reporter


class Match(Unrefereed):
    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        players: Sequence[Player],
        knobs: Mapping[str, float],
    ) -> None:
        skills = [player.skill for player in players]
        self._rules, self._seats, self._ground = rules, seats, survey(rules, len(seats))
        if mistakes := list(checks.mistakes(rules, seats, self._ground)):
            raise InputError(*mistakes)
        self._names = contest.seat_names(seats)
        self.fingerprint = packing.pack(rules, seats, skills, self._ground)
        self.metrics = metrics.metrics(self._names)
        self.outcomes = metrics.outcomes(len(seats))
        self.bots = [index for index, seat in enumerate(seats) if seat.script is None]
        self.warnings = list(checks.warnings(rules, seats, self._ground))

    def play(self, seed: int, games: range) -> Played:
        from tuner.games.robotron import batches

        return batches.play(self.fingerprint, seed, games)

    def play_on(self, seed: int, game: int, turn: int, endings: range) -> Columns:
        from tuner.games.robotron import batches

        return batches.play(self.fingerprint, seed, endings, (game, turn)).columns

    def retell(self, seed: int, game: int) -> Story:
        from tuner.games.robotron import batches

        reporter = Reporter(self._rules, self._seats, self._ground)
        goes = batches.record(self.fingerprint, seed, game)
        frames, so_far = zip(*((reporter.frame(war), now) for war, now in goes), strict=True)
        figures = {name: float(column[0]) for name, column in so_far[-1].items()}
        # Headquarters change hands and bonuses go, so the frames draw them, on a bare board.
        return Story(figures, list(frames), view.bare_board(self._ground))

    def faults(self, story: Story) -> list[str]:
        return list(invariants.faults(story, self._rules, self._names, self._ground))

    def board(self) -> Board:
        return view.board(self._rules, self._ground)

    def heat_maps(self, counts: Counts) -> list[HeatMap]:
        return [
            HeatMap("Where robots went", "visits", counts["visits"].tolist()),
            HeatMap("Where robots fell", "losses", counts["losses"].tolist()),
        ]
