"""What `cards` stores."""

from tuner.core.stats import Estimate
from tuner.results.types import Measured, Part

MUST = 0.3
"""A player who surely loses this much of an even share without a card can hardly do without it."""
SELDOM = 0.1
"""A card is seldom taken if fewer than this share of the players who are offered it ever do."""


class Price(Part):
    """A card, tried at another cost."""

    cost: float
    figure: Estimate
    """At a higher cost, its worth. At a lower one, the share of players who take it."""
    settles: bool
    """At this cost it is no longer a must, or it is taken."""


class Card(Part):
    move: str
    taken: Estimate
    """Of the decisions in which it is on offer."""
    takers: Estimate
    """Of the players who are offered it, the share who take it at least once in a game."""
    worth: Estimate
    """The share of the wins that a player loses without it. The intervals all hold together."""
    practice: int
    """The games in which that player adapted."""
    cost: float | None = None
    cost_path: str | None = None
    prices: list[Price]
    dealt: bool = False
    """If so, `move` is the card's name, and `worth` is what it adds in place of another card."""
    needed: bool = False
    """Nobody wins without it, even against random play, so it is part of the game's goal."""


class Cards(Measured):
    """Its `points` repeat `cards`, for the table."""

    cards: list[Card]
    """By falling worth."""
    staples: list[Card]
    """Musts that are `needed`, or never played where other cards are: money or points."""
    seats: int
    left_out: list[str]
    """Moves that were not tried."""
    learns: bool

    def is_a_must(self, card: Card) -> bool:
        return is_a_must(card.worth, self.seats)


def is_a_must(worth: Estimate, seats: int) -> bool:
    return (worth.low or 0) > MUST / seats


def may_be_a_must(worth: Estimate, seats: int) -> bool:
    """Its range reaches that of a must, and the figure itself is at least half way there."""
    return min(2 * (worth.mean or 0), worth.high or 0) > MUST / seats


def is_seldom_taken(takers: Estimate) -> bool:
    return takers.high is not None and takers.high < SELDOM


RESULT = Cards
