"""A class game that Python steps."""

import contextlib
import copy
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from tuner.adapters.match import distinct, fork, seed_of, stream
from tuner.adapters.python import viewing, words
from tuner.adapters.python.contents import piles_and_rest
from tuner.adapters.python.features import attributes
from tuner.adapters.python.referee import Made, Referee, bot_rngs
from tuner.adapters.python.state import State
from tuner.adapters.python.table import Seen, Table
from tuner.adapters.python.watchdog import Watch
from tuner.adapters.python.witness import Witness
from tuner.core.choices import Choice, Guide
from tuner.core.errors import GameFault, shorten
from tuner.core.game import IllegalMove, Position, Story
from tuner.core.pile import cards_in, viewers_of
from tuner.core.setting_types import printable
from tuner.core.views import Frame, View

LONGEST_MOVE = 200
TWINS = 12
"""The fresh deals in which a move is tried, to tell whether it shows anything hidden."""


class _Match(Protocol):
    """What a position needs of its match."""

    names: list[str]

    def watching(self, seed: int, game: int) -> AbstractContextManager[Watch]: ...
    def row(self, referee: Referee) -> list[float | None]: ...
    def metrics_of(self, row: Sequence[float | None]) -> dict[str, float]: ...


@dataclass(eq=False)
class _Option:
    """A move that is equal only to itself, whatever the designer's moves take equality to mean."""

    move: Any
    luck: Any = None
    """The dice as a named bot left them in choosing it."""


