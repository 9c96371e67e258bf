"""A bot's go: it looks around, launches, and then moves its robots, the oldest first."""

from tuner.engine.kernel import inline, rule
from tuner.games.robotron.bots.launches import use_launch
from tuner.games.robotron.bots.mind import Mind, Plan, any_order, in_order
from tuner.games.robotron.bots.outlook import look_around
from tuner.games.robotron.bots.plans import make_plan
from tuner.games.robotron.rules.launching import has_launch
from tuner.games.robotron.rules.merging import merge
from tuner.games.robotron.rules.moving import move
from tuner.games.robotron.rules.table import ranks_of
from tuner.games.robotron.rules.turns import is_free
from tuner.games.robotron.state import NOWHERE, Setup, War


@rule
def play_go(setup: Setup, war: War, mind: Mind) -> None:
    look_around(setup, war, mind)
    order = any_order(war)
    for place in range(4):
        corner = in_order(order, place)
        if has_launch(war, corner):
            use_launch(setup, war, mind, corner)
    plan, best = mind.plan, mind.best
    best.partner, best.steps, best.gain = NOWHERE, 0, 0.0
    for who in ranks_of(war, war.seat):
        if is_free(setup, war, war.robots[who]):
            held = war.armies[war.seat].headquarters
            make_plan(setup, war, mind, who)
            if not setup.one_move:
                _carry_out(setup, war, plan)
            elif plan.gain > best.gain:
                best.who, best.partner, best.gain = who, plan.partner, plan.gain
                best.path, best.steps = plan.path, plan.steps
            if war.armies[war.seat].headquarters > held:
                look_around(setup, war, mind)
    _carry_out(setup, war, best)


@inline
def _carry_out(setup: Setup, war: War, plan: Plan) -> None:
    if plan.partner:
        merge(setup, war, plan.who, plan.partner)
    elif plan.steps:
        move(setup, war, plan.who, plan.path, plan.steps)
