"""A game's moments, told in plain English."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise, starmap
from typing import Any

from tuner.core.errors import listed
from tuner.core.views import Frame
from tuner.games.shared_bots import cards, state, view
from tuner.games.shared_bots.layout import Layout
from tuner.games.shared_bots.moments import Moment, Retold, Slot, barriers, snapshot
from tuner.games.shared_bots.moves import Play, play_of
from tuner.games.shared_bots.script_syntax import LETTERS
from tuner.games.shared_bots.settings import Rules
from tuner.games.shared_bots.words import aimed, card_list, card_name, instruction_name, slot_name

_AHEAD = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Narrator:
    def __init__(self, setup: Any, rules: Rules, layout: Layout, names: Sequence[str]) -> None:
        self._setup, self._rules, self._layout, self._names = setup, rules, layout, names
        self._moments: list[Moment] = []
        self._refused: list[tuple[int, Play]] = []
        self._sees: Container[int] = range(len(names))
        """The seats whose cards are told."""

    def follow(self, now: Any, events: Any) -> None:
        if not self._moments:
            self._board = view.board(self._layout, self._names, barriers(self._setup, now))
        for kind, move, result in events.tolist():
            if kind == state.REFUSAL:
                self._refused.append((result, play_of(move)))
            else:
                self._moments.append(snapshot(self._setup, now, move, result, self._refused))
                self._refused = []

    def story(self, metrics: dict[str, float]) -> Retold:
        return Retold(metrics, self._tell(self._moments), self._board, moments=self._moments)

    def _cards(self, seat: int, held: Counter[int]) -> str:
        count = held.total()
        return card_list(held) if seat in self._sees else f"{count} card{'s' * (count != 1)}"

    def _tell(self, moments: Sequence[Moment]) -> list[Frame]:
        return [self._opening(moments[0]), *filter(None, starmap(self._told, pairwise(moments)))]

    def _opening(self, now: Moment) -> Frame:
        return self._frame(now, "Setting up", ["The board is set, and the cards dealt."])

    def _told(self, before: Moment, now: Moment) -> Frame | None:
        if before.phase == state.ORDERING:
            phase, events = "Programming", list(self._order(before, now))
        elif before.phase == state.PROGRAMMING:
            phase, events = "Programming", list(self._play(before, now))
        elif before.phase == state.RUNNING:
            phase, events = "The robots run", list(self._run(before, now))
        else:
            phase, events = "The end", [self._ending(now)] * (now.phase == state.ENDED)
        if before.phase == state.RUNNING and now.phase == state.CLEARING and not events:
            events = ["The round is over."]
        return self._frame(now, phase, events) if events else None

    def _frame(self, now: Moment, phase: str, events: list[str]) -> Frame:
        hands = [self._cards(seat, hand) for seat, hand in enumerate(now.hands)]
        return view.frame(now, self._names, phase, events, hands)

    def _order(self, before: Moment, now: Moment) -> Iterator[str]:
        for seat, name in enumerate(self._names):
            if gone := before.hands[seat] - now.hands[seat]:
                yield f"{name} discards {self._cards(seat, gone)}."
            if lacking := Counter(line.detail for who, line in now.refused if who == seat):
                yield f"{name} cannot discard {card_list(lacking)}, though its script says to."
        yield f"The order is {listed((self._names[seat] for seat in now.order), 'then')}."

    def _play(self, before: Moment, now: Moment) -> Iterator[str]:
        name, fresh = self._names[now.seat], now.turns != before.turns
        for _, line in now.refused:
            verb = "pass" if line.card == cards.PASS else f"play {aimed(self._rules, line)}"
            yield f"{name} cannot {verb}, though its script says to."
        drew = " draws and" * (now.result != cards.EMPTY)
        if drew and now.seat in self._sees:
            drew = f" draws {card_name(now.result)} and"
        if now.play.card == cards.PASS:
            yield f"{name}{drew} passes." if fresh else f"{name} leaves it at that."
        else:
            yield f"{name}{drew} plays {aimed(self._rules, now.play)}{self._effect(before, now)}."
        if now.phase == state.RUNNING and self._slots_were_left(before, now):
            yield "Programming is over, and the empty slots become NoOps."

    def _effect(self, before: Moment, now: Moment) -> str:
        card, robot, slot, _ = now.play
        was, last = before.programs[robot][slot], before.programs[robot][-1]
        if card in (cards.OFF_BY_ONE, cards.GLITCH, cards.BUG):
            return (
                f": {instruction_name(was)} becomes {instruction_name(now.programs[robot][slot])}"
            )
        if card == cards.ABORT:
            return f": the program will end after {instruction_name(was)}"
        if card == cards.FLUSH:
            reopen = self._rules.flush.slots == "reopen"
            return f": the slots {'are open again' if reopen else 'become NoOps'}"
        if card in (cards.SHIFT, *cards.SPECIALS["insert"]) and was.card != cards.EMPTY:
            lost = f", and {instruction_name(last)} falls off the end" * (last.card != cards.EMPTY)
            return f": the slot opens{lost}"
        return ", for two more cards" * (card == cards.DUAL_CORE)

    def _slots_were_left(self, before: Moment, now: Moment) -> bool:
        """Tell whether slots were left empty. Those that a Flush has just made NoOps were not."""
        flushed = now.play.card == cards.FLUSH and self._rules.flush.slots == "noop"
        return any(
            slot.laid_by == state.NOBODY
            and (was.card == cards.EMPTY or (was.laid_by != state.NOBODY and not flushed))
            for old, new in zip(before.programs, now.programs, strict=True)
            for was, slot in zip(old, new, strict=True)
        )

    def _run(self, before: Moment, now: Moment) -> Iterator[str]:
        robot, slot = now.play.robot, now.programs[now.play.robot][now.play.slot]
        if now.result == state.SKIPPED or (slot.card == cards.NOOP and not slot.last):
            return
        said = f"{slot_name(now.play)}, {instruction_name(slot)}: robot {LETTERS[robot]}"
        yield f"{said} {self._deed(before, now, slot)}."
        if now.halted[robot] and now.play.slot + 1 < self._rules.slots:
            why = "The Abort ends its program" if slot.last else "It runs nothing more this round"
            yield f"{why}."

    def _deed(self, before: Moment, now: Moment, slot: Slot) -> str:
        robot = now.play.robot
        at, moved = now.robots[robot], now.robots[robot] != before.robots[robot]
        if now.result == state.CRASHED:
            ahead = (at[0] + _AHEAD[slot.action][0], at[1] + _AHEAD[slot.action][1])
            what = "a barrier" if ahead in self._board.blocked else "the edge"
            if ahead in now.robots:
                what = f"robot {LETTERS[now.robots.index(ahead)]}"
            return f"{f'gets to {list(at)} and ' * moved}runs into {what}"
        if now.result == state.STASHED:
            owner = next(s for s, score in enumerate(now.scores) if score > before.scores[s])
            gift = f", a gift from {self._names[slot.laid_by]}" * (slot.laid_by != owner)
            return f"stashes an item for {self._names[owner]}{gift}"
        return {
            state.DONE: f"moves to {list(at)}" if moved else "waits",
            state.TOOK: "picks up an item",
            state.PUT_DOWN: f"leaves an item at {list(at)}",
            state.TOOK_NOTHING: "can carry no more" if at in now.items else "finds nothing",
            state.PUT_NOTHING: "finds the square full"
            if now.loads[robot]
            else "has nothing to drop",
        }[now.result]

    def _ending(self, now: Moment) -> str:
        why = "The last round is over" if now.items or any(now.loads) else "Every item is stashed"
        best = max(now.scores)
        top = [name for name, score in zip(self._names, now.scores, strict=True) if score == best]
        verdict = f"{top[0]} wins" if len(top) == 1 else f"{listed(top, 'and')} are level"
        return f"{why}. {verdict}, with a score of {best}."
