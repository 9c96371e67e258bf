"""Shared Bots: players lay instruction cards into the slots of robots that nobody owns."""

from pathlib import Path

from tuner.core.bots import BUILT_IN, PERSON, SCRIPT, Catalogue
from tuner.core.game import Game, Seats
from tuner.core.game_features import HasCards, HasLadder, HasMap
from tuner.core.ladder import Ladder
from tuner.core.painting import squares_brush
from tuner.games.shared_bots.cards import SPECIALS, title
from tuner.games.shared_bots.ladder import LADDER
from tuner.games.shared_bots.match import Match
from tuner.games.shared_bots.settings import MAX_PLAYERS, Rules, Seat


class SharedBots(Game, HasMap, HasLadder, HasCards):
    brushes = (
        squares_brush("Barrier", "blocked", "X"),
        squares_brush("Item", "items", "*", shape="star", colour="orange"),
    )

    def ladder(self, rules: Rules) -> Ladder:
        return LADDER

    def cards(self, rules: Rules) -> dict[str, str]:
        return {name: f"play {title(name).casefold()}*" for name in SPECIALS}


GAME = SharedBots(
    name="shared-bots",
    title="Shared Bots",
    about="Players program robots that nobody owns, to bring items to their own zones.",
    version=1,
    rules=Rules,
    seats=Seats(range(2, MAX_PLAYERS + 1), 3, Seat),
    bots=Catalogue(BUILT_IN, SCRIPT, PERSON),
    show=("items_stashed", "plans_kept", "aborts", "lead_changes"),
    starter=Path(__file__).with_name("starter.yaml"),
    prepare=Match,
)
