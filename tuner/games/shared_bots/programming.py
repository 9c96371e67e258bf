"""The players' part of a round: who goes first, and the turns in which they fill the slots."""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import below
from tuner.games.shared_bots.bots.choosing import choose_play
from tuner.games.shared_bots.bots.discarding import choose_discards
from tuner.games.shared_bots.bots.values import survey_items
from tuner.games.shared_bots.cards import (
    DUAL_CORE,
    EMPTY,
    FIREWALL1,
    FIREWALL3,
    FLUSH,
    INSERT,
    KINDS,
    MARKER,
    NOOP,
    PASS,
)
from tuner.games.shared_bots.deck import discard, draw, gather_fallen, give_up
from tuner.games.shared_bots.forecast import copy_programs, foresee, start_of
from tuner.games.shared_bots.legal import list_plays
from tuner.games.shared_bots.programs import apply, length, robots_changed, write
from tuner.games.shared_bots.robots import copy_floor
from tuner.games.shared_bots.scripted import scripted_discards, scripted_play
from tuner.games.shared_bots.state import (
    CORRECTIONS,
    DISCARDS,
    LAID,
    LOT_LUCK,
    NOBODY,
    PLAYED,
    PROGRAMMING,
    RUNNING,
    STALLS,
    Game,
    Play,
    Program,
    Setup,
    Table,
    Turn,
)

TURNS_FOR_A_SLOT = 5


@rule
def begin_round(setup: Setup, game: Game) -> None:
    table = game.table
    table.round_number += 1
    table.phase, table.stage, table.turns, table.passes, table.tick = PROGRAMMING, 0, 0, 0, 0
    table.turn.plays_left, table.turn.markers = 0, 0
    copy_floor(setup, game.forecast.floor, table.floor)
    game.forecast.touched_count = 0
    copy_programs(setup, game.forecast.programs, table.programs, wide(0), setup.robots)
    survey_items(setup, table.floor, game.mind)
    _discard_for_order(setup, game)
    _settle_order(setup, game)


@inline
def _discard_for_order(setup: Setup, game: Game) -> None:
    """All decide at once, so that no seat has the last word."""
    table, mind = game.table, game.mind
    for seat in range(setup.players):
        mind.held[seat] = table.held[seat]
    for seat in range(setup.players):
        hand = game.cards.hands[seat]
        if setup.seats[seat].scripted:
            scripted_discards(setup.seats[seat], game, seat)
        elif choose_discards(setup, table, hand, mind, game.luck, seat):
            for card in range(KINDS):
                while hand.cards[card] > mind.hand[card]:
                    discard(game, seat, card)
                    game.tally[DISCARDS] += 1


@inline
def _goes_before(table: Table, seat: int, other: int) -> bool:
    if table.held[seat] != table.held[other]:
        return table.held[seat] < table.held[other]
    return table.floor.scores[seat] < table.floor.scores[other]


@inline
def _settle_order(setup: Setup, game: Game) -> None:
    """Fewest cards, then lowest score, then by lot: a shuffle, and a sort that keeps ties."""
    order = game.table.order
    for seat in range(setup.players):
        place = below(game.luck, LOT_LUCK, seat + 1)
        order[seat] = order[place]
        order[place] = seat
    for end in range(1, setup.players):
        for place in range(end, 0, -1):
            if _goes_before(game.table, order[place], order[place - 1]):
                order[place], order[place - 1] = order[place - 1], order[place]


@rule
def make_a_play(setup: Setup, game: Game) -> None:
    """A turn is a draw and a play. Some cards give the turn more plays."""
    table, turn, news = game.table, game.table.turn, game.news
    news.drew, news.refused = EMPTY, NOBODY
    if turn.plays_left == 0 and turn.markers == 0:
        turn.seat = table.order[table.turns % setup.players]
        turn.plays_left, turn.begun, turn.opened_robot = 1, 0, NOBODY
        table.turns += 1
        news.drew = draw(game, turn.seat)
    play = game.plays.each[_choose(setup, game)]
    news.play.card, news.play.detail = play.card, play.detail
    news.play.robot, news.play.slot = play.robot, play.slot
    table.passes = table.passes + 1 if play.card == PASS and not turn.begun else 0
    if play.card != PASS:
        _play_card(setup, game, play)
    _spend_play(turn, play)
    table.stage = _earliest_empty(setup, table)
    if turn.plays_left == 0 and turn.markers == 0:
        _end_turn(setup, game)


@inline
def _choose(setup: Setup, game: Game) -> int:
    table, seat = game.table, game.table.turn.seat
    hand = game.cards.hands[seat]
    list_plays(setup, table, hand, game.plays)
    if setup.seats[seat].scripted:
        return scripted_play(setup.seats[seat], game, seat)
    return choose_play(setup, table, hand, game.plays, game.forecast, game.mind, game.luck)


@inline
def _corrects(setup: Setup, program: Program, play: Play) -> bool:
    """Whether a card goes on or before an instruction. A firewall changes none."""
    if FIREWALL1 <= play.card <= FIREWALL3 or play.card == MARKER or play.card == DUAL_CORE:
        return False
    return play.card == FLUSH or play.slot < length(setup, program)


@inline
def _play_card(setup: Setup, game: Game, play: Play) -> None:
    table, card, seat = game.table, play.card, game.table.turn.seat
    program = table.programs[play.robot]
    if card != MARKER:
        game.tally[PLAYED + card] += 1
    if _corrects(setup, program, play):
        game.tally[CORRECTIONS] += 1
    if card < NOOP:
        give_up(game, seat, card)
        foresee(setup, table, game.forecast)
        program.slots[play.slot].expected = start_of(game.forecast, play.robot, play.slot)
        game.tally[LAID] += 1
    elif NOOP < card < KINDS:
        discard(game, seat, card)
    apply(setup, table.programs, play, seat)
    first, end = robots_changed(setup, play)
    for robot in range(first, end):
        gather_fallen(game.cards, table.programs[robot])
    copy_programs(setup, game.forecast.programs, table.programs, first, end)


@inline
def _spend_play(turn: Turn, play: Play) -> None:
    turn.begun, turn.opened_robot = 1, NOBODY
    if turn.markers:
        turn.markers = turn.markers - 1 if play.card == MARKER else 0
        return
    turn.plays_left = 0 if play.card == PASS else turn.plays_left - 1
    if FIREWALL1 <= play.card <= FIREWALL3:
        turn.markers = play.card - FIREWALL1 + 1
    elif play.card == DUAL_CORE:
        turn.plays_left += 2
    elif INSERT <= play.card < KINDS:
        turn.plays_left += 1
        turn.opened_robot, turn.opened_slot = play.robot, play.slot


@inline
def _earliest_empty(setup: Setup, table: Table) -> int:
    for slot in range(setup.slots):
        for robot in range(setup.robots):
            if table.programs[robot].slots[slot].card == EMPTY:
                return slot
    return setup.slots


@inline
def _end_turn(setup: Setup, game: Game) -> None:
    table = game.table
    if table.stage < setup.slots and table.passes < setup.players:
        if table.turns < TURNS_FOR_A_SLOT * setup.robots * setup.slots:
            return
        game.tally[STALLS] += 1
    table.phase = RUNNING
    for robot in range(setup.robots):
        for slot in range(setup.slots):
            if table.programs[robot].slots[slot].card == EMPTY:
                write(table.programs[robot].slots[slot], NOOP, NOBODY)
