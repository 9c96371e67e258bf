"""Tide: dig up every relic before any of six islets sinks. All win or all lose."""


class Tide:
    players = range(2, 5)

    def __init__(self, rng, players, height: int = 5, digs: int = 4, waves: int = 2):
        self.n, self.top, self.waves = players, height, waves
        self.land = [height] * 6
        self.relics = [0, digs, 0, digs, 0, digs]
        self.at = [0] * players
        self.seat, self.actions, self.turn = 0, 2, 1

    def won(self):
        return not any(self.relics)

    def whose_turn(self):
        return None if self.won() or min(self.land) <= 0 else self.seat

    def legal_moves(self):
        here = self.at[self.seat]
        return (
            ["left", "right"]
            + ["bank"] * (self.land[here] < self.top)
            + ["dig"] * (self.relics[here] > 0)
        )

    def play(self, move, rng):
        here = self.at[self.seat]
        if move == "dig":
            self.relics[here] -= 1
        elif move == "bank":
            self.land[here] = min(self.top, self.land[here] + 2)
        else:
            self.at[self.seat] = (here + (1 if move == "right" else -1)) % 6
        self.actions -= 1
        if not self.actions and not self.won():
            for _ in range(self.waves):
                self.land[rng.randrange(6)] -= 1
            self.seat, self.actions, self.turn = (self.seat + 1) % self.n, 2, self.turn + 1

    def reshuffle(self, seat, rng):
        pass

    def metrics(self):
        return {"escaped": self.won()}

    def bot_digger(self):  # walk to the nearest relic and dig; bank only when it is about to go
        here = self.at[self.seat]
        if self.land[here] <= min(2, self.top - 1):
            return "bank"
        if self.relics[here]:
            return "dig"
        step = next(d for d in (1, -1, 2, -2, 3) if self.relics[(here + d) % 6])
        return "right" if step > 0 else "left"
