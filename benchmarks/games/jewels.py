"""An engine builder. Cards are objects in a row, and a move names a place in that row."""

COLOURS = ("red", "green", "blue")


class Card:
    def __init__(self, rng):
        self.points = rng.choice([0, 0, 1, 1, 2, 3])
        self.colour = rng.choice(COLOURS)
        self.cost = dict.fromkeys(COLOURS, 0)
        for _ in range(3 + 2 * self.points + rng.randint(-1, 1)):
            self.cost[rng.choice(COLOURS)] += 1


class Jewels:
    public = ("row",)

    def __init__(self, rng, goal: int = 12):
        self.row, self.goal = [Card(rng) for _ in range(4)], goal
        self.gems = [dict.fromkeys(COLOURS, 0) for _ in range(2)]
        self.mines = [dict.fromkeys(COLOURS, 0) for _ in range(2)]
        self.points, self.turns = [0, 0], 0

    def whose_turn(self):
        ended = max(self.points) >= self.goal or self.turns >= 80
        return None if ended and self.turns % 2 == 0 else self.turns % 2

    def short_of(self, card):
        gems, mines = self.gems[self.turns % 2], self.mines[self.turns % 2]
        return {c: max(card.cost[c] - gems[c] - mines[c], 0) for c in COLOURS}

    def legal_moves(self):
        buys = [("buy", n) for n, c in enumerate(self.row) if not any(self.short_of(c).values())]
        return [*buys, *(("take", colour) for colour in COLOURS)]

    def play(self, move, rng):
        seat, (kind, what) = self.turns % 2, move
        gems, mines = self.gems[seat], self.mines[seat]
        if kind == "take":
            gems[what] = min(gems[what] + 2, 6)
        else:
            card, self.row[what] = self.row[what], Card(rng)
            for colour in COLOURS:
                gems[colour] -= max(card.cost[colour] - mines[colour], 0)
            mines[card.colour] += 1
            self.points[seat] += card.points
        self.turns += 1

    def scores(self):
        return self.points

    def bot_bargains(self):
        """Buys the best card that it can, and otherwise saves for the nearest."""
        if buys := [move for move in self.legal_moves() if move[0] == "buy"]:
            return max(buys, key=lambda move: self.row[move[1]].points)
        short = min(map(self.short_of, self.row), key=lambda each: sum(each.values()))
        return ("take", max(short, key=short.get))
