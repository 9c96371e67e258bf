"""What a shot is worth, how many actions it takes to get one, and where the robot can hurt."""

from tuner.engine.grid import as_seen, forward, king_moves, turned
from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import game_key
from tuner.games.us_vs_it.bots.mind import NO_WAY, RANGES, SAMPLES, AimMap, Maps, Mind, ThreatMap
from tuner.games.us_vs_it.rules import senses
from tuner.games.us_vs_it.rules.battle import lay_out
from tuner.games.us_vs_it.rules.interpreter import hit_damage
from tuner.games.us_vs_it.state import BITS, SQUARES, STRIDE, TANK_DICE, Piece, Setup, State


@rule
def study(setup: Setup, mind: Mind) -> None:
    """Learn what a hit does at each range by rolling it."""
    mind.studied = 1
    for square in range(SQUARES):
        mind.closed[square] = 1 - wide(setup.open[square])
    _fill_tables(setup, mind)
    practice, any_range = mind.trial, 0
    for distance in range(1, max(setup.width, setup.height)):
        mind.worth_a_shot[distance] = 0
        for case in range(2 * setup.tank_count):
            seat, total = case // 2, 0
            lay_out(setup, practice, game_key(0, 0))
            practice.tanks[seat].damaged = case % 2
            practice.luck[TANK_DICE + seat] = game_key(0, 0)
            for _ in range(SAMPLES):
                total += hit_damage(setup, practice, seat, distance)
            # Never quite nothing, since a hit too rare to be sampled is still worth a try.
            mind.average_hit[case * RANGES + distance] = max(2 * total, 1) << BITS
            mind.worth_a_shot[distance] |= total > 0
        any_range |= mind.worth_a_shot[distance]
    if not any_range:
        for distance in range(RANGES):
            mind.worth_a_shot[distance] = 1


@inline
def _fill_tables(setup: Setup, mind: Mind) -> None:
    for to_aim in range(NO_WAY + 1):
        mind.shots_next_turn[to_aim] = shots = max(setup.tank_actions - to_aim, 0)
        mind.readiness[to_aim] = shots - 0.25 * min(to_aim, 12)
    for index in range(setup.edge_count):
        pose = wide(setup.edge_poses[index])
        like_its_row = senses.row_of(pose) * setup.width / setup.height
        mind.edge_columns[index] = like_its_row if pose & 1 else senses.column_of(pose)


@inline
def hits_of(state: State, seat: int) -> int:
    """Where this tank's ranges start in `Mind.average_hit`. Range 0, a miss, is worth 0."""
    return (2 * seat + state.tanks[seat].damaged) * RANGES


@inline
def aim_map(setup: Setup, mind: Mind, maps: Maps, robot: Piece) -> AimMap:
    row = min(robot.row, setup.height)
    found = maps.aims[(row & 7) * 8 + (robot.column & 7)]
    if found.target != senses.square_at(robot.column, row):
        _survey(setup, mind, found, robot.column, row)
    return found


@inline
def threat_map(setup: Setup, maps: Maps, robot: Piece) -> ThreatMap:
    found = maps.threats[((robot.row & 7) * 8 + (robot.column & 7)) * 4 + robot.facing]
    if found.pose != senses.pose_of(robot) or found.fears_key != setup.fears_key:
        _chart_threats(setup, found, robot)
    return found


@rule
def _chart_threats(setup: Setup, threats: ThreatMap, robot: Piece) -> None:
    threats.pose, threats.fears_key = senses.pose_of(robot), setup.fears_key
    seen = senses.sight(setup, robot.column, robot.row, robot.facing)
    for row in range(1, setup.height + 1):
        for column in range(1, setup.width + 1):
            ahead, right = as_seen(robot.facing, column - robot.column, row - robot.row)
            damage = senses.grid_damage(setup.feared_grid, robot, column, row)
            damage += senses.line_damage(setup.feared_aim, king_moves(ahead, right))
            if right == 0 and ahead <= seen:
                damage += senses.line_damage(setup.feared_line, ahead)
            threats.damage[senses.square_at(column, row)] = damage


@rule
def _survey(setup: Setup, mind: Mind, aim: AimMap, column: int, row: int) -> None:
    """Search backward from every pose that has a shot, round blocked squares."""
    aim.target = senses.square_at(column, row)
    for y in range(1, setup.height + 1):
        for pose in range(senses.pose_at(1, y, 0), senses.pose_at(setup.width + 1, y, 0)):
            aim.actions[pose], aim.ranges[pose] = NO_WAY, 0
    queued = 0
    for outward in range(4):
        reach = min(setup.tank_range, senses.sight(setup, column, row, outward))
        for distance in range(1, reach + 1):
            x, y = forward(column, row, outward, distance)
            pose = senses.pose_at(x, y, turned(outward, 2))
            aim.ranges[pose] = distance
            if mind.worth_a_shot[distance]:
                queued = _reach(mind, aim, queued, pose, 0)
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
