"""Drafting. Both choose at once, and what each has kept is a Counter."""

from collections import Counter

DISHES = {"prawn": 10, "sashimi": 10, "dumpling": 10, "roll": 10, "egg": 4, "squid": 4}


class Banquet:
    def __init__(self, rng, hand: int = 8):
        self.deck = list(Counter(DISHES).elements())
        rng.shuffle(self.deck)
        self.size, self.rounds_left, self.points = hand, 2, [0, 0]
        self.serve()

    def serve(self):
        self.hands = [[self.deck.pop() for _ in range(self.size)] for _ in range(2)]
        self.plates = [Counter(), Counter()]

    def whose_turn(self):
        return [0, 1] if self.hands[0] else None

    def legal_moves(self, seat):
        return sorted(set(self.hands[seat]))

    def play(self, picks):
        for seat, dish in picks.items():
            self.hands[seat].remove(dish)
            self.plates[seat][dish] += 1
        self.hands.reverse()
        if not self.hands[0]:
            self.points = [self.points[seat] + self.worth(seat) for seat in range(2)]
            self.rounds_left -= 1
            if self.rounds_left:
                self.serve()

    def worth(self, seat):
        own, other = self.plates[seat], self.plates[1 - seat]
        sets = 5 * (own["prawn"] // 2) + 10 * (own["sashimi"] // 3)
        dumplings = sum(range(min(own["dumpling"], 5) + 1))
        return sets + dumplings + own["egg"] + 3 * own["squid"] + 6 * (own["roll"] > other["roll"])

    def scores(self):
        return self.points

    def reshuffle(self, seat, rng):
        if len(self.hands[seat]) == self.size:
            unseen = self.deck + self.hands[1 - seat]
            rng.shuffle(unseen)
            self.hands[1 - seat], self.deck = unseen[: self.size], unseen[self.size :]
        rng.shuffle(self.deck)

    def bot_hungry(self, seat):
        """Takes the dish that is worth most now, counting a part of a set in part."""
        own, other = self.plates[seat], self.plates[1 - seat]
        gain = {
            "prawn": 5 if own["prawn"] % 2 else 2,
            "sashimi": (2, 4, 10)[own["sashimi"] % 3],
            "dumpling": own["dumpling"] + 1.5,
            "roll": 2.5 if 0 <= other["roll"] - own["roll"] <= 1 else 0,
            "egg": 1,
            "squid": 3,
        }
        return max(self.legal_moves(seat), key=gain.get)
