"""Shared Bots behind the `Match` protocol."""

from collections.abc import Mapping, Sequence

from tuner.core import contest
from tuner.core.errors import InputError
from tuner.core.game import Columns, Counts, Played, Player, Story
from tuner.core.views import Board, HeatMap, Sheet
from tuner.engine.unrefereed import Unrefereed
from tuner.games.shared_bots import invariants, layout, metrics, packing, view
from tuner.games.shared_bots.moments import Retold
from tuner.games.shared_bots.settings import Rules, Seat
from tuner.games.shared_bots.story import Narrator


class Match(Unrefereed):
    def __init__(
        self, rules: Rules, seats: Sequence[Seat], players: Sequence[Player], _: Mapping[str, float]
    ) -> None:
        skills = [player.skill for player in players]
        self._rules, self._seats, self._names = rules, seats, contest.seat_names(seats)
        self._layout = layout.lay_out(rules, len(seats))
        if mistakes := [
            *contest.name_clashes(self._names),
            *layout.mistakes(rules, self._layout, len(seats)),
            *packing.mistakes(rules, seats),
        ]:
            raise InputError(*mistakes)
        self.fingerprint = packing.pack(rules, self._layout, seats, skills)
        self.bots = [index for index, seat in enumerate(seats) if seat.script is None]
        self.metrics = metrics.metrics(self._names, scripted=len(self.bots) < len(seats))
        self.outcomes = metrics.outcomes(len(seats))
        self.warnings = list(dict.fromkeys(packing.warnings(rules, seats)))

    def play(self, seed: int, games: range) -> Played:
        from tuner.games.shared_bots import batches

        return batches.play(self.fingerprint, seed, games)

    def play_on(self, seed: int, game: int, turn: int, endings: range) -> Columns:
        from tuner.games.shared_bots import batches

        return batches.play(self.fingerprint, seed, endings, game, turn).columns

    def retell(self, seed: int, game: int) -> Story:
        from tuner.games.shared_bots import batches

        columns, barriers, moments = batches.record(self.fingerprint, seed, game)
        board = view.board(self._layout, self._names, barriers)
        frames = Narrator(self._rules, self._seats, board).tell(moments)
        figures = {name: float(column[0]) for name, column in columns.items()}
        return Retold(figures, frames, board, moments=moments)

    def faults(self, story: Story) -> list[str]:
        assert isinstance(story, Retold)
        return list(invariants.faults(story, self._rules, self._seats, self._layout))

    def board(self) -> Board:
        return view.fixed_board(self._layout, self._names)

    def sheet(self) -> Sheet:
        return view.sheet(self._rules, self._layout, len(self._seats))

    def heat_maps(self, counts: Counts) -> list[HeatMap]:
        return [
            HeatMap("Where robots crashed", "crashes", counts["crashes"].tolist()),
            HeatMap("Where items were left", "items", counts["leftovers"].tolist()),
        ]
