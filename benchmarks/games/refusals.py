"""Take the card or pay to pass it on, for three. Hands are sets, and moves are True and False."""


class Refusals:
    players = 3
    public = ("card",)

    def __init__(self, rng, chips: int = 7):
        self.deck = list(range(3, 24))
        rng.shuffle(self.deck)
        self.card, self.pot, self.seat = self.deck.pop(), 0, 0
        self.held, self.chips = [set() for _ in range(3)], [chips] * 3

    def whose_turn(self):
        return None if self.card is None else self.seat

    def legal_moves(self):
        return [True, False] if self.chips[self.seat] else [True]

    def play(self, takes):
        if takes:
            self.held[self.seat].add(self.card)
            self.chips[self.seat] += self.pot
            self.card, self.pot = self.deck.pop() if len(self.deck) > 6 else None, 0
        else:
            self.chips[self.seat] -= 1
            self.pot, self.seat = self.pot + 1, (self.seat + 1) % 3

    @staticmethod
    def penalty(cards):
        """Only the lowest of a run counts."""
        return sum(card for card in cards if card - 1 not in cards)

    def scores(self):
        return [self.chips[seat] - self.penalty(self.held[seat]) for seat in range(3)]

    def reshuffle(self, seat, rng):
        rng.shuffle(self.deck)

    def bot_thrifty(self):
        """Takes a card once the chips on it pay for half of what it would cost."""
        held = self.held[self.seat]
        cost = self.penalty(held | {self.card}) - self.penalty(held)
        return not self.chips[self.seat] or 2 * self.pot >= cost
