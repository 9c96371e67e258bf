"""A recorded race as frames, in plain English."""

import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from tuner.core.errors import listed
from tuner.core.setting_types import FACINGS
from tuner.core.views import Frame
from tuner.engine.records import plain_layout
from tuner.games.roborally.boards.picture import flag_marks
from tuner.games.roborally.boards.settings import REGISTERS, Board
from tuner.games.roborally.cards import ACTIONS, TITLES
from tuner.games.roborally.decisions import PRIORITY
from tuner.games.roborally.happenings import Event
from tuner.games.roborally.happenings import Happening as H
from tuner.games.roborally.invariants import Audited
from tuner.games.roborally.settings import STYLES
from tuner.games.roborally.setup import square_of
from tuner.games.roborally.state import BETWEEN_REGISTERS

PROGRAMMING, CARD, FLOOR, VOLLEY, TURN_END = "Programming", "card", "floor", "volley", "Clean-up"
"""Scenes. Each has a frame of its own, and so does each card."""

Sentences = dict[H, tuple[str | None, str]]
"""The scene that a happening belongs to (None: the one in progress), and what is said of it."""

SENTENCES: Sentences = {
    H.STARTS: ("The start", "The robots line up."),
    H.STYLE: ("The start", "{who}'s style is {style}."),
    H.DRAWS: (PROGRAMMING, "{who} holds {hand}."),
    H.PROGRAMS: (PROGRAMMING, "{who} programs {program}."),
    H.PLAYS: (CARD, "{who} plays {card}."),
    H.CHANGES: (None, ""),
    H.PUSHES: (None, "{who} pushes {other}."),
    H.STOPPED: (None, "{who} can go no further."),
    H.FLOOR_MOVES: (FLOOR, ""),
    H.CARRIED: (FLOOR, "A belt carries {who} to {at}, facing {facing}."),
    H.HELD: (FLOOR, "A robot is in the way, so the floor cannot move {who}."),
    H.SHOVED: (FLOOR, "A pusher moves {who} to {at}."),
    H.GEARED: (FLOOR, "A gear turns {who} to face {facing}."),
    H.FALLS_IN: (None, "{who} falls into the pit at {place}."),
    H.FALLS_OFF: (None, "{who} goes over the edge at {place}."),
    H.CRUSHED: (FLOOR, "The crusher at {place} flattens {who}."),
    H.BOARD_LASER: (VOLLEY, "The laser at {place} hits {who} for {amount}."),
    H.ROBOT_LASER: (VOLLEY, "{other} shoots {who} for {amount}."),
    H.FLAG: (VOLLEY, "{who} reaches flag {amount}."),
    H.FLAG_RIDES: (FLOOR, "A belt carries flag {amount} to {place}."),
    H.FLAG_FALLS: (FLOOR, "Flag {amount} falls, and is put back at {place}."),
    H.SETTLED: (None, ""),
}
_TITLES = list(TITLES.values())


