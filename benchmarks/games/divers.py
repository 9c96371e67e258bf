"""Push your luck. Moves are words, and each player is a dict."""


class Divers:
    def __init__(self, goal: int = 40):
        self.goal, self.turn = goal, 0
        self.divers = [{"banked": 0}, {"banked": 0}]
        self.dive = {"pearls": 0, "air": 3}

    def whose_turn(self):
        return None if max(self.scores()) >= self.goal else self.turn % 2

    def legal_moves(self):
        return ["shallow", "deep"] + ["surface"] * (self.dive["pearls"] > 0)

    def play(self, move, rng):
        if move == "surface":
            self.divers[self.turn % 2]["banked"] += self.dive["pearls"]
        for _ in range({"shallow": 1, "deep": 3}.get(move, 0)):
            if rng.random() < 1 / 3:
                self.dive["air"] -= 1
            else:
                self.dive["pearls"] += 2 if move == "deep" else rng.randint(1, 2)
        if move == "surface" or self.dive["air"] <= 0:
            self.turn, self.dive = self.turn + 1, {"pearls": 0, "air": 3}

    def scores(self):
        return [diver["banked"] for diver in self.divers]

    def bot_careful(self):
        """Goes deep on full lungs, and comes up on its last breath."""
        pearls, air = self.dive["pearls"], self.dive["air"]
        enough = self.divers[self.turn % 2]["banked"] + pearls >= self.goal
        if pearls and (enough or air == 1):
            return "surface"
        return "deep" if air == 3 else "shallow"
