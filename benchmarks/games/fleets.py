"""A deck-builder with a row of cards for sale, won by attack. Moves are sentences."""

from collections import namedtuple

Ship = namedtuple("Ship", "cost trade attack repair draw")
SHIPS = {
    "scout": Ship(0, 1, 0, 0, 0),
    "viper": Ship(0, 0, 1, 0, 0),
    "explorer": Ship(2, 2, 0, 0, 0),
    "fighter": Ship(2, 0, 3, 0, 0),
    "corvette": Ship(3, 0, 2, 0, 1),
    "freighter": Ship(4, 4, 0, 0, 0),
    "medic": Ship(4, 1, 0, 3, 0),
    "cruiser": Ship(5, 0, 5, 0, 0),
    "yacht": Ship(6, 2, 1, 2, 0),
    "flagship": Ship(7, 0, 6, 0, 1),
}
FOR_SALE = list(SHIPS)[3:]


class Fleet:
    def __init__(self, hull):
        self.hull, self.deck, self.used = hull, [], ["scout"] * 8 + ["viper"] * 2

    def draw(self, rng):
        if not self.deck:
            self.deck, self.used = self.used, []
            rng.shuffle(self.deck)
        return [self.deck.pop()] if self.deck else []


class Fleets:
    public = ("row", "hand", "trade")

    def __init__(self, rng, hull: int = 40):
        self.fleets, self.row = [Fleet(hull), Fleet(hull)], rng.choices(FOR_SALE, k=4)
        self.seat, self.hand, self.trade = 0, [], 0

    def whose_turn(self):
        return self.seat if all(fleet.hull > 0 for fleet in self.fleets) else None

    def legal_moves(self):
        if not self.hand:
            return ["launch"]
        ships = sorted({*self.row, "explorer"})
        return [f"buy {ship}" for ship in ships if SHIPS[ship].cost <= self.trade] + ["done"]

    def play(self, move, rng):
        own, rival = self.fleets[self.seat], self.fleets[1 - self.seat]
        if move == "launch":
            draws = 5
            while draws and (drawn := own.draw(rng)):
                ship, self.hand = SHIPS[drawn[0]], self.hand + drawn
                draws, self.trade = draws + ship.draw - 1, self.trade + ship.trade
                own.hull, rival.hull = own.hull + ship.repair, rival.hull - ship.attack
        elif move == "done":
            own.used += self.hand
            self.seat, self.hand, self.trade = 1 - self.seat, [], 0
        else:
            own.used.append(name := move.split()[1])
            self.trade -= SHIPS[name].cost
            if name in self.row:
                self.row[self.row.index(name)] = rng.choice(FOR_SALE)

    def scores(self):
        return [fleet.hull for fleet in self.fleets]

    def reshuffle(self, seat, rng):
        for fleet in self.fleets:
            rng.shuffle(fleet.deck)

    def bot_dearest(self):
        """Buys the dearest ship that it can."""
        moves = self.legal_moves()
        return max(moves[:-1] or moves, key=lambda m: SHIPS.get(m[4:], SHIPS["scout"]).cost)
