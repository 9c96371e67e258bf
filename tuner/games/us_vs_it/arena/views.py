"""Keeping the robots' views in step. A robot's own view holds the truth about it."""

from tuner.engine.grid import turned
from tuner.engine.kernel import inline, rule
from tuner.games.us_vs_it import senses
from tuner.games.us_vs_it.arena import sides
from tuner.games.us_vs_it.arena.state import Arena, Brawl, Side
from tuner.games.us_vs_it.state import Piece
from tuner.games.us_vs_it.weapons import hurt_robot

UNHURT = 2**40
"""A stand-in's hit points. Nothing can use them up, so what it lacks is the damage it was dealt."""

seen_from = inline(sides.seen_from)


@inline
def record_in(brawl: Brawl, seat: int) -> None:
    """Call before acting in a view. The logs share one count, which puts their events in order."""
    brawl.views[seat].log.count = brawl.views[brawl.recording].log.count
    brawl.recording = seat


@inline
def _place(copy: Piece, copy_side: Side, piece: Piece, side: Side) -> None:
    quarters = copy_side.edge - side.edge
    copy.column, copy.row = seen_from(quarters, piece.column, piece.row, side.width, side.height)
    copy.facing = turned(piece.facing, -quarters)


@rule
def look_around(arena: Arena, brawl: Brawl) -> None:
    """Put every stand-in where its robot now is. A robot's own is dead, so it never sees itself."""
    for viewer in range(arena.robots):
        for place in range(arena.robots):
            seat, stand_in = brawl.turn_order[place], brawl.views[viewer].tanks[place]
            robot = brawl.views[seat].robot
            _place(stand_in, arena.sides[viewer], robot, arena.sides[seat])
            stand_in.hp = UNHURT if seat != viewer and robot.hp > 0 else 0


@rule
def pass_on(arena: Arena, brawl: Brawl, viewer: int, attacker: int) -> None:
    """Do to the robots what was just done to their stand-ins in this view: pushes and damage."""
    for place in range(arena.robots):
        seat, stand_in = brawl.turn_order[place], brawl.views[viewer].tanks[place]
        if stand_in.hp > 0 and brawl.views[seat].robot.hp > 0:
            _place(brawl.views[seat].robot, arena.sides[seat], stand_in, arena.sides[viewer])
            record_in(brawl, seat)
            hurt_robot(brawl.views[seat], UNHURT - stand_in.hp, attacker)
            stand_in.hp = UNHURT


@inline
def on_rival_mine(arena: Arena, brawl: Brawl, seat: int) -> bool:
    found = False
    for owner in range(arena.robots):
        if owner != seat:
            for place in range(arena.robots):
                if brawl.turn_order[place] == seat:
                    stand_in = brawl.views[owner].tanks[place]
                    found |= senses.has_mine(brawl.views[owner], stand_in.column, stand_in.row)
    return found
