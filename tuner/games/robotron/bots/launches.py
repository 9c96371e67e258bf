"""A bot's launches: a small robot, a big one or a wait, and then which way."""

from tuner.engine.kernel import inline, rule
from tuner.games.robotron.bots.aims import aim_to_block, appeal, partner_for
from tuner.games.robotron.bots.mind import FAR, Mind, lot
from tuner.games.robotron.bots.outlook import danger_to, effort, objective
from tuner.games.robotron.rules.launching import landing, launch, may_launch, wait
from tuner.games.robotron.rules.table import roll
from tuner.games.robotron.state import BIG, NOBODY, NOWHERE, SMALL, Setup, War

_HIT, _BONUS, _COMPANY = 2.0 * FAR, 6.0, 1.5
"""In steps towards a headquarters."""


@rule
def use_launch(setup: Setup, war: War, mind: Mind, corner: int) -> None:
    small, big = may_launch(setup, war, corner, SMALL), may_launch(setup, war, corner, BIG)
    danger, slips = danger_to(war, mind, corner), lot(war) < setup.seats[war.seat].temper.slips
    if slips:
        choice = lot(war) * (1 + small + big)
        waits, big = choice < 1, big and choice >= 1 + small
    else:
        waits = not big and _would_wait(setup, war, mind, corner, danger)
    if (waits and wait(setup, war, corner)) or not (small or big):
        return
    size, rolled = BIG if big else SMALL, roll(setup, war)
    if danger >= 0:
        aim_to_block(setup, war, mind, mind.intruders[danger])
    best, most = NOWHERE, 0.0
    for facing in range(4):
        square = landing(setup, war, corner, facing, rolled)
        if square != NOWHERE:
            score = 0.01 * lot(war)
            if not slips:
                score += _score(setup, war, mind, square, size, danger)
            if best == NOWHERE or score > most:
                best, most = square, score
    launch(setup, war, corner, size, rolled, best)


@inline
def _would_wait(setup: Setup, war: War, mind: Mind, corner: int, danger: int) -> bool:
    army, saves = war.armies[war.seat], setup.seats[war.seat].temper.saves
    if army.chips[BIG] == 0:
        return False
    if army.chips[SMALL] == 0 and not (setup.wait_skips_turn and army.ranks):
        return True
    # A skipped turn stops the whole army, so it is never spent while a big robot is out.
    if not saves or (setup.wait_skips_turn and army.chips[BIG] < setup.chips[BIG]):
        return False
    turns_left = setup.big_wait - war.headquarters[corner].waited
    return danger < 0 or turns_left < mind.intruders[danger].turns


@inline
def _score(setup: Setup, war: War, mind: Mind, square: int, size: int, danger: int) -> float:
    """An enemy within a launch of the headquarters is always worth landing on."""
    if war.occupant[square] != NOBODY:
        return _HIT
    if danger >= 0:
        return appeal(mind, square)
    company = size == SMALL and partner_for(setup, war, square) != NOWHERE
    extras = _BONUS * (war.bonus[square] > 0) + _COMPANY * company
    return extras - effort(mind, objective(mind, square), square)
