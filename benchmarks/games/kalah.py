"""Sowing seeds, with no luck but a shuffled start. The board is one list, and a move is a pit."""


class Kalah:
    public = ("pits",)

    def __init__(self, rng, seeds: int = 18):
        side = [0] * 6
        for _ in range(seeds):
            side[rng.randrange(6)] += 1
        self.pits, self.seat = [*side, 0, *side, 0], 0

    def whose_turn(self):
        return self.seat if any(self.pits[:6]) and any(self.pits[7:13]) else None

    def legal_moves(self):
        return [pit for pit in range(7 * self.seat, 7 * self.seat + 6) if self.pits[pit]]

    def sown(self, pit):
        """The board after a move, and whether it earns another."""
        pits, store = self.pits.copy(), 7 * self.seat + 6
        seeds, pits[pit] = pits[pit], 0
        while seeds:
            pit = (pit + 1) % 14
            if pit != 19 - store:
                pits[pit], seeds = pits[pit] + 1, seeds - 1
        if store - 6 <= pit < store and pits[pit] == 1 and pits[12 - pit]:
            pits[store] += 1 + pits[12 - pit]
            pits[pit] = pits[12 - pit] = 0
        return pits, pit == store

    def play(self, pit):
        self.pits, again = self.sown(pit)
        self.seat = self.seat if again else 1 - self.seat

    def scores(self):
        if self.whose_turn() is None:
            return [sum(self.pits[:7]), sum(self.pits[7:])]
        return [self.pits[6], self.pits[13]]

    def bot_greedy(self):
        """Takes a free move if it can, and otherwise the most seeds."""

        def gain(pit):
            pits, again = self.sown(pit)
            return again, pits[7 * self.seat + 6], pit

        return max(self.legal_moves(), key=gain)
