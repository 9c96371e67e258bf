"""Hamlet: roll, collect from your buildings, and buy one thing. Build all three wonders to win."""

import tuner

WONDERS = {"station": 4, "tower": 10, "hall": 16}


class Hamlet:
    players = range(2, 5)

    def __init__(
        self,
        players,
        cards=tuner.table("town.csv"),
        wonders: dict[str, int] = WONDERS,
    ):
        self.n, self.cards, self.wonders = players, cards, wonders
        self.stock = {c: v["stock"] for c, v in cards.items()}
        self.own = [{c: int(c in ("barley", "oven")) for c in cards} for _ in range(players)]
        self.built = [dict.fromkeys(wonders, False) for _ in range(players)]
        self.coins = [3] * players
        self.seat, self.phase, self.roll = 0, "roll", 0

    def whose_turn(self):
        return None if any(all(b.values()) for b in self.built) else self.seat

    def legal_moves(self):
        me = self.seat
        if self.phase == "roll":
            return [("roll", 1)] + [("roll", 2)] * self.built[me]["station"]
        if self.phase == "reroll":
            return [("keep",), ("reroll",)]
        buys = [
            ("buy", c)
            for c, v in self.cards.items()
            if self.stock[c] and v["cost"] <= self.coins[me]
        ]
        builds = [
            ("build", w)
            for w, cost in self.wonders.items()
            if not self.built[me][w] and cost <= self.coins[me]
        ]
        return buys + builds + [("pass",)]

    def play(self, move, rng):
        me = self.seat
        if move[0] in ("roll", "reroll"):
            if move[0] == "roll":
                self.dice = move[1]
            self.roll = sum(rng.randint(1, 6) for _ in range(self.dice))
            if move[0] == "roll" and self.built[me]["tower"]:
                self.phase = "reroll"
                return
        if self.phase != "buy":
            self.collect(me)
            self.phase = "buy"
            return
        if move[0] == "buy":
            self.coins[me] -= self.cards[move[1]]["cost"]
            self.stock[move[1]] -= 1
            self.own[me][move[1]] += 1
        elif move[0] == "build":
            self.coins[me] -= self.wonders[move[1]]
            self.built[me][move[1]] = True
        self.seat, self.phase = (me + 1) % self.n, "roll"

    def collect(self, me):
        for c, v in self.cards.items():
            if v["low"] <= self.roll <= v["high"]:
                for s in range(self.n):
                    due = v["pays"] * self.own[s][c]
                    if v["when"] == "steal" and s != me:
                        due = min(due, self.coins[me])
                        self.coins[me] -= due
                        self.coins[s] += due
                    elif v["when"] == "any" or (v["when"] == "mine" and s == me):
                        self.coins[s] += due

    def scores(self):
        return [sum(self.wonders[w] for w in b if b[w]) for b in self.built]

    def reshuffle(self, seat, rng):
        pass

    def metrics(self):
        return {f"sold {c}": v["stock"] - self.stock[c] for c, v in self.cards.items()}