class ClassPosition(Position):
    def __init__(
        self, match: _Match, deal: Callable[[], Referee], table: Table, seed: int, game: int
    ) -> None:
        self._match, self._deal, self._table = match, deal, table
        self._seed, self._game = seed, game
        self._begin(())

    def _begin(self, people: Collection[int]) -> None:
        self._referee = self._deal()
        status = viewing.shown(self._referee.state)
        self._frames = [Frame(0, ["The game is set up."], {}, "Set-up", status=status)]
        self._witnesses = {seat: Witness(self._table, seat) for seat in people}
        self._rolled: dict[object, int] = {}
        """The dice of this turn, which may be secret until it ends."""
        self._roller: int | None = None
        for witness in self._witnesses.values():
            witness.look(self._referee.state)
        self._run((), range(len(self._match.names)))

    def _stop_at(self, seat: int | None) -> None:
        self._seat = None if seat is None else int(seat)
        self._options: dict[str, _Option] | None = None
        self._chosen: _Option | None = None

    @property
    def seat(self) -> int | None:
        return self._seat

    def let_bots_play(self, people: Collection[int] = ()) -> None:
        if self._options and self._seat not in people:
            self._apply(self._choose())
        if self._seat is not None and self._seat not in people:
            self._run((), people)

    def _seen_by(self, seat: int) -> Seen:
        self._moves()
        with self._match.watching(self._seed, self._game):
            return self._table.seen_by(seat, self._referee.state)

    def view(self, seat: int) -> View:
        seen = self._seen_by(seat)
        with self._match.watching(self._seed, self._game):
            return self._table.view(seat, seen, Frame(self._referee.state.next_turn, [], {}))

    @property
    def has_secrets(self) -> bool:
        state, everybody = self._referee.state, (1 << len(self._match.names)) - 1
        piles = piles_and_rest(state.game)[0]
        seen = {*map(viewers_of, piles), *(card.seen for pile in piles for card in cards_in(pile))}
        private = any(seats & everybody not in (0, everybody) for seats in seen)
        return private or self._hides_things or state.secret or state.follows_a_secret

    @property
    def _hides_things(self) -> bool:
        """Tell whether the game may keep secrets outside its piles."""
        game = self._referee.state.game
        return self._table.exposed or hasattr(game, "reshuffle") or hasattr(game, "view")

    def choice(self, laid: Sequence[str] = ()) -> Choice:
        moves = {words: option.move for words, option in self._moves().items()}
        question = getattr(self._referee.state, "question", "")
        return self._table.choice(self._seen_by(self._seat or 0), question, moves)

    def watch(self, people: Collection[int]) -> None:
        # They have missed the start, which is the same when it is played again.
        with self._match.watching(self._seed, self._game):
            self._begin(people)

    def seen(self, seat: int) -> list[View] | None:
        return self._witnesses[seat].views if seat in self._witnesses else None

    def play_and_tell(self, move: str, seat: int) -> bool:
        """It has shown nothing if it used no luck, and goes the same way after fresh deals."""
        if self._hides_things or (self._seat != seat and self.has_secrets):
            return super().play_and_tell(move, seat)
        twins = [self.reshuffled(seat, number) for number in range(TWINS)]
        before = self._luck_seen(seat)
        self.play(move)
        if self._luck_seen(seat) != before:
            return True
        for twin in twins:
            with contextlib.suppress(IllegalMove, GameFault):
                twin.play(move)
                if twin.seat == self.seat and twin.view(seat) == self.view(seat):
                    continue
            return True
        return False

    def _luck_seen(self, seat: int) -> object:
        state = self._referee.state
        cards = (card for pile in piles_and_rest(state.game)[0] for card in cards_in(pile))
        return state.dice.getstate(), sum(not card.seen >> seat & 1 for card in cards)

    def guide(self) -> Guide:
        return self._table.guide()

    def reshuffled(self, seat: int, seed: int) -> Position:
        self._moves()
        twin, real, first = copy.copy(self), self._referee, fork(0, 0)
        with self._match.watching(self._seed, self._game), real.state.keeping_luck():
            state = real.state.as_seen_by(seat, stream(seed, self._game, first))
        twin._referee = real.going_on(state, bot_rngs(seed, self._game, first, len(real.bots)))
        twin._frames, twin._witnesses, twin._rolled = self._frames.copy(), {}, {}
        twin._stop_at(self._seat)
        return twin

    def story(self) -> Story:
        if self._seat is not None:
            raise ValueError("the game is not over.")
        with self._match.watching(self._seed, self._game), self._referee.state.keeping_luck():
            return Story(self._match.metrics_of(self._match.row(self._referee)), self._frames)

    def _moves(self) -> dict[str, _Option]:
        """List the moves. The game is asked once for each decision, since it may roll to answer."""
        if self._options is None and self._seat is not None:
            with self._match.watching(self._seed, self._game):
                moves = self._referee.state.legal_moves(self._seat)
                said = distinct(map(self._said, moves))
            self._options = dict(zip(said, map(_Option, moves), strict=True))
        return self._options or {}

    def _choose(self) -> _Option:
        if (seat := self._seat) is None:
            raise IllegalMove("The game is over.")
        if self._chosen is None:
            referee, options = self._referee, list(self._moves().values())
            state, moves = referee.state, [option.move for option in options]
            with self._match.watching(self._seed, self._game) as watch, state.keeping_luck():
                # People's games are replayed from their moves, so a bot's rolls must not count.
                if self._witnesses:
                    state.dice.seed(seed_of(self._seed, self._game, fork(state.moves, 1)))
                move = referee.choice(seat, watch, moves)
                self._chosen = options[_index(move, moves)]
                self._chosen.move = move
                self._chosen.luck = None if self._witnesses else state.dice.getstate()
        return self._chosen

    def _apply(self, move: _Option) -> None:
        if move.luck:
            self._referee.state.dice.setstate(move.luck)
        self._run([move.move], range(len(self._match.names)))

    def _run(self, given: Sequence[Any], people: Collection[int]) -> None:
        state = self._referee.state
        with self._match.watching(self._seed, self._game) as watch:
            with self._noting_dice():
                seat = self._referee.run(
                    watch,
                    given=given,
                    people=people,
                    before_move=self._tell if self._witnesses else None,
                    after_move=self._note,
                    after_turn=self._end_turn,
                )
            for witness in self._witnesses.values():
                witness.look(state)
        self._stop_at(seat)

    @contextlib.contextmanager
    def _noting_dice(self) -> Iterator[None]:
        """Keep each die that `randint(1, n)` rolls, unless it could stay secret after its turn."""
        state = self._referee.state
        dice = state.dice

        def randint(least: int, most: int) -> int:
            face = Random.randint(dice, least, most)
            if least == 1:
                # A turn that is played again rolls the same dice again.
                self._rolled.setdefault((state.turns, hash(dice.getstate())), face)
                self._roller = getattr(state, "on_turn", None)
            return face

        unnamed = self._witnesses and any(name.startswith("_") for name in attributes(state.game))
        if self._witnesses and state.answers_are_public and not (self._hides_things or unnamed):
            vars(dice)["randint"] = randint
        try:
            yield
        finally:
            vars(dice).pop("randint", None)

    def _said(self, move: Any) -> str:
        return shorten(printable(self._referee.state.said(move, self._match.names)), LONGEST_MOVE)

    def _tell(self, state: State, seat: int, move: Any) -> None:
        said, unsaid = self._said(move), None
        if state.answers_are_public and move[0] and type(move[-1]) is bool:
            said = f"{self._said(move[0]).removesuffix('?')}? {self._said(move[-1]).capitalize()}"
        if state.answers_are_public and state.stays_secret:
            unsaid = f"{self._said(move[0])} (in secret)".strip()
        elif not state.answers_are_public and (self._hides_things or state.has_secrets):
            unsaid = "makes a move"
        for witness in self._witnesses.values():
            witness.hear(state, seat, said, unsaid)

    def _note(self, state: State, made: Made) -> None:
        said = f"{printable(self._match.names[made.seat])}: {self._said(made.move)}"
        self._frames.append(Frame(made.turn, [said], {}, status=viewing.shown(state)))

    def _end_turn(self, state: State) -> None:
        """Give a turn that asked nothing a frame, or it would be missing from the replay."""
        if self._frames[-1].turn < state.turns:
            said = ["Nobody has a choice to make."]
            self._frames.append(Frame(state.turns, said, {}, status=viewing.shown(state)))
        rolls, self._rolled = list(self._rolled.values()), {}
        # A die may have become a hidden card.
        if rolls and piles_and_rest(state.game)[0]:
            rolls = []
        for witness in self._witnesses.values():
            witness.look(state, rolls, self._roller if rolls else None)


def _index(move: Any, moves: list[Any]) -> int:
    """Find a move in a list. A named bot may give an equal one, or one that was made anew."""
    for index, each in enumerate(moves):
        if each is move:
            return index
    if move in moves:
        return moves.index(move)
    return [words.said(each) for each in moves].index(words.said(move))
