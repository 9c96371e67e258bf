"""The game as the people at the table see it: each launch, move and fight, with its dice."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tuner.core import contest
from tuner.core.choices import Choice, Guide, Verdict, count
from tuner.core.views import Die, Frame, Gauge, Panel, View
from tuner.engine import table
from tuner.games.robotron import decisions, view
from tuner.games.robotron.ground import Ground
from tuner.games.robotron.settings import Rules, Seat
from tuner.games.robotron.state import DICE, LANDING, Happening
from tuner.games.robotron.story import Narrator

if TYPE_CHECKING:
    from tuner.engine.rehearsal import Rehearsal


class Table(table.Table):
    has_secrets = False

    def __init__(self, rules: Rules, seats: Sequence[Seat], ground: Ground) -> None:
        self.design = rules, seats, ground
        self._rules, self._ground, self._names = rules, ground, contest.seat_names(seats)
        self._board = view.bare_board(ground)

    def view(self, state: Any) -> View:
        frame = view.frame(state, self._rules, self._ground, self._names, [])
        rolled = [Die(int(state.launch.rolled), "Launch", int(state.seat) + 1)]
        return self.moment(state, frame, rolled if state.stage == LANDING else [])

    def moment(self, state: Any, frame: Frame, dice: list[Die], mover: int | None = None) -> View:
        robots = {n: p | {"figure": "robot"} for n, p in frame.pieces.items() if p["at"]}
        panels = []
        for seat, name in enumerate(self._names):
            held, own = frame.pieces[name]["headquarters"], state["headquarters"]["owner"] == seat
            fielded = sum(robot["colour"] == seat + 1 for robot in robots.values())
            gauges = [Gauge("Headquarters", held), Gauge("Robots", fielded)]
            if saved := int(state["headquarters"]["waited"][own].max(initial=0)):
                most = self._rules.big_wait
                gauges.append(Gauge("Saved for a big one", min(saved, most), most))
            panels.append(Panel(name, seat, gauges, note="" if held else "Out", out=not held))
        drawn = replace(frame, pieces=robots, status=[])
        return View(drawn, self._board, panels=panels, dice=dice, mover=mover)

    def witness(self, seat: int, people: Collection[int]) -> "Witness":
        return Witness(self, people)

    def choice(
        self, state: Any, legal: Mapping[str, int], laid: Sequence[str], trial: "Rehearsal"
    ) -> Choice:
        return decisions.choice(state, legal, self._ground)

    def luck_seen(self, state: Any, seat: int) -> object:
        return int(state["luck"][DICE]), int(state["dice_rolled"])

    def guide(self) -> Guide:
        rules = self._rules
        movers = "Each of your robots" if rules.moves == "all" else "One of your robots"
        merge = "Two small robots side by side may merge. They freeze (z), and become one big (B)."
        go = [
            "Each headquarters may launch a robot. Roll the die, and it flies that many squares "
            "along a row or a column.",
            f"Skip {count(rules.big_wait, 'turn')} of launching, and the next may be a big robot.",
            f"{movers} may move: a small one {count(rules.small_speed, 'square')}, and a big one "
            f"{rules.big_speed}. One that has just been launched must wait.",
            *([merge] if rules.merge else []),
        ]
        fights = [
            "Move into an enemy robot to attack it. Both roll, and the lower leaves the board. A "
            f"big robot's roll counts {rules.big_multiplier} times. A frozen one cannot roll.",
            "Attack a headquarters in the same way, to capture it. A white one is free to take.",
            "A player with no headquarters is out.",
        ]
        aim = "Capture your rivals' headquarters. The last player who has one wins."
        return Guide(aim, {"Your go, in any order": go, "Fights": fights})

    def verdict(self, state: Any, metrics: Mapping[str, float]) -> Verdict:
        turns = count(int(metrics["turns"]), "turn")
        if metrics["timeout"]:
            return Verdict(f"After {turns}, more than one player still has a headquarters.")
        return Verdict(f"After {turns}, only {self._names[state.seat]} has a headquarters left.")


class Witness(Narrator):
    """A narrator that tells each deed as it is done, but a bot's plain moves all at once."""

    def __init__(self, table: Table, people: Collection[int]) -> None:
        super().__init__(*table.design)
        self._table, self._people = table, people
        self.views: list[View] = []
        self._dice_shown: list[Die] = []
        self._acted = False

    def follow(self, state: Any, events: Any) -> None:
        lines = [(kind, details.tolist()) for kind, details in events.tolist()]
        ended = any(kind == Happening.GO_ENDED for kind, _ in lines)
        self._lines += (line for line in lines if line[0] != Happening.GO_ENDED)
        only_moves = all(kind == Happening.MOVED for kind, _ in self._lines)
        waits = only_moves and state.seat not in self._people and not ended
        if (self._lines and not waits) or (ended and not self._acted):
            frame, mover = self._frame(state), int(state.seat) if state.turn else None
            self.views.append(self._table.moment(state, frame, self._dice_shown, mover))
            self._lines, self._dice_shown, self._acted = [], [], True
        self._acted &= not ended

    def _ending(self) -> list[str]:
        return []

    def _launched(self, who: int, start: int, rolled: int, square: int) -> None:
        super()._launched(who, start, rolled, square)
        self._dice_shown.append(Die(rolled, "Launch", int(self._state.seat) + 1))

    def _no_room(self, start: int, rolled: int, *_: int) -> None:
        super()._no_room(start, rolled)
        self._dice_shown.append(Die(rolled, "Launch", int(self._state.seat) + 1))

    def _rolled(self, attack: int, defence: int, ties: int, _: int) -> None:
        super()._rolled(attack, defence, ties, _)
        self._dice_shown += (
            Die(attack, "Attack", int(self._state.seat) + 1),
            Die(defence, "Defence"),
        )
