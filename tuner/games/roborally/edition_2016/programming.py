"""Drawing a hand and filling the registers, under each handicap."""

from tuner.engine.kernel import inline, rule
from tuner.games.roborally import piles
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.planning import nibble, one, with_action
from tuner.games.roborally.bots.records import Atlas
from tuner.games.roborally.cards import NO_CARD, SPAM
from tuner.games.roborally.edition_2016 import bots, shop
from tuner.games.roborally.edition_2016.components import (
    HAND,
    MEMORY_STICK,
    RECOMPILE,
    SPAM_BLOCKER,
)
from tuner.games.roborally.edition_2016.decks import draw_up_to
from tuner.games.roborally.edition_2016.state import Rally
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.log import note
from tuner.games.roborally.state import DECKS, Pile


@rule
def _packed(hand: Pile, registers: int) -> int:
    """With as much forced SPAM as it takes to fill that many registers."""
    packed = max(registers - hand.count, 0) * one(SPAM)
    for place in range(hand.count):
        packed += one(hand.cards[place])
    return packed


@inline
def _show_hand(race: Rally, seat: int) -> int:
    hand = _packed(race.robots[seat].hand, 0)
    note(race, Happening.DRAWS, seat, hand, 0)
    return hand


@inline
def _lay(race: Rally, seat: int, register: int) -> None:
    """A SPAM that is not in the hand is a forced one, which is no card."""
    robot, player = race.robots[seat], race.players[seat]
    robot.program[register] = action = nibble(player.intent, register)
    if register >= player.forced_first:
        robot.registers[register] = piles.take(robot.hand, action)


@rule
def program(race: Rally, atlas: Atlas, seat: int) -> None:
    robot, player, entrant = race.robots[seat], race.players[seat], race.house.entrants[seat]
    draw_up_to(race, seat, HAND + player.upgrades[MEMORY_STICK] - robot.points)
    hand = _show_hand(race, seat)
    if player.upgrades[SPAM_BLOCKER] and bots.wants_spam_blocker(race, seat, hand):
        shop.use(race, seat, SPAM_BLOCKER)
        _show_hand(race, seat)
    forced = max(REGISTERS - robot.hand.count, 0)
    player.forced_first = first = forced * entrant.spam_first
    for register in range(first):
        player.intent = with_action(player.intent, register, SPAM)
    bots.decide(race, atlas, seat, first, _packed(robot.hand, REGISTERS - first))
    if player.upgrades[RECOMPILE] and robot.hand.count and bots.wants_recompile(race, atlas, seat):
        shop.use(race, seat, RECOMPILE)
        _show_hand(race, seat)
        bots.decide(race, atlas, seat, first, _packed(robot.hand, REGISTERS - first))
    if forced:
        note(race, Happening.FORCED, seat, 0, forced)
    if not entrant.just_in_time:
        for register in range(REGISTERS):
            _lay(race, seat, register)
        if not entrant.keep_cards:
            piles.pour(robot.hand, robot.discards)
        note(race, Happening.PROGRAMS, seat, player.intent, 0)


@rule
def think_again(race: Rally, atlas: Atlas, seat: int) -> None:
    """Just before a register runs, levels -2 and -1 look at the board once more."""
    robot, player, entrant = race.robots[seat], race.players[seat], race.house.entrants[seat]
    now = race.register
    may_change = now > 0 and now >= player.forced_first
    if entrant.just_in_time:
        if may_change:
            bots.decide(race, atlas, seat, now, _packed(robot.hand, REGISTERS - now))
        _lay(race, seat, now)
    elif entrant.swap_registers and may_change and now < REGISTERS - 1:
        laid, later = 0, now
        for register in range(now, REGISTERS):
            laid += one(robot.program[register])
        bots.decide(race, atlas, seat, now, laid)
        while robot.program[later] != nibble(player.intent, now):
            later += 1
        if later != now:
            actions, cards = robot.program, robot.registers
            actions[now], actions[later] = actions[later], actions[now]
            cards[now], cards[later] = cards[later], cards[now]
            note(race, Happening.SWAPS, seat, 0, later + 1)


@rule
def tidy_up(race: Rally, seat: int) -> None:
    """At the end of a round, the registers are discarded, and so is what is left of the hand."""
    robot = race.robots[seat]
    for register in range(REGISTERS):
        if robot.registers[register] != NO_CARD:
            piles.add(robot.discards, robot.registers[register])
            robot.registers[register] = NO_CARD
    while robot.hand.count and race.house.entrants[seat].keep_cards:
        piles.stack(robot.deck, piles.draw(robot.hand, race.luck, DECKS + seat))
    piles.pour(robot.hand, robot.discards)
