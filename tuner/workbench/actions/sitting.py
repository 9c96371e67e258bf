"""People's game against the bots: its moves so far, and which of them can be taken back."""

import contextlib
import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from pydantic import BaseModel

from tuner.core import contest
from tuner.core.errors import InputError
from tuner.core.game import Seats
from tuner.core.training import Trainable, unskilled
from tuner.core.views import View
from tuner.runner.pool import Runner
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario


def names_at_the_table(scenario: Scenario) -> list[str]:
    """Name the seats. One with no name of its own is "Tank 2" in a game of tanks."""
    seats, noun = scenario.settings.players, scenario.game.seats.noun
    if noun == Seats.noun:
        return contest.seat_names(seats)
    return [seat.name or f"{noun[:-1].capitalize()} {n}" for n, seat in enumerate(seats, 1)]


def seated(scenario: Scenario, people: Collection[int] = ()) -> Point:
    """Give the game with as little to train as can be: one training, and none for people."""
    match = unskilled(scenario.base.match, people)
    once = match.trained_once() if isinstance(match, Trainable) else match
    return replace(scenario.base, match=once)


def unpractised(scenario: Scenario) -> Scenario:
    """Seat bots that need no training: the search if it can play this game, or else chance."""
    with contextlib.suppress(InputError):
        return scenario.with_values({("bot",): "search"}).checked()
    return scenario.with_values({("skill",): "random"})


class Progress(BaseModel):
    """All that is kept of a game in play. It never goes to the page, as it tells every secret."""

    key: str
    file: str
    text: str
    number: int
    people: list[int]
    at_once: bool = False
    """The people would not wait for the bots to be trained."""
    moves: list[str] = []
    """The bots' too."""
    gestures: list[tuple[int, int]] = []
    """For each thing that a person has done: their seat, and how many moves came before it."""
    final: int = 0
    """How many of the gestures can no longer be taken back."""
    step: str = ""
    """It is new after every change, so that a click on an older table is never played. A count
    would tell one player how many things another has done in secret."""
    at_screen: int | None = None
    """The seat whose secrets may be shown."""
    stored: bool = False


class Sitting:
    def __init__(self, scenario: Scenario, progress: Progress, runner: Runner) -> None:
        """Get the bots ready, and play the game's moves again. Raises IllegalMove."""
        self.design, self.progress = scenario, progress
        self.scenario = unpractised(scenario) if progress.at_once else scenario
        self._point = seated(self.scenario, progress.people)
        runner.warm_up(self._point)
        self.names = names_at_the_table(scenario)
        self._replay()

    def _replay(self) -> None:
        kept, base = self.progress, self._point
        self.position = base.match.start(base.seed, kept.number)
        self.position.watch(kept.people)
        self._told: dict[int, list[View]] = {seat: [] for seat in kept.people}
        """The moments of a game that tells none of its own."""
        self._left_off: dict[int, tuple[int, View]] = {}
        """For each seat: how many moments it has been shown, and how things then stood."""
        lasts = {made: seat for seat, made in dict(kept.gestures).items()}
        for made, move in enumerate(kept.moves):
            if made in lasts:
                self._catch_up(lasts[made])
            self._play(move)

    def seen(self, seat: int) -> list[View]:
        told = self.position.seen(seat)
        return self._told[seat] if told is None else told

    def news(self, seat: int) -> tuple[list[View], list[View]]:
        """Return how things stood when this seat last looked, if it has, and the moments since."""
        shown, before = self._left_off.get(seat, (0, None))
        return [before] if before else [], self.seen(seat)[shown:]

    @property
    def can_take_back(self) -> bool:
        return self.position.seat is not None and len(self.progress.gestures) > self.progress.final

    def make(self, moves: Sequence[str]) -> None:
        """Play the moves of one gesture, for the person who is to move."""
        kept, seat = self.progress, self.position.seat
        assert seat is not None
        self._catch_up(seat)
        kept.gestures.append((seat, len(kept.moves)))
        kept.step = secrets.token_hex(8)
        for move in moves:
            if self.position.seat != seat or move not in self.position.legal_moves():
                break
            self._add(move)

    def let_bots_play(self, heed: Callable[[], None]) -> None:
        while (seat := self.position.seat) is not None and seat not in self.progress.people:
            self._add(self.position.bots_move())
            heed()

    def take_back(self) -> None:
        kept = self.progress
        kept.at_screen, made = kept.gestures.pop()
        del kept.moves[made:]
        kept.step = secrets.token_hex(8)
        self._replay()

    def _catch_up(self, seat: int) -> None:
        for each in [seat] if self.position.has_secrets else self.progress.people:
            self._left_off[each] = len(self.seen(each)), self.position.view(each)

    def _add(self, move: str) -> None:
        """Play a new move. With secrets about, even another's turn to choose may tell of them."""
        kept, secrets = self.progress, self.position.has_secrets
        last = kept.gestures[-1][0] if self.can_take_back else None
        if self._play(move, last) or (secrets and self.position.seat != last):
            kept.final = len(kept.gestures)
        kept.moves.append(move)

    def _play(self, move: str, wary_of: int | None = None) -> bool:
        """Play a move, and tell whether it showed that seat any luck."""
        position, mover = self.position, self.position.seat or 0
        untold = [seat for seat in self.progress.people if position.seen(seat) is None]
        secret = bool(untold) and position.has_secrets
        turn = position.view(mover).frame.turn if untold else 0
        if wary_of is None:
            position.play(move)
        shows = wary_of is not None and position.play_and_tell(move, wary_of)
        for seat in untold:
            view, said = position.view(seat), "makes a move" if secret and seat != mover else move
            frame = replace(view.frame, turn=turn, events=[f"{self.names[mover]}: {said}"])
            self._told[seat].append(replace(view, frame=frame, mover=mover))
        return shows