class Narrator:
    sentences = SENTENCES

    def __init__(self, board: Board, names: Sequence[str]) -> None:
        self.board, self.names = board, names
        self._flags = list(board.flags)
        self._events: list[bytes] = []
        self._drafts: list[dict[str, Any]] = []
        self._in_play = False
        """If so, it names no card that stays in a hand or a deck."""
        self._scene: tuple[int, int, str | None] | None = None

    def counters(self, seat: int, robot: Any) -> dict[str, int]:
        return {"flags": int(robot["reached"]), "damage": int(robot["damage"])}

    def track(self, event: Any) -> None:
        """Keep track of what `marks` and `status` show."""
        if event["kind"] in (H.FLAG_RIDES, H.FLAG_FALLS):
            self._flags[event["amount"] - 1] = square_of(self.board, int(event["detail"]))

    def marks(self) -> list[dict[str, Any]]:
        return flag_marks(self.board, self._flags)

    def status(self) -> list[str]:
        return []

    def word(self, name: str, event: Any) -> str:
        """Return what fills a gap in a sentence."""
        detail, robot = int(event["detail"]), event["robots"][event["who"]]
        match name:
            case "who" | "other":
                return self.names[event["who"] if name == "who" else detail]
            case "at" | "place":
                return str(self._square(robot["cell"] if name == "at" else detail))
            case "facing":
                return FACINGS[robot["facing"]]
            case "style":
                return list(STYLES)[detail]
            case "card":
                return _TITLES[detail]
            case "program":
                return ", ".join(
                    _TITLES[detail // PRIORITY**n % PRIORITY] for n in range(REGISTERS)
                )
            case "hand":
                hand = int(event["amount"]) << 4 * ACTIONS | detail
                counts = {title: hand >> 4 * n & 15 for n, title in enumerate(_TITLES)}
                held = [t if n == 1 else f"{t} ×{n}" for t, n in counts.items() if n]
                return ", ".join(held) or "no cards"
            case _:
                return str(event[name])

    def follow(self, state: Any, events: Any) -> None:
        self._events.append(events.tobytes())

    def _hear_all(self) -> Any:
        events = np.frombuffer(bytearray().join(self._events), plain_layout(Event))
        for event in events:
            self.track(event)
            self._hear(event)
        return events

    def fresh(self) -> "Narrator":
        """Return a copy of a narrator that has heard nothing yet."""
        return copy.deepcopy(self, {id(self.board): self.board})

    def tell(self, events: Iterable[Any]) -> Iterator[tuple[Frame, int | None]]:
        """Tell a race in play: the frames of these events, each with whose card it is."""
        movers, self._in_play = {}, True
        for event in events:
            self.track(event)
            self._hear(event)
            if self.sentences[H(event["kind"])][0] == CARD:
                movers[len(self._drafts) - 1] = int(event["who"])
        drafts = self._drafts
        self._drafts = [{**last, "events": [], "shots": [], "placed": ()} for last in drafts[-1:]]
        return ((self._frame(**d), movers.get(n)) for n, d in enumerate(drafts) if d["events"])

    def story(self, metrics: dict[str, float]) -> Audited:
        events = self._hear_all()
        ending = {"events": self._ending(metrics), "phase": "The end", "shots": []}
        self._drafts.append({**self._drafts[-1], **ending, "register": None, "placed": ()})
        return Audited(metrics, [self._frame(**draft) for draft in self._drafts], events=events)

    def _hear(self, event: Any) -> None:
        kind, turn, register = H(event["kind"]), int(event["turn"]), int(event["register"])
        scene, sentence = self.sentences[kind]
        between = register == BETWEEN_REGISTERS
        if between and scene in (VOLLEY, None):
            scene = TURN_END if sentence and not self._in(turn, PROGRAMMING) else None
        same_moment = self._scene is not None and self._scene[:2] == (turn, register)
        opens = scene == CARD or (scene is not None and self._scene != (turn, register, scene))
        if opens or not (same_moment or between):
            self._scene = (turn, register, scene)
            phase = scene if between else f"Register {register + 1}"
            number = None if between else register + 1
            self._drafts.append(
                {"turn": turn, "register": number, "phase": phase, "events": [], "shots": []}
            )
        draft, said = self._drafts[-1], sentence.format_map(_Words(self, event))
        draft.update(robots=event["robots"], marks=self.marks(), status=self.status())
        if said and not (kind == H.PUSHES and said in draft["events"]):
            draft["events"].append(said)
        if kind in (H.REBOOTS, H.RETURNS):
            draft["placed"] = (*draft.get("placed", ()), self.word("who", event))
        if kind in (H.BOARD_LASER, H.ROBOT_LASER):
            draft["shots"].append(self._shot(event))

    def _in(self, turn: int, scene: str) -> bool:
        return self._scene == (turn, BETWEEN_REGISTERS, scene)

    def _square(self, cell: int) -> list[int] | None:
        return list(square_of(self.board, int(cell))) if cell else None

    def _shot(self, event: Any) -> dict[str, Any]:
        cells, target = event["robots"]["cell"], event["who"]
        if event["kind"] == H.BOARD_LASER:
            return {"from": self._square(event["detail"]), "to": self._square(cells[target])}
        source, by = self._square(cells[event["detail"]]), self.word("other", event)
        return {"from": source, "to": self._square(cells[target]), "by": by}

    def pieces(self, robots: Any) -> dict[str, dict[str, Any]]:
        return {
            name: {
                "at": self._square(robot["cell"]),
                "facing": FACINGS[robot["facing"]],
                **self.counters(seat, robot),
            }
            for seat, (name, robot) in enumerate(zip(self.names, robots, strict=False))
        }

    def _frame(
        self, robots: Any, events: list[str], placed: Sequence[str] = (), **keys: Any
    ) -> Frame:
        pieces = self.pieces(robots)
        pieces |= {name: pieces[name] | {"placed": True} for name in placed}
        return Frame(events=events or ["Nothing happens."], pieces=pieces, **keys)

    def _ending(self, metrics: Mapping[str, float]) -> list[str]:
        ranks = {name: int(metrics[f"rank_{seat}"]) for seat, name in enumerate(self.names, 1)}
        order = sorted(ranks, key=ranks.__getitem__)
        if metrics["draw"]:
            result = "Every robot is out: a draw."
        else:
            result = "Time runs out." if metrics["timeout"] else f"{order[0]} wins."
        ranking = listed((f"{name} ({ranks[name]})" for name in order), "and")
        return [result, f"The ranking is {ranking}."] if len(order) > 1 else [result]


class _Words:
    def __init__(self, teller: Narrator, event: Any) -> None:
        self._teller, self._event = teller, event

    def __getitem__(self, name: str) -> str:
        return self._teller.word(name, self._event)
