"""A game's moments, told in plain English."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tuner.core.contest import seat_names
from tuner.core.errors import listed
from tuner.core.views import Board, Colour, Frame
from tuner.games.shared_bots import cards, state
from tuner.games.shared_bots.moments import Moment, Slot
from tuner.games.shared_bots.packing import script_of
from tuner.games.shared_bots.scripts import LETTERS, Line
from tuner.games.shared_bots.settings import Rules, Seat
from tuner.games.shared_bots.view import item_marks

_COLOURS: tuple[Colour, ...] = ("ink", "purple", "grey", "red")
"""Nobody owns a robot, so these keep clear of the first seats' colours."""
_AHEAD = ((0, -1), (1, 0), (0, 1), (-1, 0))


def _card(card: int) -> str:
    return "a firewall" if card == cards.MARKER else cards.title(cards.NAMES[card])


def _cards(held: Counter[int]) -> str:
    counted = (_card(card) + f" ×{count}" * (count > 1) for card, count in sorted(held.items()))
    return ", ".join(counted) or "no cards"


def _instruction(slot: Slot) -> str:
    if slot.card == cards.EMPTY:
        return "empty"
    if slot.action < cards.PICKUP:
        return f"{cards.DIRECTIONS[slot.action].title()} {slot.squares}"
    return _card(slot.action)


def _place(play: Line) -> str:
    return f"{LETTERS[play.robot]}{play.slot + 1}"


class Narrator:
    def __init__(self, rules: Rules, seats: Sequence[Seat], board: Board) -> None:
        self._rules, self._seats, self._board = rules, seats, board
        self._names = seat_names(seats)

    def tell(self, moments: Sequence[Moment]) -> list[Frame]:
        frames = [self._frame(moments[0], "Setting up", ["The board is set, and the cards dealt."])]
        for before, now in pairwise(moments):
            if before.phase == state.ORDERING:
                phase, events = "Programming", list(self._order(before, now))
            elif before.phase == state.PROGRAMMING:
                phase, events = "Programming", list(self._play(before, now))
            elif before.phase == state.RUNNING:
                phase, events = "The robots run", list(self._run(before, now))
            else:
                phase, events = "The end", [self._ending(now)] * (now.phase == state.OVER)
            if before.phase == state.RUNNING and now.phase == state.CLEARING and not events:
                events = ["The round is over."]
            if events:
                frames.append(self._frame(now, phase, events))
        return frames

    def _frame(self, now: Moment, phase: str, events: list[str]) -> Frame:
        pieces = {
            f"Robot {LETTERS[robot]}": {
                "at": list(at),
                "facing": None,
                "carrying": now.loads[robot],
                "symbol": LETTERS[robot],
                "colour": _COLOURS[robot % len(_COLOURS)],
            }
            for robot, at in enumerate(now.robots)
        }
        programs = [
            f"{LETTERS[robot]}: {' | '.join(map(self._slot, program))}"
            for robot, program in enumerate(now.programs)
            if now.phase not in (state.ORDERING, state.OVER)
        ]
        players = [
            f"{name}: score {score}, holding {_cards(hand)}"
            for name, score, hand in zip(self._names, now.scores, now.hands, strict=True)
        ]
        status = [*programs, *players]
        return Frame(now.round, events, pieces, phase, status=status, marks=item_marks(now.items))

    def _slot(self, slot: Slot) -> str:
        guard = f" ({self._names[slot.firewall]}'s firewall)" * (slot.firewall != state.NOBODY)
        return f"{_instruction(slot)}{' + Abort' * slot.last}{guard}"

    def _order(self, before: Moment, now: Moment) -> Iterator[str]:
        for seat, name in enumerate(self._names):
            if gone := before.hands[seat] - now.hands[seat]:
                yield f"{name} discards {_cards(gone)}."
            asked = Counter(
                line.detail
                for number, line in script_of(self._seats[seat])
                if number == now.round and line.card == cards.DISCARD
            )
            if lacking := asked - gone:
                yield f"{name} cannot discard {_cards(lacking)}, though its script says to."
        yield f"The order is {listed((self._names[seat] for seat in now.order), 'then')}."

    def _play(self, before: Moment, now: Moment) -> Iterator[str]:
        name, fresh = self._names[now.seat], now.turns != before.turns
        if now.refused != state.NOBODY:
            line = script_of(self._seats[now.seat])[now.refused][1]
            verb = "pass" if line.card == cards.PASS else f"play {self._aimed(line)}"
            yield f"{name} cannot {verb}, though its script says to."
        drew = f" draws {_card(now.drew)} and" if now.drew != cards.EMPTY else ""
        if now.play.card == cards.PASS:
            yield f"{name}{drew} passes." if fresh else f"{name} leaves it at that."
        else:
            yield f"{name}{drew} plays {self._aimed(now.play)}{self._effect(before, now)}."
        if now.phase == state.RUNNING and self._slots_were_left(before, now):
            yield "Programming is over, and the empty slots become NoOps."

    def _aimed(self, play: Line) -> str:
        card = _card(play.card)
        if play.card == cards.FLUSH:
            one = self._rules.flush.scope == "robot"
            return f"{card} on {f'robot {LETTERS[play.robot]}' if one else 'every robot'}"
        if play.card == cards.DUAL_CORE or play.card in cards.SPECIALS["firewall"]:
            return card
        return f"{card} {'in' if play.card <= cards.NOOP else 'on'} {_place(play)}"

    def _effect(self, before: Moment, now: Moment) -> str:
        card, robot, slot, _ = now.play
        was, last = before.programs[robot][slot], before.programs[robot][-1]
        if card in (cards.OFF_BY_ONE, cards.GLITCH, cards.BUG):
            return f": {_instruction(was)} becomes {_instruction(now.programs[robot][slot])}"
        if card == cards.ABORT:
            return f": the program will end after {_instruction(was)}"
        if card == cards.FLUSH:
            reopen = self._rules.flush.slots == "reopen"
            return f": the slots {'are open again' if reopen else 'become NoOps'}"
        if card in (cards.SHIFT, *cards.SPECIALS["insert"]) and was.card != cards.EMPTY:
            lost = f", and {_instruction(last)} falls off the end" * (last.card != cards.EMPTY)
            return f": the slot opens{lost}"
        return ", for two more cards" * (card == cards.DUAL_CORE)

    def _slots_were_left(self, before: Moment, now: Moment) -> bool:
        """Those that a Flush has just turned into NoOps were not."""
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
        said = f"{_place(now.play)}, {_instruction(slot)}: robot {LETTERS[robot]}"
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
