"""Drawing and discarding. Each draw is at random, so the deck has no order for anyone to know."""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import below
from tuner.games.shared_bots.cards import EMPTY, KINDS
from tuner.games.shared_bots.state import DECK_LUCK, Cards, Game, Program, Setup


@rule
def deal(setup: Setup, game: Game) -> None:
    cards = game.cards
    cards.deck_count, cards.discard_count = 0, 0
    for card in range(KINDS):
        for _ in range(setup.deck[card]):
            _onto_the_pile(cards, card)
    _reshuffle(cards)
    for seat in range(setup.players):
        game.table.held[seat] = 0
        for card in range(KINDS):
            cards.hands[seat].cards[card] = setup.seats[seat].hand[card]
            game.table.held[seat] += setup.seats[seat].hand[card]
        for _ in range(setup.seats[seat].dealt):
            draw(game, seat)


@rule
def draw(game: Game, seat: int) -> int:
    """The card drawn: `EMPTY` if every card is in a hand or a slot."""
    cards = game.cards
    if cards.deck_count == 0:
        _reshuffle(cards)
    if cards.deck_count == 0:
        return EMPTY
    place = below(game.luck, DECK_LUCK, cards.deck_count)
    card = wide(cards.deck[place])
    cards.deck_count -= 1
    cards.deck[place] = cards.deck[cards.deck_count]
    cards.hands[seat].cards[card] += 1
    game.table.held[seat] += 1
    return card


@inline
def give_up(game: Game, seat: int, card: int) -> None:
    game.cards.hands[seat].cards[card] -= 1
    game.table.held[seat] -= 1


@inline
def discard(game: Game, seat: int, card: int) -> None:
    give_up(game, seat, card)
    _onto_the_pile(game.cards, card)


@inline
def gather_fallen(cards: Cards, program: Program) -> None:
    for place in range(program.fallen_count):
        _onto_the_pile(cards, program.fallen[place])
    program.fallen_count = 0


@inline
def _onto_the_pile(cards: Cards, card: int) -> None:
    cards.discards[cards.discard_count] = card
    cards.discard_count += 1


@inline
def _reshuffle(cards: Cards) -> None:
    for place in range(cards.discard_count):
        cards.deck[place] = cards.discards[place]
    cards.deck_count, cards.discard_count = cards.discard_count, 0
