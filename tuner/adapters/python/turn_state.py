"""A game in play whose class has `turn` and `over`.

`ask` is a plain call to whoever decides. Python cannot put a running method aside or copy it, so a
game that stops at a question is unwound there. To go on, or to make a copy, the turn is played
again from a copy of the game as the turn began, with the same dice and the same answers.
"""

import copy
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, NamedTuple

from tuner.adapters.python import redealing, words
from tuner.adapters.python.asking import Ask, Offers, index_of
from tuner.adapters.python.contents import piles_and_rest
from tuner.adapters.python.copying import copied, generators, reseed
from tuner.adapters.python.state import STOP, Players, State
from tuner.adapters.python.watchdog import Broke
from tuner.core.errors import shorten
from tuner.core.pile import Card, chosen_in_secret, likeness

TRIES = 30
"""So many fresh deals are tried for one under which this turn would have gone as it did."""

Change = Callable[[State, dict[int, Any]], None]
"""A change to a copy of the game at a question. It also gets the `memo` of the copying."""


class _Unwind(BaseException):
    """The end of a turn at a question. It is no Exception, which the game itself might catch."""


class _WentOtherwise(Exception):
    """A turn that was played again did not come to the same questions."""


class _Start(NamedTuple):
    """The game as a turn began. It is only ever copied."""

    game: Any
    dice: Random
    luck: Any


class _Step(NamedTuple):
    """A question of this turn, and its answer if it has one."""

    question: str
    offers: dict[int, list[str]]
    """The likeness of each option."""
    picked: Mapping[int, int]
    secret: bool
    changes: tuple[Change, ...]
    luck: Any
    """The dice as the turn went on from it."""


class _Original(NamedTuple):
    """An exact copy of a game at a question, from which fresh deals are worked out."""

    state: "TurnState"
    piles: list[Any]
    rest: Any
    first_cards: list[Card]
    """Its cards as the turn began."""


@dataclass(slots=True, frozen=True)
class _Moves:
    """Players that make some moves, and then stop."""

    decide: Callable[[int], Any]

    def hear(self, seat: int, move: Any) -> None:
        pass


_NOBODY = _Moves(lambda _: STOP)


