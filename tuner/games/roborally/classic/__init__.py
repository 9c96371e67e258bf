"""Classic RoboRally: one shared deck, priorities, locked registers and lives."""

from pathlib import Path
from typing import Any

from tuner.core.errors import KeyPath
from tuner.core.game import Game, Seats
from tuner.core.game_features import HasAttachments, HasMap, HasVariations
from tuner.core.variation import Variation
from tuner.core.views import Board
from tuner.games.roborally.boards import FILES
from tuner.games.roborally.boards.brushes import CLASSIC
from tuner.games.roborally.boards.picture import as_painted
from tuner.games.roborally.boards.variation import variation
from tuner.games.roborally.classic.match import Match
from tuner.games.roborally.classic.settings import BOTS, Rules, Seat
from tuner.games.roborally.settings import MAX_ROBOTS


class Classic(Game, HasMap, HasAttachments, HasVariations):
    brushes = CLASSIC
    attachments = (FILES,)

    def as_painted(self, rules: Rules) -> Board:
        return as_painted(rules.board, antenna=False)

    def variation(self, rules: Rules, path: KeyPath, how: Any) -> Variation | None:
        return variation(rules.board, False, path, how)


GAME = Classic(
    name="roborally-classic",
    title="RoboRally (classic)",
    about="Robots race over a factory floor, with one shared deck, locked registers and lives.",
    version=1,
    rules=Rules,
    seats=Seats(range(1, MAX_ROBOTS + 1), 4, Seat, places=("start", "archive")),
    bots=BOTS,
    show=("win_1", "turns", "margin", "lead_changes"),
    starter=Path(__file__).with_name("starter.yaml"),
    prepare=Match,
    default_games=4000,
)
