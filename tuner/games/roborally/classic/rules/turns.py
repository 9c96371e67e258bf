"""The order of play in the classic edition, as the referee calls it."""

import numpy as np

from tuner.engine.kernel import inline, rule
from tuner.engine.records import Array
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.classic.components import DECK_SIZE, RETURN_DAMAGE
from tuner.games.roborally.classic.rules import programming
from tuner.games.roborally.classic.rules.registers import awake, on_a_site, run_register
from tuner.games.roborally.classic.state import Setup, State, Step
from tuner.games.roborally.decisions import DETAIL, FACE, LAY, PASS, POWER_DOWN, RETURN, Question
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules import flags, piles, racing
from tuner.games.roborally.rules.asking import ask, go_to, hand_over, next_place
from tuner.games.roborally.rules.log import note
from tuner.games.roborally.rules.returning import come_back, ways_back
from tuner.games.roborally.state import BETWEEN_REGISTERS, CELLS, NOBODY, RUNNING

MOST_MOVES = CELLS
fresh_luck, score = racing.fresh_luck, racing.score


@rule
def set_up(setup: Setup, state: State, key: np.uint64) -> None:
    racing.line_up(setup, state, key)
    for card in range(DECK_SIZE):
        piles.add(state.stock, card)
    for seat in range(setup.seats):
        robot, entrant = state.robots[seat], setup.entrants[seat]
        robot.damage, robot.lives, robot.home = entrant.damage, entrant.lives, entrant.archive
        state.players[seat].announced = 0
    go_to(state, Step.CLOSE)


@inline
def advance(setup: Setup, state: State) -> int:
    while state.stop == RUNNING:
        _take_a_step(setup, state)
    return hand_over(state)


@rule
def _take_a_step(setup: Setup, state: State) -> None:
    if state.step == Step.OPEN:
        racing.open_turn(setup, state)
        go_to(state, Step.GATHER)
    elif state.step == Step.GATHER:
        _gather(setup, state)
    elif state.step == Step.PROGRAM:
        seat = next_place(state)
        if seat == setup.seats:
            go_to(state, Step.RUN)
        elif awake(state, seat):
            programming.deal(setup, state, seat)
    elif state.step == Step.RUN:
        _run_the_registers(setup, state)
    elif state.step == Step.RETURN and state.place < state.wreck_count:
        seat = state.wrecks[next_place(state)]
        state.robots[seat].damage = RETURN_DAMAGE
        come_back(setup, state, seat, state.robots[seat].home)
    else:
        state.wreck_count = 0
        racing.close_turn(setup, state)
        go_to(state, Step.OPEN)


@inline
def _gather(setup: Setup, state: State) -> None:
    while state.place < setup.seats:
        seat = next_place(state)
        if setup.entries[seat].scripted and state.robots[seat].cell:
            ask(state, seat, Question.POWER_DOWN_NOW)
            return
    for seat in range(setup.seats):
        programming.gather(state, seat)
    go_to(state, Step.PROGRAM)


@inline
def _run_the_registers(setup: Setup, state: State) -> None:
    """Run the registers, then flags, and unless the race is won, repairs and returns."""
    for register in range(REGISTERS):
        if state.winner == NOBODY:
            state.register, state.revealed = register, register + 1
            run_register(setup, state)
    state.register = BETWEEN_REGISTERS
    if not setup.floor.flags_each_register:
        flags.touch(setup, state)
    if state.winner != NOBODY:
        go_to(state, Step.CLOSE)
        return
    for seat in range(setup.seats):
        if state.robots[seat].damage and on_a_site(setup, state, seat, setup.flags_repair):
            state.robots[seat].damage -= 1
            note(state, Happening.REPAIRS, seat, 0, 0)
    go_to(state, Step.RETURN)


@inline
def legal(setup: Setup, state: State, moves: Array[int]) -> int:
    if state.question == Question.CARD:
        return programming.cards_to_lay(setup, state, moves)
    if state.question == Question.SQUARE or state.question == Question.FACING:
        return ways_back(setup, state, moves)
    moves[0], moves[1] = PASS, POWER_DOWN
    return 2


@inline
def apply(setup: Setup, state: State, move: int) -> None:
    seat, deed, detail = state.seat, move & ~DETAIL, move & DETAIL
    if deed == LAY:
        programming.lay(setup, state, seat, detail)
    elif deed == POWER_DOWN:
        state.players[seat].announced = 1
        if state.question == Question.POWER_DOWN:
            note(state, Happening.ANNOUNCES, seat, 0, 0)
    elif deed == RETURN:
        come_back(setup, state, seat, detail)
    elif deed == FACE:
        state.robots[seat].facing = detail
        note(state, Happening.RETURNS, seat, 0, 0)
