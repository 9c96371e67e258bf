"""An open auction for three. Moves are numbers and None, and the state is flat lists."""


class Auction:
    players = 3
    public = ("lot",)

    def __init__(self, rng, purse: int = 12, lots: int = 8):
        self.purses, self.won, self.lots_left = [purse] * 3, [0] * 3, lots
        self.open_lot(0, rng)

    def open_lot(self, seat, rng):
        self.lot, self.seat = rng.randint(1, 9), seat
        self.bid, self.bidding = 0, [True] * 3

    def whose_turn(self):
        return self.seat if self.lots_left else None

    def legal_moves(self):
        return [None, *(step for step in (1, 2) if self.bid + step <= self.purses[self.seat])]

    def play(self, step, rng):
        self.bid += step or 0
        self.bidding[self.seat] = step is not None
        self.seat = next(s % 3 for s in range(self.seat + 1, self.seat + 4) if self.bidding[s % 3])
        if sum(self.bidding) == 1:
            self.purses[self.seat] -= self.bid
            self.won[self.seat] += self.lot
            self.lots_left -= 1
            self.open_lot(self.seat, rng)

    def scores(self):
        return [won + purse / 4 for won, purse in zip(self.won, self.purses, strict=True)]

    def bot_valuer(self):
        """Pays up to the lot's share of the money that is left at the table."""
        worth = sum(self.purses) * self.lot / (self.lot + 5 * (self.lots_left - 1))
        return 1 if self.bid + 1 <= min(worth, self.purses[self.seat]) else None
