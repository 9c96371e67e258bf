"""Dealing from the shared deck, locked registers, and powering down."""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.records import Array
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.cards import NO_CARD
from tuner.games.roborally.classic.components import ACTION_OF, FACE_OF, HAND
from tuner.games.roborally.classic.state import POWER_DOWNS, Setup, State
from tuner.games.roborally.decisions import LAY, PRIORITY, Question
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules import piles
from tuner.games.roborally.rules.asking import ask, offer
from tuner.games.roborally.rules.log import note, note_program
from tuner.games.roborally.rules.packed import one
from tuner.games.roborally.state import TABLE


@inline
def first_locked(state: State, seat: int) -> int:
    """Find the first locked register. Damage 5 locks the last, 6 the one before too, and so on."""
    return min(HAND - state.robots[seat].damage, REGISTERS)


@rule
def gather(state: State, seat: int) -> None:
    """Begin a robot's turn. Its cards go back to the deck, but for those in locked registers."""
    robot, player = state.robots[seat], state.players[seat]
    player.powered_down = 1 if robot.cell and player.announced else 0
    player.announced, robot.beams = 0, 1 - player.powered_down
    if player.powered_down:
        robot.damage = 0
        state.tallies[POWER_DOWNS] += 1
        note(state, Happening.POWERS_DOWN, seat, 0, 0)
    piles.pour(robot.hand, state.stock)
    for register in range(first_locked(state, seat) if robot.cell else REGISTERS):
        if robot.registers[register] != NO_CARD:
            piles.add(state.stock, robot.registers[register])
            robot.registers[register] = NO_CARD


@inline
def _fill(state: State, seat: int, register: int, face: int) -> None:
    state.robots[seat].program[register] = face % PRIORITY
    state.players[seat].priorities[register] = face // PRIORITY


@rule
def deal(setup: Setup, state: State, seat: int) -> None:
    robot = state.robots[seat]
    if not setup.entries[seat].scripted:
        for register in range(first_locked(state, seat), REGISTERS):
            if robot.registers[register] == NO_CARD:  # It locked while the robot was powered down.
                robot.registers[register] = card = piles.draw(state.stock, state.luck, wide(TABLE))
                _fill(state, seat, register, wide(FACE_OF[card]))
            note(state, Happening.LOCKED, seat, robot.program[register], register + 1)
        hand = 0
        for _ in range(HAND - robot.damage):
            card = piles.draw(state.stock, state.luck, wide(TABLE))
            piles.add(robot.hand, card)
            hand += one(wide(ACTION_OF[card]))
        note(state, Happening.DRAWS, seat, hand, 0)
    _ask_for_more(setup, state, seat)


@inline
def _ask_for_more(setup: Setup, state: State, seat: int) -> None:
    """Ask for a card for each register that is not locked, and then whether to power down."""
    robot, scripted = state.robots[seat], setup.entries[seat].scripted
    if robot.laid < (REGISTERS if scripted else first_locked(state, seat)):
        ask(state, seat, Question.CARD)
    elif not scripted:
        note_program(state, seat)
        ask(state, seat, Question.POWER_DOWN)


@inline
def cards_to_lay(setup: Setup, state: State, moves: Array[int]) -> int:
    hand, repertoire, count = (
        state.robots[state.seat].hand,
        setup.entrants[state.seat].repertoire,
        0,
    )
    while repertoire[count]:
        count = offer(moves, count, wide(repertoire[count]))
    for place in range(hand.count):
        count = offer(moves, count, LAY | wide(FACE_OF[hand.cards[place]]))
    return count


@inline
def lay(setup: Setup, state: State, seat: int, face: int) -> None:
    robot, found = state.robots[seat], 0
    for place in range(robot.hand.count):
        found += place * (FACE_OF[robot.hand.cards[place]] == face)
    if robot.hand.count:
        robot.registers[robot.laid] = piles.take_at(robot.hand, found)
    _fill(state, seat, robot.laid, face)
    robot.laid += 1
    _ask_for_more(setup, state, seat)
