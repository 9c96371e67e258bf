"""A bot's launches: a small robot, a big one or a wait, and then which way."""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.tasks import NO_MOVE
from tuner.games.robotron.bots.aims import aim_to_block, appeal, partner_for
from tuner.games.robotron.bots.mind import FAR, Mind, lot
from tuner.games.robotron.bots.outlook import danger_to, effort, objective
from tuner.games.robotron.rules.goes import move_of
from tuner.games.robotron.rules.launching import may_launch, may_wait
from tuner.games.robotron.state import BIG, LAND, LAUNCH, NOBODY, NOWHERE, SMALL, WAIT, Setup, State

_HIT, _BONUS, _COMPANY = 2.0 * FAR, 6.0, 1.5
"""In steps towards a headquarters."""


@rule
def use_launch(setup: Setup, state: State, mind: Mind, corner: int) -> int:
    """Choose how to use a launch. `NO_MOVE` leaves it unused."""
    small, big = (
        may_launch(setup, state, corner, wide(SMALL)),
        may_launch(setup, state, corner, wide(BIG)),
    )
    danger, slips = (
        danger_to(state, mind, corner),
        lot(state) < setup.seats[state.seat].bot.slips,
    )
    if slips:
        choice = lot(state) * (1 + small + big)
        waits, big = choice < 1, big and choice >= 1 + small
    else:
        waits = not big and _would_wait(setup, state, mind, corner, danger)
    if waits and may_wait(setup, state, corner):
        return move_of(WAIT, corner, 0)
    if not (small or big):
        return NO_MOVE
    mind.danger, mind.slips, mind.built[state.seat] = danger, slips, state.armies[state.seat].built
    return move_of(LAUNCH, corner, BIG if big else SMALL)


@rule
def pick_landing(setup: Setup, state: State, mind: Mind) -> int:
    mind.built[state.seat] = -1
    if mind.danger >= 0:
        aim_to_block(setup, state, mind, mind.intruders[mind.danger])
    best, most = -1, 0.0
    for facing in range(4):
        square = state.launch.landings[facing]
        if square != NOWHERE:
            score = 0.01 * lot(state)
            if not mind.slips:
                score += _score(setup, state, mind, square, state.launch.kind, mind.danger)
            if best < 0 or score > most:
                best, most = facing, score
    return move_of(LAND, 0, best)


@inline
def draw_for_a_forced_landing(state: State, mind: Mind) -> None:
    """Every landing takes a lot from the bot's stream, even one that is the only choice."""
    if mind.built[state.seat] >= 0:
        if state.armies[state.seat].built > mind.built[state.seat]:
            lot(state)
        mind.built[state.seat] = -1


@inline
def _would_wait(setup: Setup, state: State, mind: Mind, corner: int, danger: int) -> bool:
    army, saves = state.armies[state.seat], setup.seats[state.seat].bot.saves
    if army.chips[BIG] == 0:
        return False
    if army.chips[SMALL] == 0 and not (setup.wait_skips_turn and army.ranks):
        return True
    # A skipped turn stops the whole army, so it is never spent while a big robot is out.
    if not saves or (setup.wait_skips_turn and army.chips[BIG] < setup.chips[BIG]):
        return False
    turns_left = setup.big_wait - state.headquarters[corner].waited
    return danger < 0 or turns_left < mind.intruders[danger].turns


@inline
def _score(setup: Setup, state: State, mind: Mind, square: int, size: int, danger: int) -> float:
    """Score a landing. An enemy within a launch of the headquarters is always worth landing on."""
    if state.occupant[square] != NOBODY:
        return _HIT
    if danger >= 0:
        return appeal(mind, square)
    company = size == SMALL and partner_for(setup, state, square) != NOWHERE
    extras = _BONUS * (state.bonus[square] > 0) + _COMPANY * company
    return extras - effort(mind, objective(mind, square), square)
