"""A game as frames in plain English: one for the start, and one for each player's go."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tuner.core import contest
from tuner.core.errors import listed
from tuner.core.game import Story
from tuner.core.views import Frame
from tuner.games.robotron import view
from tuner.games.robotron.ground import Ground
from tuner.games.robotron.settings import Rules, Seat
from tuner.games.robotron.state import ROLL_BONUS, WHITE, Happening, square_of

_KEY = "A robot shows its seat's number, with B if it is big and z while it is frozen to merge."


def _at(square: int) -> list[int]:
    return list(square_of(square))


class Narrator:
    def __init__(self, rules: Rules, seats: Sequence[Seat], ground: Ground) -> None:
        self._rules, self._seats, self._ground = rules, seats, ground
        self._names = contest.seat_names(seats)
        self._frames: list[Frame] = []
        self._lines: list[tuple[int, list[int]]] = []

    def follow(self, state: Any, events: Any) -> None:
        for kind, details in events.tolist():
            if kind == Happening.GO_ENDED:
                self._frames.append(self._frame(state))
                self._lines = []
            else:
                self._lines.append((kind, details.tolist()))

    def story(self, metrics: dict[str, float]) -> Story:
        # Headquarters change hands and bonuses go, so the frames draw them, on a bare board.
        return Story(metrics, self._frames, view.bare_board(self._ground))

    def _frame(self, state: Any) -> Frame:
        """Return the go that has just been played, from its log and the position that it left."""
        self._state, self._name = state, self._names[state.seat]
        self._events: list[str] = []
        self._moves: list[str] = []
        self._clashes: list[list[int]] = []
        self._dice = ""
        for kind, details in self._lines:
            getattr(self, f"_{Happening(kind).name.lower()}")(*details)
        self._tell_moves()
        if not state.turn:
            return self._drawn([self._opening(), _KEY], "The start")
        told = self._events or [f"{self._name} does nothing."]
        return self._drawn([*told, *self._ending()], self._name)

    def _drawn(self, events: list[str], phase: str) -> Frame:
        table = view.frame(self._state, self._rules, self._ground, self._names, events)
        shots = [{"area": self._clashes}] if self._clashes else []
        return replace(table, phase=phase, shots=shots)

    def _opening(self) -> str:
        homes = zip(self._names, self._ground.homes, strict=True)
        corners = listed((f"{name} on {list(home)}" for name, home in homes), "and")
        return f"The headquarters are {corners}. {self._names[self._state.first_seat]} starts."

    def _ending(self) -> list[str]:
        if self._state.standing == 1:
            return [f"{self._name} is the last player left, and wins."]
        over = self._state.next_go >= self._rules.max_turns * len(self._names)
        return ["Time runs out."] if over else []

    def _say(self, event: str) -> None:
        self._tell_moves()
        self._events.append(event)

    def _tell_moves(self) -> None:
        if self._moves:
            self._events.append(f"{self._name} moves {listed(self._moves, 'and')}.")
        self._moves = []

    def _robot(self, who: int) -> str:
        robot = self._state.robots[who]
        return f"{self._names[robot.seat]}'s {'big' if robot.kind else 'small'} robot"

    def _attack(self, who: int, target: str, square: int, result: str) -> None:
        self._say(f"{self._robot(who)} attacks {target} on {_at(square)}{result}.")
        self._clashes.append(_at(square))
        self._dice = ""

    def _waited(self, square: int, turns: int, *_: int) -> None:
        whole = self._rules.big_wait_skips == "turn"
        skipped = "the turn" if whole else f"the launch from {_at(square)}"
        saved = f"{min(turns, self._rules.big_wait)} of {self._rules.big_wait}"
        self._say(f"{self._name} skips {skipped}, saving for a big robot ({saved}).")

    def _launched(self, who: int, start: int, rolled: int, square: int) -> None:
        size = "big" if self._state.robots[who].kind else "small"
        flight = f"from {_at(start)} to {_at(square)}"
        self._say(f"{self._name} rolls {rolled}, and launches a {size} robot {flight}.")

    def _no_room(self, start: int, rolled: int, *_: int) -> None:
        self._say(f"{self._name} rolls {rolled}, and has no room to launch from {_at(start)}.")

    def _moved(self, start: int, square: int, *_: int) -> None:
        self._moves.append(f"{_at(start)} to {_at(square)}")

    def _rolled(self, attack: int, defence: int, ties: int, _: int) -> None:
        after = {0: "", 1: " after a tie"}.get(ties, f" after {ties} ties")
        self._dice = f", and {'wins' if attack > defence else 'loses'} {attack} to {defence}{after}"

    def _fought(self, who: int, whom: int, square: int, _: int) -> None:
        frozen = ", which is frozen and is destroyed. Its partner stays small"
        self._attack(who, self._robot(whom), square, self._dice or frozen)

    def _stormed(self, who: int, owner: int, square: int, won: int) -> None:
        if owner == WHITE:
            self._say(f"{self._robot(who)} takes the white headquarters on {_at(square)}.")
            return
        result = self._dice + (f". {self._name} captures it" if won else "")
        self._attack(who, f"{self._names[owner]}'s headquarters", square, result)

    def _knocked_out(self, seat: int, *_: int) -> None:
        self._say(f"{self._names[seat]} has no headquarters left, and is out.")

    def _upgraded(self, who: int, square: int, kind: int, _: int) -> None:
        gain = "rolls" if kind == ROLL_BONUS else "speed"
        self._say(f"{self._robot(who)} takes the bonus on {_at(square)}: +1 to its {gain}.")

    def _froze(self, square: int, other: int, *_: int) -> None:
        self._say(f"{self._name}'s robots on {_at(square)} and {_at(other)} freeze, to merge.")

    def _merged(self, square: int, other: int, *_: int) -> None:
        self._say(f"{self._name}'s robots on {_at(square)} and {_at(other)} become a big one.")

    def _refused(self, index: int, *_: int) -> None:
        orders = [order for turn in self._seats[self._state.seat].script or () for order in turn]
        self._say(f"The rules do not let {self._name} `{orders[index].text}` now.")
