"""Factory floors: their keys, the files that hold them, and their picture."""

from tuner.core.game_features import Attachment
from tuner.games.roborally.boards import game_map, tiled
from tuner.games.roborally.boards.settings import BUNDLED

FILES = Attachment(
    ("rules", "board"), "board", BUNDLED, {".json": game_map.read, ".tmx": tiled.read}
)
