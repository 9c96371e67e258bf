"""RoboRally as revised in 2016, with one family's handicaps and battery recharge."""

from pathlib import Path
from typing import Any

from tuner.core.errors import KeyPath
from tuner.core.game import Game, Seats
from tuner.core.game_features import HasAttachments, HasCards, HasLadder, HasMap, HasVariations
from tuner.core.variation import Variation
from tuner.core.views import Board
from tuner.games.roborally.boards import FILES
from tuner.games.roborally.boards.brushes import EDITION_2016
from tuner.games.roborally.boards.picture import as_painted
from tuner.games.roborally.boards.variation import variation
from tuner.games.roborally.edition_2016.ladder import ladder
from tuner.games.roborally.edition_2016.match import Match
from tuner.games.roborally.edition_2016.settings import BOTS, MAX_PLAYERS, Rules, Seat, purchases


class Edition2016(Game, HasMap, HasAttachments, HasVariations, HasLadder, HasCards):
    brushes = EDITION_2016
    ladder = staticmethod(ladder)
    cards = staticmethod(purchases)
    attachments = (FILES,)

    def as_painted(self, rules: Rules) -> Board:
        return as_painted(rules.board, antenna=True)

    def variation(self, rules: Rules, path: KeyPath, how: Any) -> Variation | None:
        return variation(rules.board, True, path, how)


GAME = Edition2016(
    name="roborally-2016",
    title="RoboRally (2016)",
    about="Robots race over a factory floor, with personal decks, upgrades and handicaps.",
    version=1,
    rules=Rules,
    seats=Seats(range(2, MAX_PLAYERS + 1), 4, Seat, places=("start",)),
    bots=BOTS,
    show=("win_1", "turns", "margin", "lead_changes"),
    starter=Path(__file__).with_name("starter.yaml"),
    prepare=Match,
    default_games=4000,
)
