"""One robot's card, from turning it over to the last step, with the upgrades that change it."""

from tuner.engine.grid import turned
from tuner.engine.kernel import inline, rule, wide
from tuner.games.roborally.cards import (
    AGAIN,
    NO_CARD,
    POWER_UP,
    SPAM,
    SPAM_FOLDER,
    TROJAN,
    VIRUS,
    WAIT,
    WORM,
)
from tuner.games.roborally.decisions import Question
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.components import VIRUS_RANGE
from tuner.games.roborally.edition_2016.rules import strikes
from tuner.games.roborally.edition_2016.rules.choices import at_hand, in_the_way, invite, landing
from tuner.games.roborally.edition_2016.rules.decks import (
    hit,
    is_damage,
    is_wild,
    scrap,
    shed,
    top_card,
)
from tuner.games.roborally.edition_2016.state import Setup, State
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules import moving, piles
from tuner.games.roborally.rules.asking import ask
from tuner.games.roborally.rules.log import note
from tuner.games.roborally.state import NOBODY, STILL

TROJAN_SPAM = 2
CRAB_STEPS = 3


@inline
def turn_over(setup: Setup, state: State, seat: int) -> None:
    note(state, Happening.PLAYS, seat, state.robots[seat].program[state.register], 0)
    state.afterward = at_hand(state, seat, Question.AFTER_CARD)
    if not invite(setup, state, seat, Question.BEFORE_CARD):
        play(setup, state, seat)


@rule
def play(setup: Setup, state: State, seat: int) -> None:
    state.card = _resolve(setup, state, seat)
    _carry_out(setup, state, seat)


@inline
def _resolve(setup: Setup, state: State, seat: int) -> int:
    """Return what a register comes to, once Agains are repeated and damage cards replaced."""
    robot, player = state.robots[seat], state.players[seat]
    action, previous = robot.program[state.register], player.last
    if is_damage(action) and robot.registers[state.register] != NO_CARD:
        shed(state, seat, action)
        robot.registers[state.register] = NO_CARD
    if action != AGAIN:
        player.last = SPAM if is_damage(action) else action
    while action == AGAIN or is_damage(action):
        if action == AGAIN and previous != SPAM:
            note(state, Happening.REPEATS, seat, previous, 0)
            return previous
        if action == WORM:
            moving.destroy(state, seat, Happening.WORMED)
            return WAIT
        if action == TROJAN:
            hit(setup, state, seat, wide(SPAM), wide(TROJAN_SPAM), wide(1))
        elif action == VIRUS:
            _spread_virus(setup, state, seat)
        action = top_card(state, seat)
        if is_damage(action):
            shed(state, seat, action)
        else:
            piles.add(robot.discards, action)
        note(state, Happening.TOP_CARD, seat, action, 0)
    return action


@inline
def _spread_virus(setup: Setup, state: State, seat: int) -> None:
    for other in range(setup.seats):
        apart = moving.squares_apart(setup, state.robots[seat].cell, state.robots[other].cell)
        if other != seat and apart <= VIRUS_RANGE:
            hit(setup, state, other, setup.virus_gives, wide(1), wide(1))


@rule
def _carry_out(setup: Setup, state: State, seat: int) -> None:
    if is_wild(state.card):
        ask(state, seat, Question.WILD_CARD)
        return
    if state.card == SPAM_FOLDER and piles.take(state.robots[seat].discards, SPAM) != NO_CARD:
        shed(state, seat, SPAM)
        note(state, Happening.FOLDS, seat, 0, 0)
    play_as(setup, state, seat, WAIT if state.card == SPAM_FOLDER else state.card)


@inline
def play_as(setup: Setup, state: State, seat: int, action: int) -> None:
    state.action = action
    state.robots[seat].energy += action == POWER_UP
    if not invite(setup, state, seat, Question.BEFORE_MOVE):
        moving.start_card(state, seat, action)


@inline
def next_step(setup: Setup, state: State, seat: int) -> None:
    if not state.players[seat].working & (box.ON_A_PUSH | 1 << box.SIDE_ARMS):
        moving.take_step(setup, state, seat)
    elif not invite(setup, state, seat, Question.BEFORE_PUSH):
        step(setup, state, seat, STILL)


@rule
def step(setup: Setup, state: State, seat: int, aside: int) -> None:
    """Take one step. A robot in the way is pushed ahead, unless `aside` gives another way."""
    before, other = state.shoved, in_the_way(setup, state, seat)
    if aside != STILL:
        state.pushes += not before
        state.shoved |= 1 << other
        note(state, Happening.PUSHES, seat, other, 0)
        moving.push(setup, state, other, aside)
    moving.take_step(setup, state, seat)
    if state.shoved != before and state.players[seat].working & box.ON_A_PUSH:
        strikes.ram(setup, state, seat, state.shoved & ~before, other)


@inline
def use(setup: Setup, state: State, seat: int, upgrade: int, option: int) -> None:
    robot = state.robots[seat]
    if upgrade == box.REFRESH:
        _refresh(state, seat, option)
        play(setup, state, seat)
    elif upgrade == box.TELEPORTER:
        _teleport(setup, state, seat)
    elif upgrade == box.SIDE_ARMS:
        step(setup, state, seat, option)
    elif upgrade == box.CRAB_LEGS:
        robot.steps_left, robot.route = CRAB_STEPS, turned(option, -robot.facing) << 4
        state.shoved = 0
    elif upgrade == box.BOINK:
        robot.steps_left, robot.route, state.shoved = 1, turned(option, -robot.facing), 0
    elif upgrade == box.HACK:
        _carry_out(setup, state, seat)
    elif upgrade == box.ZOOP:
        robot.facing = option
    elif upgrade == box.REBOOT:
        state.players[seat].spared = 1
        moving.destroy(state, seat, Happening.SHUTS_DOWN)
    state.afterward = at_hand(state, seat, Question.AFTER_CARD)


@inline
def _refresh(state: State, seat: int, action: int) -> None:
    """Replace a register's card. A damage card that is replaced leaves the game."""
    robot = state.robots[seat]
    card, robot.program[state.register] = robot.registers[state.register], action
    if card != NO_CARD and is_damage(card):
        scrap(state, seat, card)
        robot.registers[state.register] = NO_CARD


@inline
def _teleport(setup: Setup, state: State, seat: int) -> None:
    here, there = state.robots[seat].cell, landing(setup, state, seat)
    other, state.occupant[here] = state.occupant[there], NOBODY
    if other != NOBODY:
        moving.put(setup, state, other, here)
        note(state, Happening.MOVED, other, 0, 0)
    moving.put(setup, state, seat, there)
    note(state, Happening.MOVED, seat, 0, 0)


@rule
def scramble(state: State, seat: int) -> None:
    """Discard the register that is about to run, for the top card of the deck."""
    robot = state.robots[seat]
    card, old = top_card(state, seat), robot.registers[state.register]
    if old != NO_CARD:
        piles.add(robot.discards, old)
    robot.registers[state.register] = robot.program[state.register] = card
    note(state, Happening.SCRAMBLED, seat, card, 0)
