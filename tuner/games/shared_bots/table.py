"""The game as the people at the table see it: the programs, their hand, and the scores."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tuner.core.choices import Choice, Guide, Verdict, count
from tuner.core.views import Card, Frame, Gauge, Panel, View, Zone
from tuner.engine import table
from tuner.games.shared_bots import cards, choices, state, texts, view
from tuner.games.shared_bots.layout import Layout
from tuner.games.shared_bots.moments import Moment, Slot, barriers, snapshot
from tuner.games.shared_bots.script_syntax import LETTERS
from tuner.games.shared_bots.settings import Rules
from tuner.games.shared_bots.story import Narrator
from tuner.games.shared_bots.words import card_name, instruction_name

if TYPE_CHECKING:
    from tuner.engine.rehearsal import Rehearsal

_PHASES = {state.DISCARDING: "Order", state.ENDED: "The end"}


class Table(table.Table):
    def __init__(self, setup: Any, rules: Rules, layout: Layout, names: Sequence[str]) -> None:
        self.design = setup, rules, layout, names
        self._setup, self._rules, self._layout, self._names = self.design

    def view(self, game: Any, seat: int) -> View:
        """Others' discards for the order count as held until all have decided."""
        now, held = snapshot(self._setup, game), game["table"]["held"].tolist()
        held[seat] = now.hands[seat].total()
        frame = view.frame(now, self._names, _PHASES.get(now.phase, "Programming"), [])
        return self.moment(game, seat, now, frame, held)

    def moment(
        self,
        game: Any,
        seat: int,
        now: Moment,
        frame: Frame,
        held: Sequence[int],
        lit: str = "",
        mover: int | None = None,
    ) -> View:
        programs = [
            Zone(
                f"Robot {LETTERS[robot]}" + (f", carrying {load}" if load else ""),
                [self._slot(s, f"{LETTERS[robot]}{n}", lit) for n, s in enumerate(slots, 1)],
                row=True,
                colour=view.robot_colour(robot),
            )
            for robot, (slots, load) in enumerate(zip(now.programs, now.loads, strict=True))
        ]
        hand = [self._card(card, copies) for card, copies in sorted(now.hands[seat].items())]
        if not self._rules.passing:
            hand.append(replace(self._card(cards.NOOP, 1), text="Does nothing. Always free."))
        in_order = now.phase in (state.PROGRAMMING, state.RUNNING)
        panels = [
            Panel(
                name,
                other,
                [Gauge("Score", now.scores[other]), Gauge("Cards", held[other])],
                note=f"Plays {texts.ORDINALS[now.order.index(other)]}" if in_order else "",
            )
            for other, name in enumerate(self._names)
        ]
        pieces = {name: piece | {"figure": "robot"} for name, piece in frame.pieces.items()}
        return View(
            replace(frame, pieces=pieces, status=[]),
            view.board(self._layout, self._names, barriers(self._setup, game)),
            [Zone("Your hand", hand)],
            panels,
            programs,
            [Gauge("Round", f"{now.round} of {self._rules.rounds}")],
            mover=mover,
        )

    def _card(self, card: int, copies: int) -> Card:
        return Card(
            card_name(card),
            texts.text(card, self._rules),
            texts.sign(card),
            count=copies if copies > 1 else None,
            colour="blue" if card < cards.MOVES else "green" if card <= cards.NOOP else "red",
            place=choices.place_of(card),
        )

    def _slot(self, slot: Slot, place: str, lit: str) -> Card:
        guarded = slot.firewall != state.NOBODY
        notes = [f"{self._names[slot.firewall]}'s firewall"] if guarded else []
        text = ", ".join([*notes, "then Abort"] if slot.last else notes)
        if slot.card == cards.EMPTY:
            return Card(place, text, place=place, look="slot")
        moves = slot.action < cards.PICKUP
        return Card(
            instruction_name(slot),
            text,
            texts.ARROWS[slot.action] if moves else texts.sign(slot.action),
            colour="grey" if slot.laid_by == state.NOBODY else slot.laid_by + 1,
            place=place,
            look="lit" if place == lit else "face",
        )

    def witness(self, seat: int, people: Collection[int]) -> "Witness":
        return Witness(self, seat)

    def choice(
        self, game: Any, legal: Mapping[str, int], laid: Sequence[str], trial: "Rehearsal"
    ) -> Choice:
        return choices.choice(self._setup, game, legal, trial)

    def luck_seen(self, game: Any, seat: int) -> object:
        """Each turn begins with a draw."""
        return [int(game["table"][name]) for name in ("round_number", "phase", "turns")]

    def guide(self) -> Guide:
        aim = "Have the robots pick up items and drop them in your zone. The most items wins."
        return Guide(aim, texts.rules(self._rules), "Round")

    def verdict(self, game: Any, metrics: Mapping[str, float]) -> Verdict:
        best = int(max(metrics[f"score_{n}"] for n, _ in enumerate(self._names, 1)))
        rounds = count(int(metrics["turns"]), "round")
        return Verdict(f"After {rounds}, the best score is {best}. Each item delivered scored 1.")


class Witness(Narrator):
    def __init__(self, table: Table, seat: int) -> None:
        super().__init__(*table.design)
        self._table, self._seat, self._sees = table, seat, [seat]
        self.views: list[View] = []

    def follow(self, game: Any, events: Any) -> None:
        heard = len(self._moments)
        # A script's refused line would name a card that it may hold.
        super().follow(game, events[events["kind"] != state.REFUSAL])
        for index in range(heard, len(self._moments)):
            before, now = self._moments[max(index - 1, 0)], self._moments[index]
            if frame := self._told(before, now) if index else self._opening(now):
                held = [hand.total() for hand in now.hands]
                played = index and before.phase == state.PROGRAMMING
                aimed = (played or before.phase == state.RUNNING) and choices.has_slot(now.play)
                lit = f"{LETTERS[now.play.robot]}{now.play.slot + 1}" if aimed else ""
                mover = now.seat if played else None
                self.views.append(
                    self._table.moment(game, self._seat, now, frame, held, lit, mover)
                )
