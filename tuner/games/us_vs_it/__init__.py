"""Us vs. It, by Stone Librande: tanks against a giant robot that the players have programmed."""

from pathlib import Path

from tuner.core.game import Game
from tuner.core.maps import is_a_new_board
from tuner.core.painting import squares_brush
from tuner.games.us_vs_it.diagnosis import ROBOT
from tuner.games.us_vs_it.match import Match
from tuner.games.us_vs_it.printing.table import pages
from tuner.games.us_vs_it.program.variation import variation
from tuner.games.us_vs_it.program.words import ALL
from tuner.games.us_vs_it.settings import MAX_TANKS, STYLE_KEY, STYLES, Rules, Seat
from tuner.games.us_vs_it.usual_tune import usual_tune

GAME = Game(
    name="us-vs-it",
    title="Us vs. It",
    about="Tanks try to stop a giant robot that they programmed, at the very last moment.",
    version=3,
    rules=Rules,
    seat=Seat,
    players=range(1, MAX_TANKS + 1),
    default_players=4,
    players_noun="tanks",
    show=("last_row", "brink", "hollywood"),
    reserved=ALL,
    starter=Path(__file__).with_name("starter.yaml"),
    prepare=Match,
    brushes=(squares_brush("Obstacle", "blocked", "X"),),
    replaces=is_a_new_board,
    seat_places=("start",),
    player_keys={"style": STYLE_KEY},
    styles=STYLES,
    variation=variation,
    usual_tune=usual_tune,
    design=ROBOT,
    pages=pages,
)
