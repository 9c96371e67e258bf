"""The arena of Us vs. It: robots fight each other, by the rules that they use against tanks."""

from pathlib import Path

from tuner.core.game import Game, ScenarioReference
from tuner.core.maps import is_a_new_board
from tuner.core.painting import squares_brush
from tuner.games.us_vs_it.arena.match import Match
from tuner.games.us_vs_it.arena.settings import Rules, Seat
from tuner.games.us_vs_it.printing.arena import pages
from tuner.games.us_vs_it.program.words import ALL

GAME = Game(
    name="us-vs-it-arena",
    title="Us vs. It arena",
    about="Two or four Us vs. It robots fight until one is left standing.",
    version=2,
    rules=Rules,
    seat=Seat,
    players=range(2, 5, 2),
    default_players=2,
    players_noun="robots",
    show=("win_1", "win_2", "turns"),
    reserved=ALL,
    starter=Path(__file__).with_name("starter.yaml"),
    prepare=Match,
    brushes=(squares_brush("Obstacle", "blocked", "X"),),
    replaces=is_a_new_board,
    references=(ScenarioReference(("players", "*", "robot"), "us-vs-it", ("rules", "robot")),),
    pages=pages,
)
