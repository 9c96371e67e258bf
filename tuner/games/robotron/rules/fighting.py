"""Fights between robots, attacks on headquarters, and being knocked out."""

from tuner.engine.kernel import inline, rule
from tuner.games.robotron.rules.merging import break_off
from tuner.games.robotron.rules.table import corner_at, note, put, ranks_of, remove, roll
from tuner.games.robotron.state import BIG, NOWHERE, WHITE, Happening, Robot, Setup, War


@rule
def _outrolls(setup: Setup, war: War, attacker: Robot, bonus: int, multiplier: int) -> bool:
    """Both roll, the attacker first, until one is higher. The last two are the defender's."""
    war.score.fights += 1
    ties = 0
    while True:
        attack = (roll(setup, war) + attacker.roll_bonus) * setup.multipliers[attacker.kind]
        defence = (roll(setup, war) + bonus) * multiplier
        if attack != defence:
            note(war, Happening.ROLLED, attack, defence, ties, 0)
            return attack > defence
        ties += 1


@rule
def fight(setup: Setup, war: War, who: int, square: int) -> None:
    """The loser leaves the board, and the winner has the square. A frozen robot cannot roll."""
    whom = war.occupant[square]
    attacker, defender = war.robots[who], war.robots[whom]
    if defender.partner:
        break_off(war, defender)
        won = True
    else:
        won = _outrolls(setup, war, attacker, defender.roll_bonus, setup.multipliers[defender.kind])
    note(war, Happening.FOUGHT, who, whom, square, 0)
    war.losses[square] += 1
    remove(war, whom if won else who)
    if won:
        put(war, who, square)


@rule
def storm(setup: Setup, war: War, who: int, square: int) -> None:
    """A robot takes a headquarters from the next square, or is lost. A white one does not roll."""
    corner = corner_at(setup, square)
    owner = war.headquarters[corner].owner
    won = owner == WHITE or _outrolls(setup, war, war.robots[who], 0, setup.hq_multiplier)
    note(war, Happening.STORMED, who, owner, square, won)
    if won:
        _capture(war, corner)
    else:
        war.losses[square] += 1
        remove(war, who)


@inline
def _capture(war: War, corner: int) -> None:
    headquarters = war.headquarters[corner]
    loser = headquarters.owner
    headquarters.owner, headquarters.waited, headquarters.acted = war.seat, 0, war.turn
    war.armies[war.seat].headquarters += 1
    if not war.score.first_capture_turn:
        war.score.first_capture_turn, war.score.first_captor = war.turn, war.seat
    if loser != WHITE:
        war.armies[loser].headquarters -= 1
        if war.armies[loser].headquarters == 0:
            _knock_out(war, loser)


@inline
def _knock_out(war: War, seat: int) -> None:
    """A player with no headquarters is out, and their robots leave the board."""
    war.standing -= 1
    war.score.first_out_turn = war.score.first_out_turn or war.turn
    for who in ranks_of(war, seat):
        if war.robots[who].at != NOWHERE:
            # A merge that is under way gives back its big chip.
            war.armies[seat].chips[BIG] += war.robots[who].due > 0
            remove(war, who)
    note(war, Happening.KNOCKED_OUT, seat, 0, 0, 0)
