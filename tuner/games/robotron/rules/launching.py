"""Each headquarters gives one launch a turn: roll the die, then pick a direction."""

from tuner.engine.grid import forward
from tuner.engine.kernel import inline, rule
from tuner.games.robotron.rules.fighting import fight
from tuner.games.robotron.rules.table import build, is_enemy, note, put
from tuner.games.robotron.rules.turns import may_act
from tuner.games.robotron.settings import CORNERS
from tuner.games.robotron.state import BIG, NOBODY, NOWHERE, STRIDE, Happening, Setup, War


@inline
def has_launch(war: War, corner: int) -> bool:
    headquarters = war.headquarters[corner]
    return may_act(war) and headquarters.owner == war.seat and headquarters.acted != war.turn


@rule
def may_launch(setup: Setup, war: War, corner: int, size: int) -> bool:
    waited = size != BIG or war.headquarters[corner].waited >= setup.big_wait
    return has_launch(war, corner) and waited and war.armies[war.seat].chips[size] > 0


@rule
def wait(setup: Setup, war: War, corner: int) -> bool:
    """Skip a launch, to save for a big robot. A whole turn skipped counts at every headquarters."""
    too_late = setup.wait_skips_turn and war.launches_made + war.moves_made > 0
    if too_late or not has_launch(war, corner):
        return False
    for each in range(CORNERS):
        if has_launch(war, each) and (each == corner or setup.wait_skips_turn):
            war.headquarters[each].acted = war.turn
            war.headquarters[each].waited += 1
    war.skipping = setup.wait_skips_turn
    note(war, Happening.WAITED, setup.corners[corner], war.headquarters[corner].waited, 0, 0)
    return True


@rule
def landing(setup: Setup, war: War, corner: int, facing: int, rolled: int) -> int:
    """A robot flies over everything, to an empty square or an enemy robot. Else `NOWHERE`."""
    start = setup.corners[corner]
    column, row = forward(start % STRIDE, start // STRIDE, facing, rolled)
    if not (0 < column < STRIDE and 0 < row < STRIDE):
        return NOWHERE
    square = row * STRIDE + column
    occupant = war.occupant[square]
    return square if occupant == NOBODY or is_enemy(war, occupant) else NOWHERE


@rule
def launch(setup: Setup, war: War, corner: int, size: int, rolled: int, square: int) -> None:
    """With `NOWHERE` to land the launch is lost, though not the turns saved for it."""
    headquarters, start = war.headquarters[corner], setup.corners[corner]
    headquarters.acted = war.turn
    war.launches_made += 1
    if square == NOWHERE:
        note(war, Happening.NO_ROOM, start, rolled, 0, 0)
        return
    headquarters.waited = 0
    war.score.bigs_launched += size == BIG
    who = build(war, war.seat, size, start)
    note(war, Happening.LAUNCHED, who, start, rolled, square)
    if war.occupant[square] == NOBODY:
        put(war, who, square)
    else:
        fight(setup, war, who, square)
