"""A designer's own game: a function or a class, in one file or in an installed package."""

import inspect
import zlib
from dataclasses import replace
from functools import lru_cache, partial
from importlib.metadata import EntryPoint
from pathlib import Path

from tuner.adapters import OWN_STARTER
from tuner.adapters.python import decisions
from tuner.adapters.python.function import FunctionMatch
from tuner.adapters.python.program import Program
from tuner.adapters.python.set_order import may_use_sets
from tuner.adapters.python.shape import shape_of
from tuner.adapters.python.signature import settings_of
from tuner.core import hash_seed
from tuner.core.game import Attachment, Game, Seat
from tuner.core.game_files import GameFiles

GAMES_WITH_BOTS = 500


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


def _game(program: Program, name: str, title: str) -> Game:
    found = program.load()
    plain = Game(
        name=name,
        title=title.replace("_", " ").capitalize(),
        about=(found.__doc__ or "").strip().partition("\n")[0],
        version=1,
        rules=settings_of(program).model,
        seat=Seat,
        players=range(1, 2),
        default_players=1,
        players_noun="players",
        show=(),
        reserved=frozenset(),
        starter=OWN_STARTER / "scenario.yaml",
        prepare=partial(FunctionMatch, program),
        attachments=tuple(
            Attachment(("rules", key), "sheet", OWN_STARTER / "sheets", sheet.importers)
            for key, sheet in settings_of(program).sheets.items()
        ),
        has_turns=False,
        files=program.files,
        holds_the_gil=True,
        isolated=not hash_seed.is_ours() and may_use_sets(program.source),
    )
    if not inspect.isclass(found):
        return plain
    shape = shape_of(program)
    return replace(
        plain,
        version=2,
        seat=shape.seat,
        player_keys={"bot": shape.bot_key},
        players=shape.players,
        default_players=shape.usual,
        prepare=partial(decisions.DecisionMatch, program),
        has_turns=True,
        seat_places=("start", "archive"),
        default_games=GAMES_WITH_BOTS,
        cards=lambda rules: {},
    )
