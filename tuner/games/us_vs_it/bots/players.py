"""A tank player of any skill: how hard it thinks this turn, and the slips that follow."""

from tuner.engine.kernel import inline, rule
from tuner.engine.streams import below, uniform
from tuner.games.us_vs_it.bots.instinct import ANYWHERE, first_thought, look_out, place
from tuner.games.us_vs_it.bots.mind import Mind
from tuner.games.us_vs_it.bots.search import search_line_up, search_plan
from tuner.games.us_vs_it.state import NOBODY, TANK_WHIMS, Battle, Setup, TankAction

WHIMSY = 2.5
"""How many actions from the best square a player may start, for no reason."""


@rule
def place_tanks(setup: Setup, mind: Mind, battle: Battle) -> None:
    searchers, leader = 0, NOBODY
    for seat in range(setup.tank_count):
        crew = setup.crews[seat]
        if crew.start.column == 0:
            slipped = _happens(battle, seat, crew.slips)
            place(setup, mind, battle, seat, ANYWHERE if slipped else WHIMSY)
            if _happens(battle, seat, crew.foresight):
                searchers, leader = searchers | 1 << seat, seat
    if searchers:
        search_line_up(setup, mind, battle, searchers, leader)


@inline
def choose_plan(setup: Setup, mind: Mind, battle: Battle, seat: int) -> int:
    crew = setup.crews[seat]
    careful = _happens(battle, seat, crew.care)
    # The table makes one guess a turn, and shares it. Column 0 means that nobody has yet.
    if careful and battle.expected.column == 0:
        look_out(setup, mind, battle, seat)
    if careful and _happens(battle, seat, crew.foresight):
        plan = search_plan(setup, mind, battle, seat)
    else:
        plan = first_thought(setup, mind, battle, seat, careful)
    for shift in range(0, 3 * setup.tank_actions, 3):
        if _happens(battle, seat, crew.slips):
            action = TankAction.SHOOT + below(battle.luck, TANK_WHIMS + seat, 4)
            plan = plan & ~(7 << shift) | action << shift
    return plan


@inline
def _happens(battle: Battle, seat: int, chance: float) -> bool:
    return chance == 1 or (chance > 0 and uniform(battle.luck, TANK_WHIMS + seat) < chance)
