"""A game's recorded events, as frames that say why each step did or did not fire."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tuner.core.game import Story
from tuner.core.setting_types import FACINGS, plain_number
from tuner.core.views import Frame, Square
from tuner.games.us_vs_it.ground import Ground
from tuner.games.us_vs_it.program.words import YES_OR_NO
from tuner.games.us_vs_it.settings import Robot, Rows
from tuner.games.us_vs_it.setup import Packed, armoury
from tuner.games.us_vs_it.state import EXPLOSION, FAR, ROBOT, STRIDE, Happening, TankAction

_AHEAD = ((0, -1), (1, 0), (0, 1), (-1, 0))
_WHY_IDLE = {
    Happening.BLOCKED: "the way is blocked",
    Happening.NO_TARGET: "there is no such {foe}",
    Happening.FACING_ALREADY: "it already faces that way",
    Happening.LOCKED_ALREADY: "that {foe} is its target already",
}


def _plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _spoken(name: str) -> str:
    return name.replace("_", " ")


class Narrator:
    """A narrator with a method for each happening, which takes the event's detail and amount."""

    _foe = "tank"

    def __init__(
        self,
        robot: Robot,
        names: Sequence[str],
        ground: Ground,
        packed: Packed,
        tank_actions: Sequence[str] = (),
    ) -> None:
        self._ground, self._tank_actions = ground, tank_actions
        self._names = {**dict(enumerate(names)), ROBOT: "robot"}
        self._listen_to(robot, packed)
        self._events: list[Any] = []
        self._frames: list[Frame] = []
        self._pieces: dict[str, dict[str, Any]] = {}
        self._mines: list[Square] = []
        self._draft: dict[str, Any] = {}
        self._turn, self._phase, self._who = 0, "Set-up", ROBOT
        self._square, self._facing, self._hp = (0, 0), 0, 0

    def _listen_to(self, robot: Robot, packed: Packed) -> None:
        """Take the events from here on to be this robot's."""
        self._robot, self._packed = robot, packed
        self._orders = [(n, c) for n, step in enumerate(robot.program, 1) for c in step.clauses]
        self._weapons = list(armoury(robot).items())
        self._readings: dict[int, float] = {}

    def follow(self, state: Any, events: Any) -> None:
        self._events += events.tolist()

    def _as_told(self) -> Iterable[Any]:
        """Return each event's fields."""
        return self._events

    def story(self, metrics: dict[str, float]) -> Story:
        self._open()
        self._hear(self._as_told())
        self._conclude(bool(metrics["timeout"]))
        self._open()
        return Story(metrics, self._frames)

    def _hear(self, events: Iterable[Any]) -> None:
        for kind, self._turn, self._who, detail, amount, piece in events:
            self._square, self._facing, self._hp = (piece[0], piece[1]), piece[2], piece[3]
            tell: Callable[[int, Any], None] = getattr(self, f"_{Happening(kind).name.lower()}")
            tell(detail, plain_number(amount))
            self._pieces[self._names[self._who]] = {
                "at": list(self._square) if self._on_board else None,
                "facing": FACINGS[self._facing],
                "hp": self._hp,
            }
            if kind == Happening.ESCAPED:
                self._pieces[self._names[self._who]]["beyond"] = list(self._square)

    def _conclude(self, timed_out: bool) -> None:
        if timed_out:
            self._open(f"Time is up after {_plural(self._turn, 'turn')}.", phase="The end")

    def _open(self, *events: str, **more: Any) -> None:
        """Close the frame so far, and start the next."""
        if self._draft.get("events"):
            marks = [{"kind": "mine", "at": list(mine)} for mine in self._mines]
            self._frames.append(Frame(**self._draft, pieces=dict(self._pieces), marks=marks))
        self._draft = {"turn": self._turn, "phase": self._phase, "events": [*events], "shots": []}
        self._draft |= more

    def _say(self, sentence: str) -> None:
        self._draft["events"].append(sentence)

    @property
    def _name(self) -> str:
        return "The robot" if self._who == ROBOT else self._names[self._who]

    @property
    def _on_board(self) -> bool:
        return self._ground.holds(self._square) and (self._hp > 0 or self._who == ROBOT)

    def _act(self, deed: str) -> None:
        """Tell an action. A tank's is a frame of its own, and the robot's belongs to its step."""
        (self._say if self._who == ROBOT else self._open)(f"{self._name} {deed}.")

    def _placed(self, *_: int) -> None:
        self._say(f"{self._name} starts on {list(self._square)}, facing {FACINGS[self._facing]}.")

    def _robot_turn(self, actions: int, _: int) -> None:
        self._phase = f"{self._name}'s turn"
        self._open(f"{self._name} has {_plural(actions, 'action')}.")

    def _tanks_turn(self, *_: int) -> None:
        self._phase = "The tanks' turn"

    def _reading(self, instruction: int, value: float) -> None:
        self._readings[instruction] = value

    def _step(self, order: int, verdict: str, fired: bool) -> None:
        number, clause = self._orders[order]
        start, end = self._packed.triggers[order]
        reasons = [self._reason(at, v) for at, v in self._readings.items() if start <= at < end]
        self._readings.clear()
        trigger = None if clause.condition else self._robot.triggers.get(clause.action)
        text = f"{clause} if {trigger.text}" if trigger else str(clause)
        because = f" ({', '.join(dict.fromkeys(reasons))})" if reasons else ""
        if order and self._orders[order - 1][0] == number:
            self._say(f"Step {number}, else {text}: {verdict}{because}.")
            self._draft["fired"] = fired
        else:
            self._open(f"Step {number}, {text}: {verdict}{because}.", step=number, fired=fired)

    def _reason(self, instruction: int, value: float) -> str:
        sense = self._packed.senses[instruction]
        if sense.name in YES_OR_NO:
            return f"{sense.text} is {'true' if value else 'false'}"
        unseen = value == FAR and sense.name in ("range_ahead", "nearest_tank", "target_range")
        return f"{sense.text} is {value}{f', with no {self._foe}' * unseen}"

    def _unmet(self, order: int, _: int) -> None:
        self._step(order, "does not fire", False)

    def _fired(self, order: int, _: int) -> None:
        self._step(order, "fires", True)

    def _idle(self, order: int, why: Happening) -> None:
        self._step(order, f"{_WHY_IDLE[why].format(foe=self._foe)}, so no action is spent", False)

    def _blocked(self, order: int, _: int) -> None:
        self._idle(order, Happening.BLOCKED)

    def _no_target(self, order: int, _: int) -> None:
        self._idle(order, Happening.NO_TARGET)

    def _facing_already(self, order: int, _: int) -> None:
        self._idle(order, Happening.FACING_ALREADY)

    def _locked_already(self, order: int, _: int) -> None:
        self._idle(order, Happening.LOCKED_ALREADY)

    def _went_round(self, actions: int, _: int) -> None:
        self._open(f"{self._name} starts again from step 1, with {_plural(actions, 'action')}.")

    def _out_of_actions(self, step: int, _: int) -> None:
        last = len(self._robot.program)
        which = f"Step {last} is" if step + 1 == last else f"Steps {step + 1} to {last} are"
        self._open(f"{which} not reached: the robot has no actions left.", fired=False)

    def _moved(self, *_: int) -> None:
        self._act(f"moves to {list(self._square)}")

    def _reversed(self, *_: int) -> None:
        self._act(f"reverses to {list(self._square)}")

    def _turned(self, quarters: int, _: int) -> None:
        way = {-1: "left", 1: "right", 2: "around"}[quarters]
        self._act(f"turns {way} to face {FACINGS[self._facing]}")

    def _locked(self, tank: int, _: int) -> None:
        self._act(f"locks on to {self._names[tank]}")

    def _aimed(self, which: int, tank: int) -> None:
        (name, damage), foe = self._weapons[which], self._names[tank]
        distance = self._lob(foe)
        self._act(f"aims the {_spoken(name)} at {foe}, at range {distance}")
        if not any(damage[distance - 1 : distance]):
            self._say("It does no damage at that range.")

    def _lob(self, name: str) -> int:
        """Draw a shot at this piece, and give its range."""
        at = self._pieces[name]["at"]
        shot = {"by": self._names[self._who], "from": list(self._square), "to": at}
        self._draft["shots"].append(shot)
        return int(max(abs(there - here) for there, here in zip(at, self._square, strict=True)))

    def _pushed(self, *_: int) -> None:
        self._say(f"{self._name} is pushed to {list(self._square)}.")

    def _struck(self, which: int, distance: int) -> None:
        name, damage = self._weapons[which]
        if which == EXPLOSION:
            self._explode()
        if isinstance(damage, tuple):
            self._blast(damage, self._square, self._facing)
        else:
            self._beam(distance)
            if distance == FAR:
                self._say(f"No {self._foe} is in the {name}'s line.")
            elif not any(damage[distance - 1 : distance]):
                self._say(f"The {name} does no damage at range {distance}.")

    def _explode(self) -> None:
        self._open("The robot explodes.", phase="The end")

    def _beam(self, distance: int) -> None:
        (column, row), (east, south) = self._square, _AHEAD[self._facing]
        reach = min(distance, int(self._ground.sight[row, column, self._facing]))
        end = [column + east * reach, row + south * reach]
        self._draft["shots"].append(
            {"by": self._names[self._who], "from": [column, row], "to": end}
        )

    def _blast(self, grid: Rows, centre: Square, facing: int) -> None:
        (east, south), reach = _AHEAD[facing], len(grid) // 2
        squares = [
            (centre[0] + ahead * east - right * south, centre[1] + ahead * south + right * east)
            for ahead, row in zip(range(reach, -reach - 1, -1), grid, strict=True)
            for right, damage in enumerate(row, -reach)
            if damage
        ]
        area = [list(square) for square in squares if self._ground.holds(square)]
        self._draft["shots"].append({"by": self._names[ROBOT], "area": area})

    def _hurt(self, absorbed: int, damage: int) -> None:
        if absorbed:
            self._say(f"Its shields absorb {absorbed}.")
        self._lose(damage, f" on row {self._square[1]}" if self._who == ROBOT else "")

    def _lose(self, damage: int, where: str) -> None:
        if self._hp == 0:
            self._say(f"{self._name} takes {damage} and is destroyed{where}.")
        elif damage:
            self._say(f"{self._name} takes {damage}, and has {self._hp} left.")

    def _mine_dropped(self, *_: int) -> None:
        self._mines.append(self._square)
        self._act(f"drops a mine on {list(self._square)}")

    def _mine_there(self, *_: int) -> None:
        self._say("There is a mine here already.")

    def _mine_exploded(self, square: int, facing: int) -> None:
        mine = (square % STRIDE, square // STRIDE)
        self._open(f"The mine on {list(mine)} explodes.")
        self._mines.remove(mine)
        self._blast(self._robot.mine.grid, mine, facing)

    def _repaired(self, regained: int, _: int) -> None:
        self._act(f"repairs itself to {self._hp}" if regained else "has nothing to repair")

    def _shielded(self, shields: int, _: int) -> None:
        self._act(f"has {_plural(shields, 'shield')} up")

    def _escaped(self, *_: int) -> None:
        self._act("crosses the goal line")

    def _shot(self, distance: int, damage: int) -> None:
        miss = "shoots, but does no damage" if distance else "shoots at nothing"
        self._act(f"shoots from range {distance}" if damage else miss)
        self._beam(distance or FAR)

    def _spent(self, action: int, repeated: int) -> None:
        deed = self._tank_actions[action]
        if action >= TankAction.FIRST_WEAPON:
            deed = f"use its {_spoken(deed)}"
        elif action in (TankAction.LEFT, TankAction.RIGHT):
            deed = f"turn {deed}"
        self._act(f"tries to {deed}{' again' * repeated}, but cannot")

    def _launched(self, which: int, _: int) -> None:
        self._act(f"uses its {_spoken(self._tank_actions[TankAction.FIRST_WEAPON + which])}")
        self._lob(self._names[ROBOT])

    def _put_off(self, *_: int) -> None:
        self._act("lets another tank go first")

    def _stunned(self, *_: int) -> None:
        self._act("is stunned, and loses its turn")
