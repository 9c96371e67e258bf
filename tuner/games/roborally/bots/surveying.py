"""Making a floor's atlas, by running the real rules on a lone robot from every pose."""

import numpy as np

from tuner.engine.kernel import inline, kernel, rule, wide
from tuner.games.roborally import machines
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.foresight import OVER, best_pose, entry, foresee, layer, layer_of
from tuner.games.roborally.bots.records import BARE, COLUMNS, HOVER2, MOVES, POSE_BITS, TURN, Atlas
from tuner.games.roborally.cards import MOVE2
from tuner.games.roborally.moving import can_stand, play_card, put, under, vacate
from tuner.games.roborally.racing import clear_the_floor
from tuner.games.roborally.state import CUT_OFF, LAST_REGISTER, Race

CHOICES = 5
"""How many cards a player has to choose from, in an average register."""
LASER_PRICE, REBOOT_PRICE, LIFE_PRICE = 60, 200, 1500
STEP_GUESS = 150
MOST_SWEEPS, SETTLED = 60, 15
MOST_DAMAGE = 3
"""As much as fits above a pose."""


@kernel
def survey(race: Race, atlas: Atlas) -> None:
    """`race` needs only its floor, and is of no use afterwards."""
    floor, plan = race.floor, race.plan
    race.setup.seats, atlas.poses = 1, 4 * floor.cells
    clear_the_floor(race)
    for number in range(BARE + 1):
        if floor.timed or number == 0 or number == BARE:
            for pose in range(atlas.poses):
                for column in range(COLUMNS if can_stand(race, pose >> 2) else 0):
                    move = _try(race, number, pose, column)
                    atlas.moves[layer(atlas, number) + pose * COLUMNS + column] = move
    plan.laser_price = LASER_PRICE
    plan.death_price = LIFE_PRICE if floor.has_archives else REBOOT_PRICE
    for flags in range(floor.flag_count - 1, -1, -1):
        plan.home = (
            floor.flag_cells[flags - 1] if floor.has_archives and flags else floor.first_start
        )
        _guess(race, atlas, flags)
        for _ in range(MOST_SWEEPS):
            if _sweep(race, atlas, flags) < SETTLED:
                break


@rule
def _try(race: Race, number: int, pose: int, column: int) -> int:
    robot = race.robots[0]
    put(race, 0, pose >> 2)
    robot.facing, robot.hovers, race.register = pose & 3, 1 if column >= HOVER2 else 0, number
    play_card(race, 0, MOVE2 + column - HOVER2 if robot.hovers else column)
    for machine in range(0 if number == BARE else machines.MACHINES):
        machines.run(race, machine)
    if not robot.cell:
        return -robot.grave
    vacate(race, 0)
    return min(under(race, 0).beams, MOST_DAMAGE) << POSE_BITS | 4 * robot.cell + robot.facing


@inline
def _guess(race: Race, atlas: Atlas, flags: int) -> None:
    """Walking distance. A cell that is cut off from the flag keeps this."""
    onward = TURN
    if flags + 1 < race.floor.flag_count:
        pose = best_pose(atlas, flags + 1, race.floor.flag_cells[flags])
        onward = wide(atlas.to_go[entry(atlas, flags + 1, 0, pose)])
    for pose in range(atlas.poses):
        guess = onward + STEP_GUESS * wide(race.floor.squares[pose >> 2].walk[flags])
        for register in range(REGISTERS):
            place = entry(atlas, flags, register, pose)
            atlas.to_go[place] = atlas.at_random[place] = guess


@rule
def _sweep(race: Race, atlas: Atlas, flags: int) -> int:
    """Look one turn further ahead from every pose. Returns the greatest change.

    In each register the player takes the best of `CHOICES` cards that are drawn at random.
    """
    costs, shares, change = np.empty(MOVES, np.int64), np.empty(MOVES, np.int64), 0
    for register in range(LAST_REGISTER, -1, -1):
        for pose in range(atlas.poses):
            cell = pose >> 2
            if not can_stand(race, cell) or race.floor.squares[cell].walk[flags] >= CUT_OFF:
                continue
            cards = blind = 0
            for action in range(MOVES):
                column, share = (
                    layer_of(race, atlas, register) + action,
                    race.floor.card_mix[action],
                )
                there, reached, cost = foresee(race, atlas, register, pose, flags, column)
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
