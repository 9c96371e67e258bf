"""Keep: a small deck-builder. Cards live in cards.csv."""

import csv
from pathlib import Path

with Path(__file__).with_name("cards.csv").open(newline="") as f:
    CARDS = {r.pop("name"): {k: int(v) for k, v in r.items()} for r in csv.DictReader(f)}
COST = {n: c["cost"] for n, c in CARDS.items()}
TREASURE = ("copper", "silver", "gold")
VICTORY = ("hut", "manor", "castle")
ACTIONS = tuple(n for n in CARDS if n not in TREASURE + VICTORY + ("curse",))


class Keep:
    players = range(2, 5)
    max_moves = 2000
    public = ("coins",)

    def __init__(
        self,
        rng,
        players,
        cost: dict[str, int] = COST,
        hand_size: int = 5,
        equal_turns: bool = False,
    ):
        self.n, self.cost, self.hand_size, self.equal_turns = players, cost, hand_size, equal_turns
        self.supply = {n: c["pile"] for n, c in CARDS.items()}
        for n in VICTORY:
            self.supply[n] += 4 * (players > 2)
        self.supply["curse"] *= players - 1
        self.deck = [[] for _ in range(players)]
        self.hand = [[] for _ in range(players)]
        self.discard = [["copper"] * 7 + ["hut"] * 3 for _ in range(players)]
        self.owned = [{n: d.count(n) for n in CARDS} for d in self.discard]
        self.history = []  # everyone's points after each round
        self.seat, self.decisions, self.over = 0, 0, False
        for s in range(players):
            self.draw(s, hand_size, rng)
        self.start_turn()

    def draw(self, s, count, rng):
        for _ in range(count):
            if not self.deck[s]:
                self.deck[s], self.discard[s] = self.discard[s], []
                rng.shuffle(self.deck[s])
            if self.deck[s]:
                self.hand[s].append(self.deck[s].pop())

    def gain(self, s, card):
        self.supply[card] -= 1
        self.owned[s][card] += 1
        self.discard[s].append(card)

    def start_turn(self):
        self.actions, self.buys, self.coins, self.table, self.buying = 1, 1, 0, [], False
        self.maybe_start_buying()

    def maybe_start_buying(self):
        hand = self.hand[self.seat]
        if not self.actions or not any(c in ACTIONS for c in hand):
            self.buying = True
            self.coins += sum(CARDS[c]["coins"] for c in hand if c in TREASURE)

    def whose_turn(self):
        return None if self.over else self.seat

    def legal_moves(self):
        if not self.buying:
            return [("play", c) for c in ACTIONS if c in self.hand[self.seat]] + [("skip",)]
        return [
            ("buy", c) for c, left in self.supply.items() if left and self.cost[c] <= self.coins
        ] + [("end",)]

    def play(self, move, rng):
        s = self.seat
        self.decisions += 1
        if move[0] == "play":
            card = CARDS[move[1]]
            self.hand[s].remove(move[1])
            self.table.append(move[1])
            self.actions += card["actions"] - 1
            self.buys += card["buys"]
            self.coins += card["coins"]
            self.draw(s, card["draw"], rng)
            for other in range(s + 1, s + self.n):
                if card["attack"] and self.supply["curse"]:
                    self.gain(other % self.n, "curse")
            self.maybe_start_buying()
        elif move[0] == "skip":
            self.actions = 0
            self.maybe_start_buying()
        else:
            if move[0] == "buy":
                self.coins -= self.cost[move[1]]
                self.buys -= 1
                self.gain(s, move[1])
            if move[0] == "end" or not self.buys:
                self.end_turn(rng)

    def end_turn(self, rng):
        s = self.seat
        self.discard[s] += self.hand[s] + self.table
        self.hand[s] = []
        self.draw(s, self.hand_size, rng)
        self.seat = (s + 1) % self.n
        if self.seat == 0:
            self.history.append(tuple(self.scores()))
        ended = not self.supply["castle"] or sum(not left for left in self.supply.values()) >= 3
        self.over = ended and (self.seat == 0 or not self.equal_turns)
        self.start_turn()

    def scores(self):
        return [sum(CARDS[c]["vp"] * k for c, k in own.items()) for own in self.owned]

    def reshuffle(self, seat, rng):
        for s in range(self.n):
            if s == seat:
                rng.shuffle(self.deck[s])
            else:
                pool, k = self.hand[s] + self.deck[s], len(self.hand[s])
                rng.shuffle(pool)
                self.hand[s], self.deck[s] = pool[:k], pool[k:]

    # Strategies: money, plus up to so many copies of some action cards.

    def money_with(self, **wanted):
        moves = self.legal_moves()
        if not self.buying:
            return max(
                moves[:-1],
                key=lambda m: (CARDS[m[1]]["actions"], CARDS[m[1]]["attack"], CARDS[m[1]]["draw"]),
            )
        left, own = self.supply["castle"], self.owned[self.seat]
        wish = ["castle"] + ["manor"] * (left <= 4) + ["hut"] * (left <= 2) + ["gold"]
        wish += [c for c, most in wanted.items() if own[c] < most] + ["silver"]
        return next((("buy", c) for c in wish if ("buy", c) in moves), ("end",))

    def bot_big_money(self):
        return self.money_with()

    def bot_smithy(self):
        return self.money_with(smithy=2)

    def bot_witch(self):
        return self.money_with(witch=2)

    def bot_lab(self):
        return self.money_with(lab=5)

    def bot_engine(self):
        return self.money_with(market=3, lab=3, smithy=2, village=2)
