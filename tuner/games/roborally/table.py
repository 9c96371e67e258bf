"""A race as the people at the table see it: their cards, and each robot's panel."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tuner.core.choices import Choice, Guide, Verdict, count
from tuner.core.views import Board, Frame, Gauge, Panel, View, Zone
from tuner.engine import table
from tuner.games.roborally import choices
from tuner.games.roborally.decisions import Question
from tuner.games.roborally.happenings import Happening as H
from tuner.games.roborally.state import BOTS
from tuner.games.roborally.story import PROGRAMMING, Narrator
from tuner.games.roborally.view import Viewer

if TYPE_CHECKING:
    from tuner.engine.rehearsal import Rehearsal

_UNTOLD = (H.DRAWS, H.PROGRAMS, H.STYLE)
"""A person sees their own cards on the table, and must not hear of anybody else's."""
_PRIVATE = (H.STACKS,)
_FLOOR = [
    "Robots push each other, and walls stop them.",
    "After each card, belts carry a robot one square, and express belts two. Then pushers push, "
    "gears turn, and the lasers fire. Each robot also shoots straight ahead.",
]


class Table(table.Table):
    def __init__(self, viewer: Viewer, board: Board, at_turns_end: bool, pierce: bool) -> None:
        self._at_turns_end, self._pierce = at_turns_end, pierce
        self._viewer, self._counters = viewer, board.counters
        self._board = replace(board, counters={})
        self._flags = len(viewer.narrator.board.flags)

    def view(self, state: Any, seat: int, frame: Frame, mover: int | None = None) -> View:
        """Show the frame, with the cards of the state. No later register is turned up yet."""
        viewer, past = self._viewer, bool(frame.events)
        revealed, lit = int(state["revealed"]), frame.register
        if past and (lit or frame.phase == PROGRAMMING):
            revealed = min(revealed, lit or 0)
        panels = []
        for other, name in enumerate(viewer.names):
            piece = frame.pieces[name]
            gauges = [
                Gauge(label, piece[key], self._flags if key == "flags" else None)
                for key, label in self._counters.items()
                if key in piece
            ]
            shown = Zone("Registers", viewer.registers(state, other, revealed, lit), row=True)
            zones = [shown] if other != seat else []
            zones += [Zone("Upgrades", held)] if (held := viewer.upgrades(state, other)) else []
            out = piece.get("lives") == 0
            note = "Out" if out else viewer.note(state, other) if piece["at"] else "Destroyed"
            panels.append(Panel(name, other, gauges, zones, note, out))
        hand = [
            Zone("Your registers", viewer.registers(state, seat, None, lit), row=True),
            Zone("Your hand", viewer.hand(state, seat)),
            Zone("Your upgrades", viewer.upgrades(state, seat)),
        ]
        shop = viewer.shop(state) if state["question"] == Question.SHOP else []
        pieces = {name: piece | {"figure": "robot"} for name, piece in frame.pieces.items()}
        return View(
            replace(frame, pieces=pieces, status=[]),
            self._board,
            [zone for zone in hand if zone.cards],
            panels,
            [Zone("The shop", shop)] if shop else [],
            mover=mover,
        )

    def witness(self, seat: int, people: Collection[int]) -> "Witness":
        return Witness(self, self._viewer.narrator.fresh(), seat)

    def choice(
        self, state: Any, legal: Mapping[str, int], laid: Sequence[str], trial: "Rehearsal"
    ) -> Choice:
        return choices.choice(self._viewer, state, legal, laid, trial)

    def luck_seen(self, state: Any, seat: int) -> object:
        # A card that was stacked on the deck is drawn with no luck at all.
        shown = state["turn"], state["revealed"], state["robots"][seat]["deck"]["count"]
        return [*map(int, shown), *state["luck"][:BOTS].tolist()]

    def guide(self) -> Guide:
        flags = "the flag" if self._flags == 1 else f"all {self._flags} flags, in order"
        when = " You must end a turn on each." if self._at_turns_end else ""
        beam = "passes through robots, and hits all" if self._pierce else "stops at the first robot"
        rules = {**self._viewer.rules, "The floor": [*_FLOOR, f"A beam {beam} in its way."]}
        return Guide(f"Be the first to reach {flags}.{when}", rules)

    def verdict(self, state: Any, metrics: Mapping[str, float]) -> Verdict:
        names, turns = self._viewer.names, count(int(metrics["turns"]), "turn")
        if metrics["draw"]:
            return Verdict("Every robot has lost its last life.")
        first = names[min(range(len(names)), key=lambda seat: metrics[f"rank_{seat + 1}"])]
        if metrics["timeout"]:
            return Verdict(f"Nobody reached the last flag in {turns}. {first} was in the lead.")
        return Verdict(f"{first} reached the last flag first, after {turns}.")


class Witness:
    def __init__(self, table: Table, narrator: Narrator, seat: int) -> None:
        self._table, self._narrator, self._seat = table, narrator, seat
        self.views: list[View] = []

    def follow(self, state: Any, events: Any) -> None:
        told = (event for event in events if self._may_hear(event))
        for frame, mover in self._narrator.tell(told):
            self.views.append(self._table.view(state, self._seat, frame, mover))

    def _may_hear(self, event: Any) -> bool:
        private = event["kind"] in _PRIVATE and event["who"] != self._seat
        return event["kind"] not in _UNTOLD and not private
