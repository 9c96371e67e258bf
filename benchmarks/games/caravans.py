"""Set collection from an open market. Cards are in piles, and a turn asks two questions."""

import tuner

PRICES = {"silk": [6, 5, 4, 4, 3], "spice": [4, 3, 3, 2, 2, 1], "salt": [3, 2, 1, 1, 1, 1, 1]}
HAND = 5


class Caravans:
    def __init__(self, rng):
        self.deck = tuner.Pile(["silk"] * 7 + ["spice"] * 10 + ["salt"] * 13)
        self.deck.shuffle(rng)
        self.market, self.sold = tuner.Pile(seen_by="all"), tuner.Pile(seen_by="all")
        self.hands = [tuner.Pile(seen_by=seat) for seat in range(2)]
        for pile, cards in ((self.market, 4), (self.hands[0], 2), (self.hands[1], 2)):
            self.deck.deal(pile, cards)
        self.prices = {good: prices.copy() for good, prices in PRICES.items()}
        self.gold = [0, 0]

    def turn(self, seat, ask):
        hand = self.hands[seat]
        if ask(seat, "", ["take"] * (len(hand) < HAND) + ["sell"] * bool(hand)) == "take":
            self.market.move(ask(seat, "take", self.market), hand)
            self.deck.deal(self.market)
            return
        good = ask(seat, "sell", hand)
        self.gold[seat] += self.takings(seat, good)
        del self.prices[good][: hand.count(good)]
        while good in hand:
            hand.move(good, self.sold)

    def takings(self, seat, good):
        """The best prices that are left, and a bonus for three or more."""
        count = self.hands[seat].count(good)
        return sum(self.prices[good][:count]) + 2 * max(count - 2, 0)

    def over(self):
        return len(self.market) < 4

    def scores(self):
        return self.gold

    def bot_trader(self, seat, question, options):
        """Takes the dearest good, and sells a set of three, a full hand, or before the end."""
        hand = self.hands[seat]
        if question == "take":
            return max(options, key=lambda good: sum(self.prices[good][hand.count(good) :][:1]))
        if question == "sell":
            return max(options, key=lambda good: self.takings(seat, good))
        ripe = any(hand.count(good) >= 3 for good in hand) or len(self.deck) < 3
        return "sell" if ripe else "take"
