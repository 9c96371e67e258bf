"""Trick taking with hidden hands. A card is a tuple, and a move is a card."""

SUITS = ("hearts", "clubs", "spades")
TRUMPS = "spades"


class Tricks:
    def __init__(self, rng, cards: int = 9):
        pack = [(suit, rank) for suit in SUITS for rank in range(1, 9)]
        rng.shuffle(pack)
        self.hands = [pack[:cards], pack[cards : 2 * cards]]
        self.stock, self.gone = pack[2 * cards :], []
        self.led, self.seat, self.tricks = None, 0, [0, 0]

    def whose_turn(self):
        return self.seat if self.hands[self.seat] else None

    def legal_moves(self):
        hand = self.hands[self.seat]
        return [card for card in hand if self.led and card[0] == self.led[0]] or list(hand)

    def beats_the_lead(self, card):
        return card[1] > self.led[1] if card[0] == self.led[0] else card[0] == TRUMPS

    def play(self, card):
        self.hands[self.seat].remove(card)
        self.gone.append(card)
        if self.led is None:
            self.led, self.seat = card, 1 - self.seat
            return
        self.seat = self.seat if self.beats_the_lead(card) else 1 - self.seat
        self.tricks[self.seat] += 1
        self.led = None

    def scores(self):
        return self.tricks

    def reshuffle(self, seat, rng):
        unseen, held = self.hands[1 - seat] + self.stock, len(self.hands[1 - seat])
        rng.shuffle(unseen)
        self.hands[1 - seat], self.stock = unseen[:held], unseen[held:]

    def bot_high_lead(self):
        """Leads high, wins as cheaply as it can, and otherwise throws its lowest."""
        cards = sorted(self.legal_moves(), key=lambda card: (card[0] == TRUMPS, card[1]))
        if self.led is None:
            return max(cards, key=lambda card: card[1])
        return next(filter(self.beats_the_lead, cards), cards[0])
