"""Worker placement. Dataclasses, and moves that are members of an Enum."""

from dataclasses import dataclass
from enum import Enum

Space = Enum("Space", "FOREST QUARRY FIELD SOW HUT TEMPLE MARKET REST")


@dataclass
class Farm:
    wood: int = 0
    stone: int = 0
    food: int = 2
    fields: int = 0
    workers: int = 2
    placed: int = 0
    points: int = 0


class Harvest:
    def __init__(self, rounds: int = 8):
        self.farms, self.rounds_left = [Farm(), Farm()], rounds
        self.taken, self.wood, self.stone = set(), 3, 1
        self.first = self.seat = 0

    def whose_turn(self):
        return self.seat if self.rounds_left else None

    def legal_moves(self):
        farm = self.farms[self.seat]
        needs = {
            Space.SOW: farm.wood >= 2,
            Space.HUT: farm.wood >= 5 and farm.workers < 4,
            Space.TEMPLE: farm.stone >= 3 and farm.wood >= 1,
            Space.MARKET: farm.food >= 3,
        }
        return [s for s in Space if s not in self.taken and needs.get(s, True)]

    def play(self, space, rng):
        farm = self.farms[self.seat]
        if space is Space.FOREST:
            farm.wood, self.wood = farm.wood + self.wood, 0
        elif space is Space.QUARRY:
            farm.stone, self.stone = farm.stone + self.stone, 0
        elif space is Space.FIELD:
            farm.food += rng.randint(2, 4)
        elif space is Space.SOW:
            farm.wood, farm.fields = farm.wood - 2, farm.fields + 1
        elif space is Space.HUT:
            farm.wood, farm.workers, farm.placed = farm.wood - 5, farm.workers + 1, farm.placed + 1
        elif space is Space.TEMPLE:
            farm.stone, farm.wood, farm.points = farm.stone - 3, farm.wood - 1, farm.points + 7
        elif space is Space.MARKET:
            farm.food, farm.points = farm.food - 3, farm.points + 3
        if space is Space.REST:
            farm.food += 1
        else:
            self.taken.add(space)
        farm.placed += 1
        waiting = [s for s in (1 - self.seat, self.seat) if self.has_a_worker(s)]
        self.seat = waiting[0] if waiting else self.end_round(rng)

    def has_a_worker(self, seat):
        return self.farms[seat].placed < self.farms[seat].workers

    def end_round(self, rng):
        for farm in self.farms:
            farm.food += farm.fields - farm.workers
            farm.points += 2 * min(farm.food, 0)
            farm.food, farm.placed = max(farm.food, 0), 0
        self.taken, self.rounds_left, self.first = set(), self.rounds_left - 1, 1 - self.first
        self.wood, self.stone = self.wood + 3, self.stone + rng.randint(1, 2)
        return self.first

    def scores(self):
        return [farm.points + farm.fields + 2 * farm.workers for farm in self.farms]

    def bot_farmer(self):
        """Feeds its workers, grows early, and builds temples."""
        farm, early = self.farms[self.seat], self.rounds_left > 3
        hungry = farm.food + farm.fields < farm.workers
        worth = {
            Space.TEMPLE: 7,
            Space.FIELD: 6 if hungry else 2,
            Space.HUT: 5.5 if early else 2,
            Space.SOW: 4 if early else 1.5,
            Space.MARKET: 3.5 if farm.food + farm.fields >= farm.workers + 3 else 0,
            Space.FOREST: self.wood if early or not farm.wood else 0.5,
            Space.QUARRY: 1.6 * self.stone,
            Space.REST: 1,
        }
        return max(self.legal_moves(), key=worth.get)
