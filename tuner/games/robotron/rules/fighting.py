"""Fights between robots, attacks on headquarters, and being knocked out."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.robotron.rules.merging import break_off
from tuner.games.robotron.rules.table import BLANK, corner_at, note, put, ranks_of, remove, roll
from tuner.games.robotron.state import BIG, NOWHERE, WHITE, Happening, Robot, Setup, State


@rule
def _outrolls(setup: Setup, state: State, attacker: Robot, bonus: int, multiplier: int) -> bool:
    """Roll for both, the attacker first, until one is higher. The last two are the defender's."""
    state.score.fights += 1
    ties = 0
    while True:
        attack = (roll(setup, state) + attacker.roll_bonus) * setup.multipliers[attacker.kind]
        defence = (roll(setup, state) + bonus) * multiplier
        if attack != defence:
            note(state, Happening.ROLLED, attack, defence, ties, BLANK)
            return attack > defence
        ties += 1


@rule
def fight(setup: Setup, state: State, who: int, square: int) -> None:
    """Fight for a square. The loser leaves the board. A frozen robot cannot roll."""
    whom = state.occupant[square]
    attacker, defender = state.robots[who], state.robots[whom]
    if defender.partner:
        break_off(state, defender)
        won = True
    else:
        won = _outrolls(
            setup, state, attacker, defender.roll_bonus, setup.multipliers[defender.kind]
        )
    note(state, Happening.FOUGHT, who, whom, square, BLANK)
    state.losses[square] += 1
    remove(state, whom if won else who)
    if won:
        put(state, who, square)


@rule
def storm(setup: Setup, state: State, who: int, square: int) -> None:
    """Take a headquarters from the next square, or lose the robot. A white one does not roll."""
    corner = corner_at(setup, square)
    owner = state.headquarters[corner].owner
    won = owner == WHITE or _outrolls(setup, state, state.robots[who], wide(0), setup.hq_multiplier)
    note(state, Happening.STORMED, who, owner, square, wide(won))
    if won:
        _capture(state, corner)
        state.barred[square] = 1 << state.seat
    else:
        state.losses[square] += 1
        remove(state, who)


@inline
def _capture(state: State, corner: int) -> None:
    headquarters = state.headquarters[corner]
    loser = headquarters.owner
    headquarters.owner, headquarters.waited, headquarters.acted = state.seat, 0, state.turn
    state.armies[state.seat].headquarters += 1
    state.just_captured = 1
    if not state.score.first_capture_turn:
        state.score.first_capture_turn, state.score.first_captor = state.turn, state.seat
    if loser != WHITE:
        state.armies[loser].headquarters -= 1
        if state.armies[loser].headquarters == 0:
            _knock_out(state, loser)


@inline
def _knock_out(state: State, seat: int) -> None:
    """Put out a player who has no headquarters, and take their robots off the board."""
    state.standing -= 1
    state.score.first_out_turn = state.score.first_out_turn or state.turn
    for who in ranks_of(state, seat):
        if state.robots[who].at != NOWHERE:
            # A merge that is under way gives back its big chip.
            state.armies[seat].chips[BIG] += state.robots[who].due > 0
            remove(state, who)
    state.armies[seat].ranks = 0
    note(state, Happening.KNOCKED_OUT, seat, BLANK, BLANK, BLANK)
