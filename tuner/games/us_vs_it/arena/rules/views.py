"""Keeping the robots' views in step. A robot's own view holds the truth about it."""

from tuner.engine.grid import turned
from tuner.engine.kernel import inline, rule
from tuner.engine.referee import next_line
from tuner.games.us_vs_it.arena import sides
from tuner.games.us_vs_it.arena.state import Setup, Side, State
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.rules.weapons import hurt_robot
from tuner.games.us_vs_it.state import LOG_PAGE, NOBODY, Piece

UNHURT = 2**40
"""A stand-in's hit points. Nothing can use them up, so what it lacks is the damage it was dealt."""

seen_from = inline(sides.seen_from)


@inline
def record_in(state: State, seat: int) -> None:
    """Call before acting in a view, and with `NOBODY` before the referee next stops."""
    if state.log.on:
        _gather_events(state, seat)


@rule
def _gather_events(state: State, seat: int) -> None:
    """Move events from the last view's log into the arena's, which puts them all in order."""
    log = state.log
    while state.recording != NOBODY and log.count < state.views[state.recording].log.count:
        line = next_line(log, LOG_PAGE)
        if line >= 0:
            log.events[line].seat = state.recording
            log.events[line].event = state.views[state.recording].log.events[line]
    state.recording = seat
    if seat != NOBODY:
        own = state.views[seat].log
        own.on, own.count, own.skipped = 1, log.count, log.skipped


@inline
def _place(copy: Piece, copy_side: Side, piece: Piece, side: Side) -> None:
    quarters = copy_side.edge - side.edge
    copy.column, copy.row = seen_from(quarters, piece.column, piece.row, side.width, side.height)
    copy.facing = turned(piece.facing, -quarters)


@inline
def show(setup: Setup, state: State, place: int) -> None:
    """Put a robot's stand-ins where it now is. Its own is dead, so it never sees itself."""
    seat = state.turn_order[place]
    robot = state.views[seat].robot
    for viewer in range(setup.robots):
        stand_in = state.views[viewer].tanks[place]
        _place(stand_in, setup.sides[viewer], robot, setup.sides[seat])
        stand_in.hp = UNHURT if seat != viewer and robot.hp > 0 else 0
        stand_in.damaged = robot.hp < setup.setups[seat].robot.hp


@rule
def look_around(setup: Setup, state: State) -> None:
    for place in range(setup.robots):
        show(setup, state, place)


@inline
def hit_anybody(setup: Setup, state: State, viewer: int) -> bool:
    found = False
    for place in range(setup.robots):
        found |= 0 < state.views[viewer].tanks[place].hp < UNHURT
    return found


@rule
def pass_on(setup: Setup, state: State, viewer: int, attacker: int) -> None:
    """Do to the robots what was just done to their stand-ins in this view: pushes and damage."""
    for place in range(setup.robots):
        seat, stand_in = state.turn_order[place], state.views[viewer].tanks[place]
        if stand_in.hp > 0 and state.views[seat].robot.hp > 0:
            _place(state.views[seat].robot, setup.sides[seat], stand_in, setup.sides[viewer])
            record_in(state, seat)
            hurt_robot(state.views[seat], UNHURT - stand_in.hp, attacker)
            stand_in.hp = UNHURT


@inline
def on_rival_mine(setup: Setup, state: State, seat: int) -> bool:
    found = False
    for owner in range(setup.robots):
        if owner != seat:
            for place in range(setup.robots):
                if state.turn_order[place] == seat:
                    stand_in = state.views[owner].tanks[place]
                    found |= senses.has_mine(state.views[owner], stand_in.column, stand_in.row)
    return found
