"""A designer's own game: a function or a class, in one file or in an installed package."""

import inspect
import zlib
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Any

from tuner.adapters import OWN_STARTER
from tuner.adapters.python import decisions
from tuner.adapters.python.function import FunctionMatch
from tuner.adapters.python.program import Program
from tuner.adapters.python.shape import shape_of
from tuner.adapters.python.signature import settings_of
from tuner.core.bots import Catalogue
from tuner.core.game import Game, Seats
from tuner.core.game_features import Attachment, HasAttachments, HasCards, HasSource
from tuner.core.game_files import GameFiles

GAMES_WITH_BOTS = 500


@dataclass(frozen=True, eq=False, kw_only=True)
class OwnGame(Game, HasSource, HasAttachments):
    """A designer's function, or the part that a class has in common with one."""

    files: GameFiles
    attachments: tuple[Attachment, ...]


class ClassGame(OwnGame, HasCards):
    """A designer's class. Any of its moves can be barred by its words."""

    def cards(self, rules: Any) -> dict[str, str]:
        return {}


@lru_cache(maxsize=32)
def from_file(file: str, files: GameFiles) -> Game:
    return _game(Program(file, files), f"./{files.game}", Path(file).stem)


def from_entry_point(name: str, entry: EntryPoint) -> Game:
    program = Program(name, GameFiles(name), entry.value)
    try:
        with program.running():
            found = entry.load()
    except Exception as error:
        raise ValueError(f"the installed game `{name}` cannot be loaded: {error!r}") from None
    if isinstance(found, Game):
        return replace(found, name=name)
    release = zlib.crc32((entry.dist.version if entry.dist else "").encode())
    game = _game(program, name, name)
    return replace(game, version=release + game.version - 1)


def installed_game(name: str, entry: str, title: str) -> Game:
    """Load the class or function that `entry` gives as `module:name`."""
    return _game(Program(name, GameFiles(name), entry), name, title)


def _game(program: Program, name: str, title: str) -> Game:
    found = program.load()
    plain = (ClassGame if inspect.isclass(found) else OwnGame)(
        name=name,
        title=title.replace("_", " ").capitalize(),
        about=(found.__doc__ or "").strip().partition("\n")[0],
        version=1,
        rules=settings_of(program).model,
        seats=Seats(range(1, 2), 1),
        bots=Catalogue(),
        starter=OWN_STARTER / "scenario.yaml",
        prepare=partial(FunctionMatch, program),
        attachments=tuple(
            Attachment(("rules", key), "sheet", OWN_STARTER / "sheets", sheet.importers)
            for key, sheet in settings_of(program).sheets.items()
        ),
        files=program.files,
    )
    if not inspect.isclass(found):
        return plain
    shape = shape_of(program)
    return replace(
        plain,
        version=2,
        seats=Seats(shape.players, shape.usual, shape.seat, places=("start", "archive")),
        bots=shape.bots,
        prepare=partial(decisions.DecisionMatch, program),
        default_games=GAMES_WITH_BOTS,
    )
