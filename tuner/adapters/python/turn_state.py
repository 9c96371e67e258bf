"""A game in play whose class has `turn` and `over`.

`ask` is a plain call to whoever decides. Python cannot put a running method aside or copy it, so a
game that stops at a question is unwound there. To go on, or to make a copy, the turn is played
again from a copy of the game as the turn began, with the same dice and the same answers.
"""

import copy
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat
from random import Random
from typing import Any

from tuner.adapters.python import words
from tuner.adapters.python.asking import Ask, Offers, distinct, index_of
from tuner.adapters.python.copying import copied, generators, reseed
from tuner.adapters.python.fresh_deals import FreshDeals
from tuner.adapters.python.state import STOP, Moves, Players, State
from tuner.adapters.python.turn_record import Change, Start, Step, WentOtherwise
from tuner.adapters.python.watchdog import Broke
from tuner.core.errors import shorten
from tuner.core.pile import chosen_in_secret, face_key


class _Unwind(BaseException):
    """The end of a turn at a question. It is no Exception, which the game itself might catch."""


_NOBODY = Moves(lambda _: STOP)


@dataclass(slots=True)
class TurnState(State):
    """A game that plays a whole turn at a time. A move is a question and one of its options."""

    on_turn: int = 0
    question: str = ""
    offers: Offers = field(default_factory=dict)
    """The options of the pending question. It is empty between turns."""
    _secret: bool = False
    _cut_short: bool = False
    _players: Players = _NOBODY
    start: Start | None = None
    steps: list[Step] = field(default_factory=list)
    _changes: tuple[Change, ...] = ()
    """Those made at the pending question."""
    _again: Callable[[str, Callable[[], Offers]], dict[int, Any]] | None = None
    """What answers the questions of a turn that is being played again."""
    _deals: "FreshDeals[TurnState] | None" = None
    _unwinding: bool = False

    answers_are_public = True

    def to_move(self) -> int | None:
        if self.offers:
            return self.waiting[0] if self.waiting else next(iter(self.offers))
        return None if self._players is not _NOBODY else self.run(_NOBODY)

    @property
    def is_over(self) -> bool:
        return not self.offers and (self._cut_short or bool(self.game.over()))

    @property
    def timed_out(self) -> bool:
        return self._cut_short

    @property
    def next_turn(self) -> int:
        return self.turns

    @property
    def secret(self) -> bool:
        return self._secret or len(self.offers) > 1

    @property
    def stays_secret(self) -> bool:
        return self._secret

    @property
    def follows_a_secret(self) -> bool:
        return any(step.secret for step in self.steps)

    @property
    def has_secrets(self) -> bool:
        # Any turn may ask something in secret.
        return True

    @staticmethod
    def said(move: Any, names: Sequence[str] = ()) -> str:
        move = words.with_names(move, names)
        if type(move) is tuple:
            return " ".join(filter(None, map(TurnState.said, move)))
        return ("yes" if move else "no") if type(move) is bool else words.said(move)

    def legal_moves(self, seat: int) -> list[Any]:
        if self.barred[seat]:
            return State.legal_moves(self, seat)
        return [*zip(repeat(self.question), self.offers[seat])]

    def offered(self, seat: int) -> list[Any]:
        return [*zip(repeat(self.question), self.offers[seat])]

    def play(self, move: Any) -> None:
        moves = [STOP, move]
        if self.to_move() is not None:
            self.run(Moves(lambda _: moves.pop()))

    def play_at_random(self, rng: Random, most: int) -> None:
        def decide(seat: int) -> Any:
            moves = self.legal_moves(seat)
            return moves[int(rng.random() * len(moves))]

        players, last = Moves(decide), self.moves + most
        while self.moves < last and not self.is_over:
            self.run(players, self.turns + (not self.offers), copies=False)

    def run(self, players: Players, last_turn: float = math.inf, copies: bool = True) -> int | None:
        self._players, ask = players, Ask(self, len(self.barred))
        try:
            if self.offers and self._gather(asks_anyway=True) is not None:
                self._play_again(self._answer_as_before)
                if not self.offers:
                    players.end_turn()
            while not (self.offers or self._cut_short or self.turns >= last_turn):
                if self.game.over():
                    break
                if self.moves >= self.max_moves or self.turns >= self.max_moves:
                    self._cut_short = True
                    break
                self.turns += 1
                if copies or self.start:
                    self.start, self.steps = self._as_it_stands() if copies else None, []
                self._play_turn(ask)
                if not self.offers:
                    players.end_turn()
        finally:
            self._players = _NOBODY
        return self.to_move() if self.offers else None

    def _as_it_stands(self) -> Start:
        memo = {id(self.dice): self.dice}
        return Start(copied(self.game, memo), self.dice, self.dice.getstate())

    def _play_turn(self, ask: Ask) -> None:
        game, seat = self.game, self.on_turn
        try:
            after = game.turn(seat, ask, self.dice) if self.rolls else game.turn(seat, ask)
        except _Unwind:
            self._unwinding = False
            return
        finally:
            if chosen_in_secret.get():
                chosen_in_secret.set(False)
        if self._unwinding:
            raise Broke("has a bare `except:` around `ask`. Write `except Exception:` there.")
        seats = len(self.barred)
        if after is not None and (isinstance(after, bool) or after not in range(seats)):
            raise Broke(
                f"returned `{shorten(repr(after))}` from `turn`. Expected the seat that is next, "
                f"from 0 to {seats - 1}, or nothing."
            )
        self.on_turn = (seat + 1) % seats if after is None else int(after)

    def _unwind(self) -> BaseException:
        self._unwinding = True
        return _Unwind()

    def answer_one(self, seat: int, question: str, options: Iterable[Any], secret: bool) -> Any:
        """Return the option that one seat picks. Straight play spends its time here."""
        if self.start or secret or self._unwinding or self.moves >= self.max_moves:
            return self.answer(question, lambda: {seat: distinct(options)}, secret)[seat]
        listed = distinct(options)
        self.question, self.offers, self._secret = question, {seat: listed}, False
        if len(listed) == 1:
            self._players.hear(seat, move := (question, listed[0]))
        else:
            move = self._players.decide(seat)
        self.moves += 1
        self.offers = {}
        return move[1]

    def answer(self, question: str, offers: Callable[[], Offers], secret: bool) -> dict[int, Any]:
        """Return the option that each of some seats picks. `ask` calls this."""
        if self._unwinding:
            raise _Unwind
        if self._again:
            self._secret = secret
            answers = self._again(question, offers)
        else:
            self._pose(question, offers(), secret)
            if self.moves >= self.max_moves:
                self.offers, self.waiting, self._cut_short = {}, [], True
                raise self._unwind()
            if (gathered := self._gather()) is None:
                raise self._unwind()
            answers = gathered
        if secret:
            chosen_in_secret.set(True)
        return answers

    def _pose(self, question: str, offers: Offers, secret: bool) -> None:
        self.question, self.offers, self._secret = question, offers, secret
        if len(offers) > 1:
            self.waiting = list(offers)

    def _gather(self, asks_anyway: bool = False) -> dict[int, Any] | None:
        """Ask each seat that has yet to answer, and return all the answers unless one stops.

        With `asks_anyway`, the first is asked even for a lone option, which a fresh deal may leave.
        """
        offers, players, chosen = self.offers, self._players, self.chosen
        for seat in self.waiting.copy() if self.waiting else offers:
            options = offers[seat]
            if len(options) == 1 and not asks_anyway:
                players.hear(seat, (self.question, options[0]))
                chosen[seat] = 0
            elif (move := players.decide(seat)) is STOP:
                return None
            else:
                chosen[seat] = index_of(move[1], options)
            asks_anyway = False
            if self.waiting:
                self.waiting.pop(0)
        if self.start:
            self.steps.append(self._step(chosen))
            self._changes, self._deals = (), None
        self.moves += 1
        self.offers, self.chosen = {}, {}
        return {seat: options[chosen[seat]] for seat, options in offers.items()}

    def _step(self, picked: Mapping[int, int]) -> Step:
        offers = {seat: list(map(face_key, options)) for seat, options in self.offers.items()}
        luck = self.dice.getstate()
        return Step(self.question, offers, picked, self._secret, self._changes, luck)

    def _play_again(
        self,
        answer: Callable[[Step, Offers], Step],
        stop_at: Step | None = None,
        memo: dict[int, Any] | None = None,
    ) -> None:
        """Play this turn from its start. After its steps, go on, or stop at a pending question."""
        assert self.start, "a turn that kept no copy of its start cannot be stopped or copied"
        start, copies = self.start, {} if memo is None else memo
        before, self.steps = [*self.steps, *([stop_at] if stop_at else [])], []
        arrived = False

        def again(question: str, listing: Callable[[], Offers]) -> dict[int, Any]:
            nonlocal arrived
            step = before.pop(0)
            for change in step.changes:
                change(self, copies)
            offers = listing()
            if question != step.question or offers.keys() != step.offers.keys():
                raise self._unwind()
            try:
                now = answer(step, offers)
            except WentOtherwise:
                raise self._unwind() from None
            self.dice.setstate(step.luck)
            if not before:
                self._again, arrived = None, True
            if step is stop_at:
                self.question, self.offers, self.chosen = question, offers, dict(now.picked)
                raise self._unwind()
            self.steps.append(now)
            return {seat: options[now.picked[seat]] for seat, options in offers.items()}

        copies[id(start.dice)] = self.dice
        self.game, self._again = copied(start.game, copies), again
        self.dice.setstate(start.luck)
        self._play_turn(Ask(self, len(self.barred)))
        if not arrived:
            self._again = None
            raise Broke(
                "asked other questions when one of its turns was played again, from a copy. Keep "
                "all that changes in attributes of `self`, and take all luck from `rng`."
            )

    @staticmethod
    def _answer_as_before(step: Step, offers: Offers) -> Step:
        if any(len(options) != len(step.offers[seat]) for seat, options in offers.items()):
            raise WentOtherwise
        return step

    def _twin(self, dice: Random) -> "TurnState":
        """Return a state that still shares this one's game."""
        twin = copy.copy(self)
        twin.dice, twin.waiting, twin.chosen = dice, self.waiting.copy(), self.chosen.copy()
        twin._players, twin._deals = _NOBODY, None
        return twin

    def replayed(
        self,
        dice: Random,
        answer: Callable[[Step, Offers], Step],
        start: Start | None = None,
        memo: dict[int, Any] | None = None,
    ) -> "TurnState":
        """Bring a copy of the game from the start of this turn to the pending question."""
        twin, luck = self._twin(dice), dice.getstate()
        twin.start, twin.offers, memo = start or self.start, {}, {} if memo is None else memo
        secret = chosen_in_secret.set(False)
        try:
            twin._play_again(answer, self._step(self.chosen)._replace(luck=luck), memo)
        finally:
            dice.setstate(luck)
            chosen_in_secret.reset(secret)
        if generators(memo.values(), dice):
            seed = dice.getrandbits(64)
            twin.change(partial(_reseed, seed), memo)
        return twin

    def change(self, change: Change, memo: dict[int, Any]) -> None:
        """Change the game at the pending question, now and whenever the turn is played again."""
        change(self, memo)
        self._changes = (*self._changes, change)

    def copy(self, dice: Random, memo: dict[int, Any] | None = None) -> "TurnState":
        if self.offers:
            return self.replayed(dice, self._answer_as_before, memo=memo)
        twin = self._twin(dice)
        twin.game = self._copy_of_game(dice, {} if memo is None else memo)
        return twin

    def as_seen_by(self, seat: int, dice: Random) -> State:
        if not self.offers:
            return self._dealt_afresh(seat, dice)
        self._deals = self._deals or FreshDeals(self)
        return self._deals.for_seat(seat, dice)


def _reseed(seed: int, state: State, memo: dict[int, Any]) -> None:
    reseed(generators(memo.values(), state.dice), Random(seed))
