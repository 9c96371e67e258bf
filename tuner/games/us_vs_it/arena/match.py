"""The arena behind the `Match` protocol."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tuner.core.game import Columns, Counts, Played, Player, Story
from tuner.core.setting_types import FACINGS
from tuner.core.views import Board, Diagram, HeatMap, Sheet
from tuner.engine.unrefereed import Unrefereed
from tuner.games.us_vs_it import view
from tuner.games.us_vs_it.arena import invariants, metrics, packing
from tuner.games.us_vs_it.arena.settings import Rules, Seat
from tuner.games.us_vs_it.arena.story import Commentator
from tuner.games.us_vs_it.ground import survey


class Match(Unrefereed):
    bots = ()

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        players: Sequence[Player],
        knobs: Mapping[str, float],
    ) -> None:
        self._rules, self._ground = rules, survey(*rules.board.size, rules.board.walls)
        self._fighters = packing.enter(rules, seats, knobs, self._ground)
        self.fingerprint = self._packed = packing.pack(rules, self._fighters)
        self.metrics = metrics.metrics([fighter.name for fighter in self._fighters])
        self.outcomes = metrics.outcomes(len(seats))
        self.warnings = list(packing.warnings(seats))

    def play(self, seed: int, games: range) -> Played:
        from tuner.games.us_vs_it.arena import batches

        return batches.play(self._packed, seed, games)

    def play_on(self, seed: int, game: int, turn: int, endings: range) -> Columns:
        from tuner.games.us_vs_it.arena import batches

        return batches.play(self._packed, seed, endings, (game, turn)).columns

    def retell(self, seed: int, game: int) -> Story:
        from tuner.games.us_vs_it.arena import batches

        played, events = batches.record(self._packed, seed, game)
        figures = {name: float(column[0]) for name, column in played.columns.items()}
        commentator = Commentator(self._fighters, self._ground)
        return Story(figures, commentator.commentate(events, bool(figures["timeout"])))

    def faults(self, story: Story) -> list[str]:
        return list(invariants.faults(story, self._ground, self._rules.max_turns))

    def board(self) -> Board:
        return Board(self._ground.width, self._ground.height, sorted(self._ground.walls))

    def sheet(self) -> Sheet:
        """A numbered line for each seat, which is also the key to the pieces in a replay."""
        lines: list[str] = []
        programs: list[str] = []
        diagrams: list[Diagram] = []
        for fighter in self._fighters:
            name, own = fighter.name, view.sheet(fighter.robot, fighter.robot.knobs)
            facts = {"edge": FACINGS[fighter.edge], **own.tracks, **own.facts}
            said = ", ".join(f"{fact.lower()}: {value}" for fact, value in facts.items())
            lines.append(f"{name} ({said})")
            programs.append(" · ".join(own.steps) or "no steps")
            diagrams += [replace(d, title=f"{name}: {d.title.lower()}") for d in own.diagrams]
        return Sheet(
            "The robots", {}, {}, programs, lines, "Here a tank means another robot.", diagrams
        )

    def heat_maps(self, counts: Counts) -> list[HeatMap]:
        return [HeatMap("Where robots died", "deaths", counts["deaths"].tolist())]