@dataclass(slots=True)
class TurnState(State):
    """A game that plays a whole turn at a time. A move is a question and one of its options."""

    on_turn: int = 0
    question: str = ""
    _offers: Offers = field(default_factory=dict)
    """The options of the pending question. It is empty between turns."""
    _secret: bool = False
    _cut_short: bool = False
    _players: Players = _NOBODY
    _start: _Start | None = None
    _steps: list[_Step] = field(default_factory=list)
    _changes: tuple[Change, ...] = ()
    """Those made at the pending question."""
    _again: Callable[[str, Callable[[], Offers]], dict[int, Any]] | None = None
    """What answers the questions of a turn that is being played again."""
    _original: _Original | None = None
    _unwinding: bool = False

    answers_are_public = True

    def to_move(self) -> int | None:
        if self._offers:
            return self.waiting[0] if self.waiting else next(iter(self._offers))
        return None if self._players is not _NOBODY else self.run(_NOBODY)

    @property
    def is_over(self) -> bool:
        return not self._offers and (self._cut_short or bool(self.game.over()))

    @property
    def timed_out(self) -> bool:
        return self._cut_short

    @property
    def next_turn(self) -> int:
        return self.turns

    @property
    def secret(self) -> bool:
        return self._secret or len(self._offers) > 1

    @property
    def stays_secret(self) -> bool:
        return self._secret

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

    def offered(self, seat: int) -> list[Any]:
        question = self.question
        return [(question, option) for option in self._offers[seat]]

    def play(self, move: Any) -> None:
        moves = [STOP, move]
        if self.to_move() is not None:
            self.run(_Moves(lambda _: moves.pop()))

    def play_at_random(self, rng: Random, most: int) -> None:
        def decide(seat: int) -> Any:
            moves = self.legal_moves(seat)
            return moves[int(rng.random() * len(moves))]

        players, last = _Moves(decide), self.moves + most
        while self.moves < last and not self.is_over:
            self.run(players, self.turns + (not self._offers), copies=False)

    def run(self, players: Players, last_turn: float = math.inf, copies: bool = True) -> int | None:
        self._players, ask = players, Ask(self, len(self.barred))
        try:
            if self._offers and self._gather(asks_anyway=True) is not None:
                self._play_again(self._answer_as_before)
            while not (self._offers or self._cut_short or self.turns >= last_turn):
                if self.game.over():
                    break
                if max(self.moves, self.turns) >= self.max_moves:
                    self._cut_short = True
                    break
                self.turns += 1
                if copies or self._start:
                    self._start, self._steps = self._as_it_stands() if copies else None, []
                self._play_turn(ask)
        finally:
            self._players = _NOBODY
        return self.to_move() if self._offers else None

    def _as_it_stands(self) -> _Start:
        memo = {id(self.dice): self.dice}
        return _Start(copied(self.game, memo), self.dice, self.dice.getstate())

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
                self._offers, self.waiting, self._cut_short = {}, [], True
                raise self._unwind()
            if (gathered := self._gather()) is None:
                raise self._unwind()
            answers = gathered
        if secret:
            chosen_in_secret.set(True)
        return answers

    def _pose(self, question: str, offers: Offers, secret: bool) -> None:
        self.question, self._offers, self._secret = question, offers, secret
        if len(offers) > 1:
            self.waiting = list(offers)

    def _gather(self, asks_anyway: bool = False) -> dict[int, Any] | None:
        """Ask each seat that has yet to answer, and return all the answers unless one stops.

        With `asks_anyway`, the first is asked even for a lone option, which a fresh deal may leave.
        """
        offers, players, chosen = self._offers, self._players, self.chosen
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
        if self._start:
            self._steps.append(self._step(chosen))
            self._changes, self._original = (), None
        self.moves += 1
        self._offers, self.chosen = {}, {}
        return {seat: options[chosen[seat]] for seat, options in offers.items()}

    def _step(self, picked: Mapping[int, int]) -> _Step:
        offers = {seat: list(map(likeness, options)) for seat, options in self._offers.items()}
        luck = self.dice.getstate()
        return _Step(self.question, offers, picked, self._secret, self._changes, luck)

    def _play_again(
        self,
        answer: Callable[[_Step, Offers], _Step],
        stop_at: _Step | None = None,
        memo: dict[int, Any] | None = None,
    ) -> None:
        """Play this turn from its start. After its steps, go on, or stop at a pending question."""
        assert self._start, "a turn that kept no copy of its start cannot be stopped or copied"
        start, copies = self._start, {} if memo is None else memo
        before, self._steps = [*self._steps, *([stop_at] if stop_at else [])], []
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
            except _WentOtherwise:
                raise self._unwind() from None
            self.dice.setstate(step.luck)
            if not before:
                self._again, arrived = None, True
            if step is stop_at:
                self.question, self._offers, self.chosen = question, offers, dict(now.picked)
                raise self._unwind()
            self._steps.append(now)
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
    def _answer_as_before(step: _Step, offers: Offers) -> _Step:
        if any(len(options) != len(step.offers[seat]) for seat, options in offers.items()):
            raise _WentOtherwise
        return step

    def _twin(self, dice: Random) -> "TurnState":
        """Return a state that still shares this one's game."""
        twin = copy.copy(self)
        twin.dice, twin.waiting, twin.chosen = dice, self.waiting.copy(), self.chosen.copy()
        twin._players, twin._original = _NOBODY, None
        return twin

    def _replayed(
        self,
        dice: Random,
        answer: Callable[[_Step, Offers], _Step],
        start: _Start | None = None,
        memo: dict[int, Any] | None = None,
    ) -> "TurnState":
        """Bring a copy of the game from the start of this turn to the pending question."""
        twin, luck = self._twin(dice), dice.getstate()
        twin._start, twin._offers, memo = start or self._start, {}, {} if memo is None else memo
        secret = chosen_in_secret.set(False)
        try:
            twin._play_again(answer, self._step(self.chosen)._replace(luck=luck), memo)
        finally:
            dice.setstate(luck)
            chosen_in_secret.reset(secret)
        if generators(memo.values(), dice):
            seed = dice.getrandbits(64)
            twin._change(partial(_reseed, seed), memo)
        return twin

    def _change(self, change: Change, memo: dict[int, Any]) -> None:
        """Change the game at the pending question, now and whenever the turn is played again."""
        change(self, memo)
        self._changes = (*self._changes, change)

    def copy(self, dice: Random, memo: dict[int, Any] | None = None) -> "TurnState":
        if self._offers:
            return self._replayed(dice, self._answer_as_before, memo=memo)
        twin = self._twin(dice)
        twin.game = self._copy_of_game(dice, {} if memo is None else memo)
        return twin

    def as_seen_by(self, seat: int, dice: Random) -> State:
        """Deal afresh as the turn began, so that the turn's own variables hold no secret either."""
        if not self._offers:
            return self._dealt_afresh(seat, dice)
        original, rng = self._as_it_is(), Random(dice.getrandbits(64))
        cards = redealing.unseen(original.piles, seat)
        for _ in range(TRIES):
            guesses = redealing.guessed(cards, seat, rng)
            wanted = {card: each.likeness for card, each in zip(cards, guesses, strict=True)}
            if seen := self._with_deal(seat, wanted, dice, rng):
                break
        else:
            seen = self.copy(dice)
        seed = rng.getrandbits(64)

        def deal_afresh(state: State, _: object) -> None:
            game = state.game
            if cards and len(own := redealing.unseen(piles_and_rest(game)[0], seat)) == len(cards):
                redealing.deal_as_guessed(own, seat, guesses)
            if hasattr(game, "reshuffle"):
                game.reshuffle(seat, Random(seed))

        seen._change(deal_afresh, {})
        for other in seen.chosen.keys() - {seat}:
            seen.chosen[other] = rng.randrange(len(seen._offers[other]))
        # `reshuffle` may have changed a hand that is on offer.
        return seen.copy(dice) if hasattr(seen.game, "reshuffle") else seen

    def _as_it_is(self) -> _Original:
        if self._original is None:
            assert self._start
            memo: dict[int, Any] = {}
            state = self.copy(Random(0), memo)
            first = redealing.all_cards(piles_and_rest(self._start.game)[0])
            cards = [memo[id(card)] for card in first]
            self._original = _Original(state, *piles_and_rest(state.game), cards)
        return self._original

    def _with_deal(
        self, seat: int, wanted: Mapping[Card, str], dice: Random, rng: Random
    ) -> "TurnState | None":
        """Play this turn again with other unseen cards, unless the seat would see a difference."""
        assert self._start and self._original
        original, start = self._original, self._start
        if wanted:
            start = start._replace(game=copied(start.game, {id(start.dice): start.dice}))
            first = redealing.all_cards(piles_and_rest(start.game)[0])
            ends = (_never_seen(card, seat) for card in original.first_cards)
            free = {
                c: wanted[end] for c, end in zip(first, ends, strict=True) if end and end in wanted
            }
            redealing.arrange(list(free), list(free.values()))

        def answer(step: _Step, offers: Offers) -> _Step:
            names = {each: list(map(likeness, options)) for each, options in offers.items()}
            if seat in names and sorted(names[seat]) != sorted(step.offers[seat]):
                raise _WentOtherwise
            picked, pending = {}, len(step.picked) < len(offers)
            for each, place in step.picked.items():
                if each != seat and (step.secret or pending):
                    picked[each] = rng.randrange(len(names[each]))
                elif names[each] == step.offers[each]:
                    picked[each] = place
                elif (name := step.offers[each][place]) in names[each]:
                    picked[each] = names[each].index(name)
                else:
                    raise _WentOtherwise
            return step._replace(offers=names, picked=picked)

        try:
            seen = self._replayed(dice, answer, start)
        except Exception:  # With these cards, the turn could not have gone as it did.
            return None
        piles, rest = piles_and_rest(seen.game)
        looks = [[redealing.as_seen(p, seat) for p in each] for each in (piles, original.piles)]
        has_guessed = any(step.secret and step.picked.keys() - {seat} for step in self._steps)
        return seen if looks[0] == looks[1] and (has_guessed or rest == original.rest) else None


def _reseed(seed: int, state: State, memo: dict[int, Any]) -> None:
    reseed(generators(memo.values(), state.dice), Random(seed))


def _never_seen(card: Card, seat: int) -> Card | None:
    """Follow a card through this turn's shuffles, unless the seat has seen it on the way."""
    while not card.seen >> seat & 1:
        if not card.became:
            return card
        card = card.became
    return None
