"""Pig: roll as long as you dare, but a 1 loses all that you have not banked."""


class Pig:
    players = range(2, 5)

    class Seat:
        head_start: int = 0  # a key of each seat

    def __init__(self, seats, goal: int = 20):  # each keyword is a key under `rules`
        self.goal, self.banked = goal, [seat.head_start for seat in seats]
        self.seat, self.pot = 0, 0

    def whose_turn(self):  # a seat, counted from 0; None when the game is over
        return None if max(self.banked) >= self.goal else self.seat

    def legal_moves(self):
        return ["roll", "hold"] if self.pot else ["roll"]

    def play(self, move, rng):  # take all luck from rng, so that any game can be replayed
        if move == "roll" and (die := rng.randint(1, 6)) > 1:
            self.pot += die
            return
        if move == "hold":
            self.banked[self.seat] += self.pot
        self.seat, self.pot = (self.seat + 1) % len(self.banked), 0

    def scores(self):  # the highest wins
        return self.banked

    # The rest is optional.

    def bot_hold_at_20(self):  # a seat takes it with `bot: hold_at_20`
        enough = self.pot >= 20 or self.banked[self.seat] + self.pot >= self.goal
        return "hold" if enough else "roll"

    def __str__(self):  # shown in replays
        return f"Banked: {self.banked}   At stake: {self.pot}"
