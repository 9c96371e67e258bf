"""Making a floor's atlas, by running the real rules on a lone robot from every pose."""

from functools import lru_cache
from typing import Any

import numpy as np

from tuner.engine.kernel import inline, kernel, rule, wide
from tuner.engine.records import blank, layout
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.foresight import OVER, entry, foresee, layer, layer_of, to_go_from
from tuner.games.roborally.bots.records import BARE, COLUMNS, HOVER2, POSE_BITS, TURN, Atlas, Mind
from tuner.games.roborally.cards import MOVE2, MOVES
from tuner.games.roborally.rules import machines
from tuner.games.roborally.rules.moving import can_stand, play_card, put, under, vacate, walled
from tuner.games.roborally.rules.racing import clear_the_floor
from tuner.games.roborally.state import CUT_OFF, LAST_REGISTER, MACHINES, Floor, Setup, State, Tile

CHOICES = 5
"""How many cards a player has to choose from, in an average register."""
LASER_PRICE, REBOOT_PRICE, LIFE_PRICE = 60, 200, 1500
STEP_GUESS = 150
MOST_SWEEPS, SETTLED = 60, 15
MOST_DAMAGE = 3
"""As much as fits above a pose."""
ATLASES_KEPT = 16


@lru_cache(ATLASES_KEPT)
def atlas_of(kinds: tuple[Any, Any, Any], floor: bytes) -> dict[str, Any]:
    """Return the part of each table that is used. `kinds` are an edition's `Setup`, `State` and
    `Mind`."""
    setup, state, mind = map(blank, kinds)
    start = layout(kinds[0]).fields["floor"][1]
    setup.base.view(np.uint8).data[start : start + len(floor)] = floor
    survey(setup, state, mind)
    atlas, flags = mind["atlas"], setup["floor"]["flag_count"]
    rows = dict.fromkeys(("to_go", "at_random", "at_best"), flags * REGISTERS)
    rows |= {"moves": (BARE + 1) * COLUMNS, "sight": 1}
    tables = {name: atlas[name][: count * atlas["poses"]].copy() for name, count in rows.items()}
    return {"poses": int(atlas["poses"]), "sends_home": int(atlas["sends_home"]), **tables}


@kernel
def survey(setup: Setup, state: State, mind: Mind) -> None:
    """Fill the mind's atlas. `setup` needs only its floor, and is of no use afterwards."""
    floor, plan, atlas = setup.floor, mind.plan, mind.atlas
    setup.seats, atlas.poses = 1, 4 * floor.cells
    clear_the_floor(setup, state)
    for pose in range(atlas.poses):
        atlas.sight[pose] = _sight(setup, pose >> 2, pose & 3) if can_stand(setup, pose >> 2) else 0
    for number in range(BARE + 1):
        if floor.timed or number == 0 or number == BARE:
            for pose in range(atlas.poses):
                for column in range(COLUMNS if can_stand(setup, pose >> 2) else 0):
                    move = _try(setup, state, number, pose, column)
                    atlas.moves[layer(atlas, number) + pose * COLUMNS + column] = move
    for flags in range(floor.flag_count - 1, -1, -1):
        plan.laser_price = LASER_PRICE
        plan.death_price = LIFE_PRICE if floor.has_archives else REBOOT_PRICE
        plan.home = (
            floor.flag_cells[flags - 1] if floor.has_archives and flags else floor.first_start
        )
        _guess(floor, atlas, flags)
        for _ in range(MOST_SWEEPS):
            if _sweep(setup, mind, flags) < SETTLED:
                break
        _bound(setup, mind, flags)


@inline
def _sight(setup: Setup, cell: int, way: int) -> int:
    floor, cells = setup.floor, 0
    while not walled(setup, cell, way):
        cell += floor.step[way]
        if floor.squares[cell].tile == Tile.OUTSIDE:
            break
        cells += 1
    return cells


