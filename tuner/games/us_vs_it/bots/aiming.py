"""What a shot is worth, and how many actions it takes to get one."""

from tuner.engine.grid import forward, turned
from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import game_key
from tuner.games.us_vs_it import senses
from tuner.games.us_vs_it.battle import set_up
from tuner.games.us_vs_it.bots.mind import AIM_MAPS, RANGES, AimMap, Mind
from tuner.games.us_vs_it.conditions import hit_damage
from tuner.games.us_vs_it.state import STRIDE, TANK_DICE, Battle, Piece, Setup

NO_WAY = 255
_SAMPLES = 256


@rule
def study(setup: Setup, mind: Mind) -> None:
    """Learn what a hit does at each range by rolling it, unless that is already known."""
    if mind.studied == setup.tanks_key:
        return
    mind.studied = setup.tanks_key
    for slot in range(AIM_MAPS):
        mind.aim_maps[slot].target = 0
    practice, any_range = mind.trial, 0
    for distance in range(1, max(setup.width, setup.height)):
        mind.worth_a_shot[distance] = 0
        for case in range(2 * setup.tank_count):
            seat, total = case // 2, 0
            set_up(setup, practice, game_key(0, 0))
            practice.tanks[seat].hp -= case % 2
            practice.luck[TANK_DICE + seat] = game_key(0, 0)
            for _ in range(_SAMPLES):
                total += hit_damage(setup, practice, seat, distance)
            # Never quite nothing, since a hit too rare to be sampled is still worth a try.
            mind.average_hit[case * RANGES + distance] = max(total, 0.5) / _SAMPLES
            mind.worth_a_shot[distance] |= total > 0
        any_range |= mind.worth_a_shot[distance]
    if not any_range:
        for distance in range(RANGES):
            mind.worth_a_shot[distance] = 1


@inline
def hits_of(setup: Setup, battle: Battle, seat: int) -> int:
    """Where this tank's ranges start in `Mind.average_hit`. Range 0, a miss, is worth 0."""
    return (2 * seat + (battle.tanks[seat].hp < setup.crews[seat].start.hp)) * RANGES


@inline
def aim_map(setup: Setup, mind: Mind, robot: Piece) -> AimMap:
    row = min(robot.row, setup.height)
    found = mind.aim_maps[(row & 7) * 8 + (robot.column & 7)]
    if found.target != senses.square_at(robot.column, row):
        _survey(setup, mind, found, robot.column, row)
    return found


@inline
def actions_to_aim(aim: AimMap, column: int, row: int, facing: int) -> int:
    return wide(aim.actions[senses.pose_at(column, row, facing)])


@rule
def _survey(setup: Setup, mind: Mind, aim: AimMap, column: int, row: int) -> None:
    """Search backward from every pose that has a shot, round blocked squares."""
    aim.target = senses.square_at(column, row)
    for y in range(1, setup.height + 1):
        for pose in range(senses.pose_at(1, y, 0), senses.pose_at(setup.width + 1, y, 0)):
            aim.actions[pose] = NO_WAY
    queued = 0
    for outward in range(4):
        reach = min(setup.tank_range, senses.sight(setup, column, row, outward))
        for distance in range(1, reach + 1):
            if mind.worth_a_shot[distance]:
                x, y = forward(column, row, outward, distance)
                queued = _reach(mind, aim, queued, senses.pose_at(x, y, turned(outward, 2)), 0)
    done = 0
    while done < queued:
        pose = wide(mind.queue[done])
        done += 1
        square, facing = pose >> 2, pose & 3
        actions = min(wide(aim.actions[pose]) + 1, NO_WAY - 1)
        queued = _reach(mind, aim, queued, square * 4 + turned(facing, 1), actions)
        queued = _reach(mind, aim, queued, square * 4 + turned(facing, -1), actions)
        east, south = forward(0, 0, facing, -1)
        behind = square + south * STRIDE + east
        if setup.open[behind]:
            queued = _reach(mind, aim, queued, behind * 4 + facing, actions)


@inline
def _reach(mind: Mind, aim: AimMap, queued: int, pose: int, actions: int) -> int:
    if aim.actions[pose] != NO_WAY:
        return queued
    aim.actions[pose] = actions
    mind.queue[queued] = pose
    return queued + 1
