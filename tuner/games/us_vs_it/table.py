"""The game as the people who drive the tanks see it, in their words."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tuner.core.choices import Choice, Guide, Verdict, count
from tuner.core.views import Board, Die, Feature, Frame, Gauge, Panel, View
from tuner.engine import table
from tuner.games.us_vs_it import choices
from tuner.games.us_vs_it.checks import tank_names
from tuner.games.us_vs_it.ground import Ground
from tuner.games.us_vs_it.printing.table import in_play
from tuner.games.us_vs_it.program import english
from tuner.games.us_vs_it.settings import Rules, Seat
from tuner.games.us_vs_it.setup import Packed
from tuner.games.us_vs_it.state import ROBOT, TANK_DICE, TANK_NOISE
from tuner.games.us_vs_it.story import Narrator

if TYPE_CHECKING:
    from tuner.engine.rehearsal import Rehearsal


class Table(table.Table):
    has_secrets = False

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        knobs: Mapping[str, float],
        board: Board,
        ground: Ground,
        packed: Packed,
        steps: list[str],
    ) -> None:
        self.rules, self.names, self.ground, self.packed = rules, tank_names(seats), ground, packed
        self._seats, self._knobs, self._steps = seats, knobs, steps
        last_row = ((column, board.height) for column in range(1, board.width + 1))
        goal = [Feature("destroy it on this row", at, "tile", "orange") for at in last_row]
        self._board = replace(board, features=[*goal, *board.features])

    def view(self, frame: Frame, dice: Sequence[Die] = (), mover: int | None = None) -> View:
        robot = frame.pieces.get("robot", {"hp": self.rules.robot.hp})
        note = "Escaped" if "beyond" in robot else "" if robot["hp"] else "Destroyed"
        health = Gauge("Hit points", robot["hp"], self.rules.robot.hp)
        panels = [Panel("The robot", None, [health], [], note, not robot["hp"], self._steps)]
        looks: dict[str, dict[str, Any]] = {"robot": {"figure": "robot"}}
        for seat, (name, own) in enumerate(zip(self.names, self._seats, strict=True)):
            most = own.hp or self.rules.tanks.hp
            left = frame.pieces.get(name, {"hp": most})["hp"]
            note = "Destroyed" if not left else "Damaged" if left < most else ""
            panels.append(Panel(name, seat, [Gauge("Hit points", left, most)], [], note, not left))
            looks[name] = {"figure": "tank", "colour": seat + 1, "symbol": str(seat + 1)}
        pieces = {name: piece | looks[name] for name, piece in frame.pieces.items()}
        drawn = replace(frame, pieces=pieces)
        return View(drawn, self._board, panels=panels, dice=list(dice), mover=mover)

    def witness(self, seat: int, people: Collection[int]) -> "Witness":
        return Witness(self)

    def choice(
        self, state: Any, legal: Mapping[str, int], laid: Sequence[str], trial: "Rehearsal"
    ) -> Choice:
        return choices.choice(state, legal, trial, self.rules.tanks)

    def luck_seen(self, state: Any, seat: int) -> object:
        return state["luck"][:TANK_NOISE].tolist()

    def guide(self) -> Guide:
        aim = (
            f"Destroy the robot on row {self._board.height}, just before it reaches the goal line."
        )
        idea = [
            "The tanks are a team. The robot has no player. Each turn it goes down its steps, and "
            "does each one that applies, for as long as it has actions left.",
            "If it crosses the goal line, you lose. If it dies on an earlier row, that is no win.",
            "Never hold your fire. If the robot dies too soon, make it stronger for the next game.",
        ]
        clicking = [
            "One click on the board plays a tank's whole go. Point first, to see what it would do.",
            "From an orange square or arrow, the tank then shoots with any actions that are left.",
            "The buttons take one action at a time.",
        ]
        rules = in_play(self.rules, self._seats, self._knobs)
        return Guide(aim, {"The idea": idea, "On the screen": clicking, **rules})

    def verdict(self, state: Any, metrics: Mapping[str, float]) -> Verdict:
        row, last = int(metrics["final_row"]), self._board.height
        if metrics["escaped"]:
            left = count(int(metrics["robot_hp"]), "hit point")
            why = f"It crossed the goal line with {left} left. You had to destroy it on row {last}."
            return Verdict(why, "You lose: the robot escapes")
        if metrics["died_early"]:
            why = f"It fell on row {row}, and only row {last} is a win. It was too weak for you."
            return Verdict(why, "No win: the robot died too soon")
        if metrics["timeout"]:
            turns = count(int(metrics["turns"]), "turn")
            return Verdict(f"After {turns}, the robot was neither destroyed nor across the line.")
        close = ", and would have escaped on its next turn" if metrics["brink"] else ""
        return Verdict(f"The robot was destroyed on row {last}, the last one{close}.", "You win!")


class Witness(Narrator):
    """A narrator for the table, which names each step by its deed, and shows the dice."""

    def __init__(self, table: Table) -> None:
        robot, actions = table.rules.robot, table.rules.tanks.action_names
        super().__init__(robot, table.names, table.ground, table.packed, actions)
        self._table = table
        self.views: list[View] = []
        self._dice: list[Die] = []
        self._mover: int | None = None
        self._luck: list[int] = []
        self._rolled: set[int] = set()
        """The tanks whose dice have been rolled since the referee last stopped."""
        self._open()

    def follow(self, state: Any, events: Any) -> None:
        luck = state["luck"][TANK_DICE:TANK_NOISE].tolist()
        self._rolled = {seat for seat, was in enumerate(self._luck) if was != luck[seat]}
        self._luck = luck
        self._hear(events.tolist())
        self._open()

    def _open(self, *events: str, **more: Any) -> None:
        super()._open(*events, **more)
        self.views += (self._table.view(each, self._dice, self._mover) for each in self._frames)
        self._frames, self._dice = [], []
        self._mover = None if self._who == ROBOT else self._who

    def _step(self, order: int, verdict: str, fired: bool) -> None:
        number, clause = self._orders[order]
        deed = english.step([replace(clause, condition=None)])
        idle = f"is skipped: {verdict.partition(',')[0]}." if "," in verdict else "is skipped."
        said = f"Step {number}: {deed[0].lower()}{deed[1:]}" if fired else f"Step {number} {idle}"
        if order and self._orders[order - 1][0] == number:
            self._draft |= {"events": [said], "fired": fired}
        else:
            self._open(said, step=number, fired=fired)

    def _placed(self, *_: int) -> None:
        if self._who == ROBOT:
            self._say("The tanks have lined up, and the robot sets off for the goal line.")

    def _shot(self, distance: int, damage: int) -> None:
        super()._shot(distance, damage)
        if distance and self._who in self._rolled:
            self._dice = [Die(damage, "Damage", self._who + 1)]
