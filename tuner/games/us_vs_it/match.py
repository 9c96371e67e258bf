"""Us vs. It behind the `Match` protocol."""

from collections.abc import Mapping, Sequence

from tuner.core.game import Columns, Counts, Played, Player, Story
from tuner.core.views import Board, Element, HeatMap, Histogram, Sheet
from tuner.engine.unrefereed import Unrefereed
from tuner.games.us_vs_it import checks, invariants, view
from tuner.games.us_vs_it.ground import survey
from tuner.games.us_vs_it.metrics import METRICS, OUTCOMES
from tuner.games.us_vs_it.packing import pack
from tuner.games.us_vs_it.settings import Rules, Seat
from tuner.games.us_vs_it.story import Storyteller


class Match(Unrefereed):
    metrics = METRICS
    outcomes = OUTCOMES

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        players: Sequence[Player],
        knobs: Mapping[str, float],
    ) -> None:
        skills = [player.skill for player in players]
        self._rules, self._names = rules, checks.tank_names(seats)
        self._knobs = knobs
        self._ground = survey(*rules.board.size, rules.board.walls)
        self._packed = pack(rules, seats, skills, knobs, self._ground)
        self.fingerprint = self._packed.setup
        self.bots = [index for index, seat in enumerate(seats) if seat.script is None]
        self.warnings = list(checks.warnings(rules, seats))

    def play(self, seed: int, games: range) -> Played:
        from tuner.games.us_vs_it import batches

        return batches.play(self._packed.setup, seed, games)

    def play_on(self, seed: int, game: int, turn: int, endings: range) -> Columns:
        from tuner.games.us_vs_it import batches

        return batches.play(self._packed.setup, seed, endings, (game, turn)).columns

    def retell(self, seed: int, game: int) -> Story:
        from tuner.games.us_vs_it import batches

        played, events = batches.record(self._packed.setup, seed, game)
        metrics = {name: float(column[0]) for name, column in played.columns.items()}
        teller = Storyteller(self._rules.robot, self._names, self._ground, self._packed)
        return Story(metrics, teller.tell(events, timed_out=bool(metrics["timeout"])))

    def faults(self, story: Story) -> list[str]:
        return list(invariants.faults(story, self._ground, self._rules.max_turns))

    def board(self) -> Board:
        return view.board(self._rules, self._ground)

    def sheet(self) -> Sheet:
        return view.sheet(self._rules.robot, self._knobs)

    def elements(self) -> list[Element]:
        return view.elements(self._rules.robot)

    def histograms(self, counts: Counts) -> list[Histogram]:
        return view.histograms(counts)

    def heat_maps(self, counts: Counts) -> list[HeatMap]:
        return view.heat_maps(counts)
