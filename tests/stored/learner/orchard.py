"""Orchard: build a deck of trees and tools, and pick the most fruit.

Each turn, lay out the top four cards of your deck, and more for any that say `draw`. Pick their
fruit, while each of their `pecks` takes one from every rival. Then do one thing: buy a card with
their coins, prune one of them from your deck for good, or pass. Once anybody reaches the goal, the
round is finished, and the most fruit wins. No game has more than 40 rounds.
"""

import tuner


class Orchard:
    players = range(2, 5)
    training_games = 480

    def __init__(self, rng, players, cards=tuner.table("cards.csv"), goal: int = 60, hand: int = 4):
        self.cards, self.goal, self.hand = cards, goal, hand
        self.stock = {name: card["stock"] for name, card in cards.items() if card["stock"]}
        self.owned = [{name: card["start"] for name, card in cards.items()} for _ in range(players)]
        start = [name for name, card in cards.items() for _ in range(card["start"])]
        self.discards = [start.copy() for _ in range(players)]
        self.decks = [[] for _ in range(players)]
        self.fruit = [0] * players
        self.seat, self.round = 0, 1
        self.lay_out(rng)

    def lay_out(self, rng):
        deck, discards = self.decks[self.seat], self.discards[self.seat]
        self.laid, self.coins, to_draw = [], 0, self.hand
        while to_draw and (deck or discards):
            if not deck:
                deck += discards
                discards.clear()
                rng.shuffle(deck)
            self.laid.append(deck.pop())
            card = self.cards[self.laid[-1]]
            to_draw += card["draw"] - 1
            self.coins += card["coins"]
            for seat, fruit in enumerate(self.fruit):
                change = card["fruit"] if seat == self.seat else -card["pecks"]
                self.fruit[seat] = max(fruit + change, 0)

    def whose_turn(self):  # counted from 0; None when the game is over
        return self.seat

    def legal_moves(self):
        on_sale = [name for name, left in self.stock.items() if left]
        buys = [("buy", name) for name in on_sale if self.cards[name]["cost"] <= self.coins]
        return [*buys, *(("prune", name) for name in dict.fromkeys(self.laid)), ("pass",)]

    def play(self, move, rng):  # take all luck from rng, so that any game can be replayed
        if move[0] == "buy":
            self.stock[move[1]] -= 1
            self.owned[self.seat][move[1]] += 1
            self.laid.append(move[1])
        elif move[0] == "prune":
            self.owned[self.seat][move[1]] -= 1
            self.laid.remove(move[1])
        self.discards[self.seat] += self.laid
        self.seat = (self.seat + 1) % len(self.fruit)
        if self.seat == 0 and (max(self.fruit) >= self.goal or self.round == 40):
            self.seat = None
            return
        self.round += self.seat == 0
        self.lay_out(rng)

    def scores(self):  # the highest wins
        return self.fruit

    def reshuffle(self, seat, rng):  # deal afresh all that this seat cannot see
        for deck in self.decks:
            rng.shuffle(deck)

    # The rest is optional.

    def metrics(self):
        bought = {name: self.cards[name]["stock"] - left for name, left in self.stock.items()}
        return {"rounds": self.round} | {f"bought {name}": n for name, n in bought.items()}

    def bot_spender(self):  # buys the dearest card that it can
        buys = [move for move in self.legal_moves() if move[0] == "buy"]
        return max(buys, key=lambda move: self.cards[move[1]]["cost"], default=("pass",))

    def bot_gardener(self):  # follows a wish list
        wishes = [("buy", name) for name in ("peach", "beehive", "ladder", "pear")]
        wishes += [("prune", "weed"), ("buy", "plum"), ("pass",)]
        return next(move for move in wishes if move in self.legal_moves())

    def __str__(self):  # shown in replays
        return f"Round {self.round}   Fruit: {self.fruit}   Laid out: {', '.join(self.laid)}"