@rule
def _try(setup: Setup, state: State, number: int, pose: int, column: int) -> int:
    seat = wide(0)
    robot = state.robots[seat]
    put(setup, state, seat, pose >> 2)
    robot.facing, robot.hovers, state.register = pose & 3, 1 if column >= HOVER2 else 0, number
    play_card(setup, state, seat, MOVE2 + column - HOVER2 if robot.hovers else column)
    for machine in range(0 if number == BARE else MACHINES):
        machines.run(setup, state, machine)
    if not robot.cell:
        return -robot.grave
    vacate(state, seat)
    damage = min(under(setup, state, seat).beams, MOST_DAMAGE)
    return damage << POSE_BITS | 4 * robot.cell + robot.facing


@inline
def _guess(floor: Floor, atlas: Atlas, flags: int) -> None:
    """Start from walking distance. A cell that is cut off from the flag keeps this guess."""
    onward = TURN
    if flags + 1 < floor.flag_count:
        onward = to_go_from(atlas, flags + 1, floor.flag_cells[flags])
    for pose in range(atlas.poses):
        guess = onward + STEP_GUESS * wide(floor.squares[pose >> 2].walk[flags])
        for register in range(REGISTERS):
            place = entry(atlas, flags, register, pose)
            atlas.to_go[place] = atlas.at_random[place] = guess


@rule
def _sweep(setup: Setup, mind: Mind, flags: int) -> int:
    """Look one turn further ahead from every pose. Returns the greatest change.

    In each register the player takes the best of `CHOICES` cards that are drawn at random.
    """
    floor, atlas = setup.floor, mind.atlas
    # The search's arrays are idle, and quicker to compile than new ones.
    costs, shares, change = mind.plan.promises, mind.plan.branches, 0
    for register in range(LAST_REGISTER, -1, -1):
        for pose in range(atlas.poses):
            cell = pose >> 2
            if not can_stand(setup, cell) or floor.squares[cell].walk[flags] >= CUT_OFF:
                continue
            cards = blind = 0
            for action in range(MOVES):
                column, share = layer_of(floor, atlas, register) + action, floor.card_mix[action]
                there, reached, cost = foresee(floor, mind, register, pose, flags, column)
                cards, blind = cards + share, blind + share * cost
                if there != OVER:
                    place = entry(atlas, reached, register + 1, there)
                    cost += wide(atlas.to_go[place])
                    blind += share * wide(atlas.at_random[place])
                rank = action
                while rank and costs[rank - 1] > cost:
                    costs[rank], shares[rank] = costs[rank - 1], shares[rank - 1]
                    rank -= 1
                costs[rank], shares[rank] = cost, share
            total, worse = 0, cards
            for rank in range(MOVES):
                hands = worse**CHOICES - (worse - wide(shares[rank])) ** CHOICES
                total, worse = total + hands * wide(costs[rank]), worse - wide(shares[rank])
            place, value = entry(atlas, flags, register, pose), total // cards**CHOICES
            if register == 0:
                value += TURN
                change = max(change, abs(value - wide(atlas.to_go[place])))
            atlas.to_go[place], atlas.at_random[place] = value, blind // cards
    return change


@rule
def _bound(setup: Setup, mind: Mind, flags: int) -> None:
    """Find the least that the rest of a turn can cost, with any cards and however it is
    pictured."""
    floor, atlas = setup.floor, mind.atlas
    mind.plan.laser_price = mind.plan.death_price = 0
    for register in range(LAST_REGISTER, -1, -1):
        for pose in range(atlas.poses):
            best = wide(atlas.at_random[entry(atlas, flags, register, pose)])
            for way in range(2 * COLUMNS if can_stand(setup, pose >> 2) else 0):
                start = layer(atlas, BARE) if way & 1 else layer_of(floor, atlas, register)
                move = wide(atlas.moves[start + (way >> 1) + pose * COLUMNS])
                if move < 0 and not floor.squares[-move].token:
                    atlas.sends_home = 1
                    continue
                there, reached, cost = foresee(
                    floor, mind, register, pose, flags, start + (way >> 1)
                )
                # Beyond a flag, being sent home has another cost, so nothing is promised there.
                if there != OVER and reached == flags:
                    cost = wide(atlas.at_best[entry(atlas, flags, register + 1, there)])
                best = min(best, cost)
            atlas.at_best[entry(atlas, flags, register, pose)] = best
