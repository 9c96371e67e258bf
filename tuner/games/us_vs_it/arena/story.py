"""An arena game's events, gathered from every robot's view and told on one board."""

from collections.abc import Iterator, Sequence
from typing import Any

from tuner.core.errors import listed
from tuner.core.setting_types import FACINGS
from tuner.core.views import Square
from tuner.games.us_vs_it import story
from tuner.games.us_vs_it.arena.setup import Fighter
from tuner.games.us_vs_it.arena.sides import seen_from
from tuner.games.us_vs_it.ground import Ground
from tuner.games.us_vs_it.state import ROBOT, STRIDE, Happening


def on_the_board(fighter: Fighter, column: int, row: int) -> Square:
    return seen_from(-fighter.edge, column, row, fighter.ground.width, fighter.ground.height)


class Narrator(story.Narrator):
    """The arena's narrator, to which `ROBOT` is whichever robot the current event comes from."""

    _foe = "robot"

    def __init__(self, fighters: Sequence[Fighter], ground: Ground) -> None:
        super().__init__(fighters[0].robot, [], ground, fighters[0].packed)
        self._fighters = fighters
        # Frames list the pieces in seat order, although they are placed in turn order.
        self._pieces = {fighter.name: {} for fighter in fighters}

    def _as_told(self) -> Iterator[Any]:
        """Yield each event as it looks on the board, while following the robot whose event it
        is."""
        placed = self._events[: len(self._fighters)]
        self._names = dict(enumerate(self._fighters[seat].name for seat, _ in placed))
        for seat, (kind, turn, who, detail, amount, (column, row, facing, hp)) in self._events:
            fighter = self._fighters[seat]
            if self._names.get(ROBOT) != fighter.name:
                self._names[ROBOT] = fighter.name
                self._listen_to(fighter.robot, fighter.packed)
            if who != ROBOT:
                if kind == Happening.HURT:
                    continue  # The victim's own view tells of it, shields and all.
                hp = self._pieces[self._names[who]]["hp"]
            if kind == Happening.MINE_EXPLODED:
                x, y = on_the_board(fighter, detail % STRIDE, detail // STRIDE)
                detail, amount = y * STRIDE + x, (amount + fighter.edge) % 4
            piece = (*on_the_board(fighter, column, row), (facing + fighter.edge) % 4, hp)
            yield kind, turn, who, detail, amount, piece

    @property
    def _name(self) -> str:
        return self._names[self._who]

    @property
    def _on_board(self) -> bool:
        return self._hp > 0

    def _placed(self, *_: int) -> None:
        super()._placed()
        order = [self._names[place] for place in range(len(self._fighters))]
        if self._name == order[-1]:
            self._say(f"The turn order is {listed(order, 'then')}.")

    def _step(self, order: int, verdict: str, fired: bool) -> None:
        super()._step(order, verdict, fired)
        # The arena's sheet has a line for each seat, not for each step.
        self._draft["step"] = list(self._pieces).index(self._name) + 1

    def _turned_back(self, *_: int) -> None:
        self._act(f"is at the edge, so it turns to face {FACINGS[self._facing]} and its turn ends")

    def _hurt(self, absorbed: int, damage: int) -> None:
        if absorbed:
            self._say(f"{self._name}'s shields absorb {absorbed}.")
        self._lose(damage, "")

    def _explode(self) -> None:
        self._open(f"{self._name} explodes.")

    def _conclude(self, timed_out: bool) -> None:
        standing = [name for name, piece in self._pieces.items() if piece["hp"]]
        if timed_out:
            super()._conclude(timed_out)
        elif len(standing) > 1:
            best = max(standing, key=lambda name: self._pieces[name]["hp"])
            self._open(f"Time runs out. {best} wins, with the most hit points.", phase="The end")
        elif standing:
            self._open(f"{standing[0]} is the last robot standing.", phase="The end")
        else:
            self._open("No robot is left standing: a draw.", phase="The end")
