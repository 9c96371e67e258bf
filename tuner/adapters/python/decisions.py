"""A game that is a class: a referee that has bots play it."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace
from typing import Any

from tuner.adapters.match import InterpretedMatch, as_lines, fork, seed_of, stream
from tuner.adapters.python import returns, search
from tuner.adapters.python.function import TRIAL_GAMES, changed
from tuner.adapters.python.position import MAX_MOVES, Position, defines, kind_of, takes_rng
from tuner.adapters.python.program import Program
from tuner.adapters.python.shape import SEARCH, shape_of
from tuner.adapters.python.signature import settings_of
from tuner.adapters.python.watchdog import Broke, Watch, tried, watched
from tuner.core import contest
from tuner.core.errors import InputError, Mistake, shorten, suggest
from tuner.core.game import Columns, Played, Player, Seat, Story
from tuner.core.setting_types import Settings, printable
from tuner.core.views import Frame


@dataclass(frozen=True)
class Trial:
    """What one quick game showed."""

    metrics: dict[str, Any]
    ending: list[float]
    kinds: list[str]
    timed_out: bool
    dealt: bool


class Dealer(Random):
    """Dice that note being used as a pack of cards would be."""

    dealt = False

    def shuffle(self, *arguments: Any, **keywords: Any) -> None:
        self.dealt = True
        super().shuffle(*arguments, **keywords)

    def sample(self, *arguments: Any, **keywords: Any) -> Any:
        self.dealt = True
        return super().sample(*arguments, **keywords)


class DecisionMatch(InterpretedMatch):
    def __init__(
        self,
        program: Program,
        rules: Settings,
        seats: Sequence[Seat],
        players: Sequence[Player],
        knobs: Mapping[str, float],
    ) -> None:
        skills = [player.skill for player in players]
        self._program, self._rules = program, rules.model_dump()
        self._names = contest.seat_names(seats)
        if clashes := list(contest.name_clashes(self._names)):
            raise InputError(*clashes)
        self._seats = [seat.model_dump(exclude={"name", "skill"}) for seat in seats]
        self.bots = [index for index, seat in enumerate(self._seats) if seat["bot"] == SEARCH]
        self._skills = [skill * (index in self.bots) for index, skill in enumerate(skills)]
        self._changed, self._usual_seat = changed(rules), type(seats[0])().model_dump()
        self.fingerprint = repr((program, self._rules, self._seats, self._skills)).encode()
        self._common, self.outcomes = contest.by_score(self._names)
        self._own: list[str] | None = None
        self._try_out()

    def _try_out(self) -> None:
        """A few quick games show its own metrics, and what kinds of move there are."""
        quick = copy.copy(self)
        quick._skills = [0.0] * len(self._seats)
        games = tried(self._program, quick._trial, TRIAL_GAMES)
        try:
            own = returns.metrics_of([game.metrics for game in games])
        except ValueError as error:
            raise self._program.refusal(str(error)) from None
        taken = [metric.name for metric in self._common]
        if clash := next((m.name for m in own.values() if m.name in taken), None):
            raise self._program.refusal(f"every game has the metric `{clash}`. Rename your own.")
        self._own, self.metrics = list(own), [*self._common, *own.values()]
        self.warnings = list(self._warnings(games))
        self._endless = all(game.timed_out for game in games)

    def _trial(self, game: int) -> Trial:
        kinds: set[str] = set()

        def note(position: Position, seat: int, move: Any, turn: int) -> None:
            if position.game.whose_turn() is not None:
                kinds.update(map(kind_of, position.game.legal_moves()))

        with watched(self._program, 1, self._settings) as watch:
            watch.game, dice = game, Dealer(seed_of(1, game))
            position = self._set_up(dice)
            dice.dealt |= dice.getstate() != stream(1, game, 0).getstate()
            note(position, 0, None, 0)
            self._play(position, self._whims(1, game), watch, after_move=note)
            ending = [position.moves, *position.scores()]
            metrics = dict(self._own_metrics(position))
        return Trial(metrics, ending, sorted(kinds), position.timed_out, dice.dealt)

    def _warnings(self, games: list[Trial]) -> Iterator[Mistake]:
        kinds = sorted({kind for game in games for kind in game.kinds})
        for index, seat in enumerate(self._seats):
            for kind in (kind for kind in seat["barred"] if kind not in kinds):
                message = (
                    f"no `{kind}` move came up in {TRIAL_GAMES} games. {suggest(kind, kinds[:20])}"
                )
                yield Mistake(message, ("players", index, "barred"))
        shuffles = any(game.dealt for game in games)
        if shuffles and self.bots and not hasattr(self._program.load(), "reshuffle"):
            yield Mistake(
                "this game deals at random and has no `reshuffle`, so the bots see all of it, "
                "any hands and decks too. If nothing is hidden, add one that does nothing.",
                ("game",),
            )

    @property
    def _settings(self) -> dict[str, Any]:
        seats = [
            {"skill": skill} | {k: v for k, v in seat.items() if v != self._usual_seat[k]}
            for seat, skill in zip(self._seats, self._skills, strict=True)
        ]
        return {**self._changed, "players": seats}

    def _set_up(self, dice: Random) -> Position:
        shape, rules = shape_of(self._program), self._program.load()
        seats = [SimpleNamespace(**shape.own_keys.arguments(seat)) for seat in self._seats]
        ours = {"rng": dice, "players": len(seats), "seats": seats}
        arguments = settings_of(self._program).arguments(self._rules)
        started = rules(**{name: ours[name] for name in shape.given}, **arguments)
        barred, most = (
            [seat["barred"] for seat in self._seats],
            getattr(rules, "max_moves", MAX_MOVES),
        )
        return Position(started, dice, barred, most, takes_rng(rules.play, 1))

    def _whims(self, seed: int, game: int, first: int = 0) -> list[Random]:
        return [stream(seed, game, first + 1 + seat) for seat in range(len(self._seats))]

    def _play(
        self,
        position: Position,
        whims: list[Random],
        watch: Watch,
        turn: int = 0,
        last_turn: float = float("inf"),
        after_move: Callable[[Position, int, Any, int], None] | None = None,
    ) -> int:
        """A turn is a run of moves by one seat. Gives the number of the last one played."""
        named, before = shape_of(self._program).bots, None
        bots = [named.get(seat["bot"]) for seat in self._seats]
        while (seat := position.to_move()) is not None:
            if seat != before or len(bots) == 1:
                if turn >= last_turn:
                    break
                turn, before = turn + 1, seat
            watch.beats += 1
            if bot := bots[seat]:
                move = _asked(bot, position, seat, whims[seat])
            else:
                move = search.choose(position, seat, self._skills[seat], whims[seat], watch)
            position.play(move)
            if after_move:
                after_move(position, seat, move, turn)
        return turn

    def _own_metrics(self, position: Position) -> dict[str, Any]:
        if not hasattr(position.game, "metrics"):
            return {}
        return returns.checked(position.game.metrics(), self._own)

    def _row(self, position: Position, turns: int) -> list[float | None]:
        own = self._own_metrics(position)
        common = contest.verdict(position.scores(), turns, position.timed_out)
        return [*common, *(own[key] for key in self._own or ())]

    def play(self, seed: int, games: range) -> Played:
        rows = []
        with watched(self._program, seed, self._settings) as watch:
            for watch.game in games:
                position = self._set_up(stream(seed, watch.game, 0))
                rows.append(
                    self._row(position, self._play(position, self._whims(seed, watch.game), watch))
                )
        return Played(self.columns(rows), {})

    def play_on(self, seed: int, game: int, turn: int, endings: range) -> Columns:
        rows = []
        with watched(self._program, seed, self._settings) as watch:
            watch.game = game
            paused = self._set_up(stream(seed, game, 0))
            played = self._play(paused, self._whims(seed, game), watch, last_turn=turn)
            for first in (fork(turn, ending) for ending in endings):
                position = paused.copy(stream(seed, game, first))
                turns = self._play(position, self._whims(seed, game, first), watch, played)
                rows.append(self._row(position, turns))
        return self.columns(rows)

    def retell(self, seed: int, game: int) -> Story:
        def note(position: Position, seat: int, move: Any, turn: int) -> None:
            said = " ".join(map(str, move)) if type(move) is tuple else str(move)
            event = printable(f"{self._names[seat]}: {shorten(said, 200)}")
            frames.append(Frame(turn, [event], {}, status=_view(position)))

        with watched(self._program, seed, self._settings) as watch:
            watch.game = game
            position = self._set_up(stream(seed, game, 0))
            frames = [Frame(0, ["The game is set up."], {}, "Set-up", status=_view(position))]
            turns = self._play(position, self._whims(seed, game), watch, after_move=note)
            columns = self.columns([self._row(position, turns)])
        return Story({name: float(column[0]) for name, column in columns.items()}, frames)

    def faults(self, story: Story) -> list[str]:
        if not (self._endless and story.metrics["timeout"]):
            return []
        return ["it never ends: every game runs out of moves before `whose_turn` gives None"]


def _asked(bot: Callable[..., Any], position: Position, seat: int, rng: Random) -> Any:
    move = bot(position.game, rng) if takes_rng(bot, 0) else bot(position.game)
    if move in (allowed := position.legal_moves(seat)):
        return move
    if move not in list(position.game.legal_moves()):
        raise Broke(f"has `{bot.__name__}` choose `{shorten(repr(move))}`, which is not legal.")
    return rng.choice(allowed)


def _view(position: Position) -> list[str]:
    return as_lines(str(position.game)) if defines(position.game, "__str__") else []
