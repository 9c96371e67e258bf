"""The robots' part of a round, and clearing up after it."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.shared_bots.cards import EMPTY, NOOP
from tuner.games.shared_bots.rules.deck import gather_fallen
from tuner.games.shared_bots.rules.log import note
from tuner.games.shared_bots.rules.programs import pack, printed, take_out
from tuner.games.shared_bots.rules.robots import aborts, obey, step_towards
from tuner.games.shared_bots.state import (
    CLEARING,
    COLLISIONS,
    CRASHED,
    CUT_SHORT,
    ENDED,
    GIFTS,
    KEPT,
    LEAD_CHANGES,
    NOBODY,
    ORDERING,
    PROGRAMS,
    ROBOT,
    RUNNING,
    SKIPPED,
    STASHED,
    Setup,
    State,
    Tabletop,
)


@rule
def run_an_instruction(setup: Setup, state: State) -> None:
    table, tally = state.table, state.tally
    number, slot = wide(setup.robot_order[table.tick]), wide(setup.slot_order[table.tick])
    robot, instruction = table.floor.robots[number], table.programs[number].slots[slot]
    start = robot.square
    result = obey(setup, table.floor, robot, instruction)
    note(state.log, wide(RUNNING), pack(instruction.card, number, slot, wide(0)), result)
    table.tick += 1
    if table.tick == setup.robots * setup.slots:
        table.phase = CLEARING
    if result == SKIPPED:
        return
    if instruction.card < NOOP and start == instruction.expected:
        tally[KEPT] += (
            1 if printed(instruction.card) == (instruction.action, instruction.squares) else 0
        )
    if aborts(setup, result) or (instruction.last and slot + 1 < setup.slots):
        tally[CUT_SHORT] += 1
    if result == CRASHED:
        state.crashes[robot.square] += 1
        ahead = robot.square + step_towards(instruction.action)
        tally[COLLISIONS] += 1 if table.floor.closed[ahead] == ROBOT else 0
    elif result == STASHED:
        table.items_left -= 1
        tally[GIFTS] += 1 if instruction.laid_by != wide(setup.zone_owners[robot.square]) else 0


@inline
def sole_leader(setup: Setup, table: Tabletop) -> int:
    scores, best, tied = table.floor.scores, 0, False
    for seat in range(1, setup.players):
        if scores[seat] >= scores[best]:
            best, tied = seat, scores[seat] == scores[best]
    return NOBODY if tied else best


@rule
def end_round(setup: Setup, state: State) -> None:
    table = state.table
    for robot in range(setup.robots):
        table.floor.robots[robot].halted = 0
        for slot in range(setup.slots):
            take_out(table.programs[robot], slot)
            table.programs[robot].firewalls[slot] = NOBODY
        gather_fallen(state.cards, table.programs[robot])
    state.tally[PROGRAMS] += setup.robots
    leader = sole_leader(setup, table)
    if leader != NOBODY and leader != table.leader:
        state.tally[LEAD_CHANGES] += 0 if table.leader == NOBODY else 1
        table.leader = leader
    table.phase = ENDED if table.items_left == 0 or table.round_number == setup.rounds else ORDERING
    note(state.log, wide(CLEARING), wide(EMPTY), wide(0))
