"""The file of games that people played, moves and all: a JSON object to a line.

A game is only ever added at the end, so no failure can harm the games before it.
"""

import json
import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, NoReturn

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, PrivateAttr, ValidationError

from tuner.core.errors import InputError, KeyPath, Mistake, Place
from tuner.core.game import PLAYER_KEYS, IllegalMove, Match, Position
from tuner.core.training import unskilled
from tuner.scenario.model import MAX_GAMES, MAX_SEED
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import Entries, decode, from_python

FORMAT = 1
SUFFIX = ".jsonl"
FILE = f"played{SUFFIX}"
"""Its name in a run's folder."""
MAX_BYTES = 50_000_000
_SETTINGS = ("players", "rules", "knobs", *PLAYER_KEYS)
"""The keys of a scenario that decide how a game goes."""
_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"tuner_game"')

SeatNumber = Annotated[int, Field(ge=1)]


class PlayedGame(BaseModel):
    """One game that people played. Its seats count from 1, as in a scenario."""

    model_config = ConfigDict(defer_build=True)

    tuner_game: Annotated[int, Field(ge=1)]
    """The version of this format."""
    game: str
    game_version: int
    name: str
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    number: Annotated[int, Field(ge=1, le=MAX_GAMES)]
    people: Annotated[list[SeatNumber], Field(min_length=1)]
    result: dict[str, FiniteFloat] | None
    """Its metrics, or None if it was left unfinished."""
    moves: list[tuple[SeatNumber, str]]
    """The bots' too, so that it replays the same after they have changed."""
    settings: dict[str, Any]
    _place: Place = PrivateAttr(Place("played game"))

    @property
    def place(self) -> Place:
        return self._place

    @property
    def line(self) -> str:
        return self.model_dump_json() + "\n"

    def why_left_out(self, of: Scenario) -> str:
        """Say why a fit to this scenario leaves the game out, if it does. Raises InputError if
        damaged."""
        if self.game != of.game.name:
            return "as another game"
        if self.result is None:
            return "as unfinished"
        if not any(seat in self.people for seat, _ in self.moves):
            return "as no person made a move in it"
        try:
            self.replayed(self.scenario(of).base.match)
        except InputError:
            if self.game_version == of.game.version:
                raise
            return "as the game's rules have changed since"
        return ""

    def scenario(self, of: Scenario) -> Scenario:
        """Rebuild the scenario as played. The game's code is that of `of`, never one that the file
        names."""
        if self.game != of.game.name:
            _refuse(f"this is a game of `{self.game}`, not `{of.game.name}`.", self.place)
        settings = {key: self.settings[key] for key in _SETTINGS if key in self.settings}
        document = from_python({**settings, "name": self.name, "seed": self.seed}, self.place)
        assert isinstance(document, Entries)
        if game := of.document.find("game"):
            document = document.with_entry("game", game)
        played = Scenario(document, of.game).checked()
        if max(self.people) > (seats := len(played.settings.players)):
            _refuse(f"there is no seat {max(self.people)} among {seats}.", self.place, ("people",))
        return played

    def replayed(self, match: Match) -> Position:
        """Replay the game to its last move. Raises InputError if the rules no longer allow one."""
        position = unskilled(match).start(self.seed, self.number)
        for index, (seat, move) in enumerate(self.moves):
            if position.seat not in (None, seat - 1):
                _refuse(f"it is not seat {seat}'s move.", self.place, ("moves", index))
            _play(position, move, self.place, index)
        return position


def record(
    scenario: Scenario, seed: int, number: int, people: Collection[int], moves: Sequence[str]
) -> PlayedGame:
    """Record every move of `match.start(seed, number)`. `people` count from 0, as a position's
    do."""
    position, made = unskilled(scenario.base.match).start(seed, number), []
    for index, move in enumerate(moves):
        made.append(((position.seat or 0) + 1, move))
        _play(position, move, None, index)
    metrics = position.story().metrics if position.seat is None else None
    return PlayedGame(
        tuner_game=FORMAT,
        game=scenario.game.name,
        game_version=scenario.game.version,
        name=scenario.name,
        seed=seed,
        number=number,
        people=sorted({seat + 1 for seat in people}),
        result=metrics and {name: value for name, value in metrics.items() if value == value},
        moves=made,
        settings={key: value for key, value in scenario.resolved().items() if key in _SETTINGS},
    )


def append(path: Path, game: PlayedGame) -> None:
    """Add a game in one write, so that two programs may share a file. It is made if need be."""
    place = Place(str(path))
    try:
        with path.open("a+b") as file:
            file.seek(0)
            if (start := file.read(100)).strip() and not _START.match(start):
                _refuse("this file holds something other than played games. Choose another.", place)
            file.seek(-bool(start), os.SEEK_END)
            file.write(b"\n" * (file.read() not in (b"", b"\n")) + game.line.encode())
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        _refuse(f"cannot write this file: {error.strerror}.", place)


def holds_played_games(path: Path) -> bool:
    """Tell whether a file holds played games, rather than some other log."""
    try:
        with path.open("rb") as file:
            return path.suffix.casefold() == SUFFIX or bool(_START.match(file.read(100)))
    except OSError:
        return False


def read_games(path: Path) -> list[PlayedGame]:
    """Read the played games, oldest first, without replaying any."""
    place = Place(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        _refuse(f"cannot read this file: {error.strerror}.", place)
    if len(data) > MAX_BYTES:
        _refuse(f"a file of played games holds at most {MAX_BYTES:,} bytes.", place)
    return [_game(value, at) for value, at in _values(decode(data), place)]


def _values(text: str, place: Place) -> Iterator[tuple[Any, Place]]:
    """Yield each JSON value with its place. An editor may have spread one over many lines."""
    decoder, end, counted, line = json.JSONDecoder(), 0, 0, 1
    while found := re.compile(r"[^\s\ufeff]").search(text, end):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        try:
            value, end = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError):
            message = "this game is cut short, or is not JSON. Mend it, or delete its line."
            _refuse(message, replace(place, line=line))
        yield value, replace(place, line=line)


def _game(value: Any, place: Place) -> PlayedGame:
    version = value.get("tuner_game") if isinstance(value, dict) else None
    if not isinstance(version, int):
        _refuse("expected a game that tuner stored, which starts with `tuner_game`.", place)
    if version > FORMAT:
        _refuse(f"this is format {version}, and this tuner reads up to {FORMAT}. Update it.", place)
    try:
        game = PlayedGame.model_validate(value)
    except ValidationError as error:
        said = ((f"{e['msg'][0].lower()}{e['msg'][1:]}.", e["loc"]) for e in error.errors()[:5])
        raise InputError(*(Mistake(message, path, place) for message, path in said)) from None
    game._place = place
    return game


def _play(position: Position, move: str, place: Place | None, index: int) -> None:
    try:
        position.play(move)
    except IllegalMove as error:
        _refuse(str(error), place, ("moves", index))


def _refuse(message: str, place: Place | None, path: KeyPath = ()) -> NoReturn:
    raise InputError(Mistake(message, path, place)) from None
