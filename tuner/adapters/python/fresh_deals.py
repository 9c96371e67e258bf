"""Fresh deals of a game that stands at a question, in the middle of a turn.

The turn's own variables may hold secrets, as `honest = claim in hand` does. So the cards are
changed as the turn began, and the turn is played again. A deal is kept only if the seat would then
have heard and seen all that it has.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar

from tuner.adapters.python import redealing
from tuner.adapters.python.asking import Offers
from tuner.adapters.python.contents import piles_and_rest
from tuner.adapters.python.copying import copied
from tuner.adapters.python.redealing import Guess
from tuner.adapters.python.state import State
from tuner.adapters.python.turn_record import Change, Start, Step, WentOtherwise
from tuner.core.pile import Card, face_key

TRIES = 30
"""After so many deals have failed, the cards are changed at the question itself."""


class Stopped(Protocol):
    """What a deal needs of a game that stands at a question."""

    game: Any
    start: Start | None
    steps: list[Step]
    offers: Offers
    chosen: dict[int, Any]

    def copy(self, dice: Random, memo: dict[int, Any] | None = None) -> Self: ...
    def replayed(
        self, dice: Random, answer: Callable[[Step, Offers], Step], start: Start, /
    ) -> Self: ...
    def change(self, change: Change, memo: dict[int, Any], /) -> None: ...


Game = TypeVar("Game", bound=Stopped)


class FreshDeals(Generic[Game]):
    """The deals for one question of a game."""

    def __init__(self, state: Game) -> None:
        assert state.start
        self._state, self._start, memo = state, state.start, dict[int, Any]()
        self._piles, self._rest = piles_and_rest(state.copy(Random(0), memo).game)
        self._first = redealing.all_cards(piles_and_rest(self._start.game)[0])
        """The cards as the turn began."""
        self._followed: list[Card] = [memo[id(card)] for card in self._first]
        """The same cards in a copy that has come to the question."""

    def for_seat(self, seat: int, dice: Random) -> Game:
        cards, rng = redealing.unseen(self._piles, seat), Random(dice.getrandbits(64))
        for _ in range(TRIES):
            guesses = redealing.guessed(cards, seat, rng)
            wanted = {card: each.face_key for card, each in zip(cards, guesses, strict=True)}
            seen, dealt = self._with_cards(seat, wanted, dice, rng)
            if seen:
                break
        seen = seen or self._state.copy(dice)
        if dealt != guesses:
            seen.change(partial(_deal, seat, guesses), {})
        for other in seen.chosen.keys() - {seat}:
            seen.chosen[other] = rng.randrange(len(seen.offers[other]))
        if not hasattr(seen.game, "reshuffle"):
            return seen
        seed = rng.getrandbits(64)
        seen.change(lambda state, _: state.game.reshuffle(seat, Random(seed)), {})
        # It may have changed a hand that is on offer.
        return seen.copy(dice)

    def _with_cards(
        self, seat: int, wanted: Mapping[Card, str], dice: Random, rng: Random
    ) -> tuple[Game | None, list[Guess]]:
        """Play the turn again with other unseen cards. Return it, and where they have come to."""
        start = self._start
        if wanted:
            memo: dict[int, Any] = {id(start.dice): start.dice}
            start = start._replace(game=copied(start.game, memo))
            ends = zip(self._first, (_never_seen(n, seat) for n in self._followed), strict=True)
            free = {memo[id(card)]: wanted[end] for card, end in ends if end and end in wanted}
            redealing.arrange(list(free), list(free.values()))
        try:
            seen = self._state.replayed(dice, partial(_answer, seat, rng), start)
        except Exception:  # With these cards, the turn could not have gone as it did.
            return None, []
        piles, rest = piles_and_rest(seen.game)
        ours, real = ([redealing.as_seen(p, seat) for p in each] for each in (piles, self._piles))
        has_guessed = any(step.secret and step.picked.keys() - {seat} for step in seen.steps)
        if ours != real or not (has_guessed or rest == self._rest):
            return None, []
        cards = redealing.unseen(piles, seat)
        return seen, [Guess(face_key(card.face), bool(card.knew >> seat & 1)) for card in cards]


def _answer(seat: int, rng: Random, step: Step, offers: Offers) -> Step:
    """Give the answers that this seat has heard, and guess the others."""
    names = {each: list(map(face_key, options)) for each, options in offers.items()}
    if seat in names and sorted(names[seat]) != sorted(step.offers[seat]):
        raise WentOtherwise
    picked, pending = {}, len(step.picked) < len(offers)
    for each, place in step.picked.items():
        if each != seat and (step.secret or pending):
            picked[each] = rng.randrange(len(names[each]))
        elif names[each] == step.offers[each]:
            picked[each] = place
        elif (name := step.offers[each][place]) in names[each]:
            picked[each] = names[each].index(name)
        else:
            raise WentOtherwise
    return step._replace(offers=names, picked=picked)


def _deal(seat: int, guesses: Sequence[Guess], state: State, _: object) -> None:
    cards = redealing.unseen(piles_and_rest(state.game)[0], seat)
    if len(cards) == len(guesses):
        redealing.deal_as_guessed(cards, seat, guesses)


def _never_seen(card: Card, seat: int) -> Card | None:
    """Follow a card through this turn's shuffles, unless the seat has seen it on the way."""
    while not card.seen >> seat & 1:
        if not card.became:
            return card
        card = card.became
    return None
