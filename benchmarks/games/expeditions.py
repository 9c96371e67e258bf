"""Hand management. Cards are frozen dataclasses, and a move is a word and a card."""

from dataclasses import dataclass

LANDS = ("desert", "jungle", "ocean")


@dataclass(frozen=True, order=True)
class Card:
    land: str
    rank: int


class Expeditions:
    def __init__(self, rng, outlay: int = 10):
        self.deck = [Card(land, rank) for land in LANDS for rank in range(1, 11)]
        rng.shuffle(self.deck)
        self.hands = [[self.deck.pop() for _ in range(5)] for _ in range(2)]
        self.routes = [{land: [] for land in LANDS} for _ in range(2)]
        self.outlay, self.seat = outlay, 0

    def whose_turn(self):
        return self.seat if self.deck else None

    def top(self, land):
        return max(self.routes[self.seat][land], default=0)

    def legal_moves(self):
        hand = sorted(self.hands[self.seat])
        plays = [("play", card) for card in hand if card.rank > self.top(card.land)]
        return plays + [("discard", card) for card in hand]

    def play(self, move):
        kind, card = move
        self.hands[self.seat].remove(card)
        if kind == "play":
            self.routes[self.seat][card.land].append(card.rank)
        self.hands[self.seat].append(self.deck.pop())
        self.seat = 1 - self.seat

    def scores(self):
        return [sum(sum(r) - self.outlay for r in own.values() if r) for own in self.routes]

    def reshuffle(self, seat, rng):
        unseen = self.deck + self.hands[1 - seat]
        rng.shuffle(unseen)
        self.hands[1 - seat], self.deck = unseen[:5], unseen[5:]

    def bot_small_steps(self):
        """Plays the card that skips fewest, on a route that is open or that its hand can pay."""
        hand, routes = self.hands[self.seat], self.routes[self.seat]
        held = {land: sum(card.rank for card in hand if card.land == land) for land in LANDS}
        plays = [
            (kind, card)
            for kind, card in self.legal_moves()
            if kind == "play" and (routes[card.land] or held[card.land] >= self.outlay)
        ]
        if plays:
            return min(plays, key=lambda move: move[1].rank - self.top(move[1].land))
        return ("discard", min(hand, key=lambda c: (c.rank > self.top(c.land), c.rank)))
