"""A seat that follows a script."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.shared_bots.bots.mind import Mind
from tuner.games.shared_bots.cards import DISCARD, EMPTY, MARKER, NOOP, PASS
from tuner.games.shared_bots.rules.legal import listed_play
from tuner.games.shared_bots.rules.log import note
from tuner.games.shared_bots.rules.programs import unpack
from tuner.games.shared_bots.state import REFUSAL, Hand, Log, Player, Plays, Tabletop


@inline
def _next_line(player: Player, table: Tabletop, mind: Mind) -> int:
    """Find the script's next move in this round, if any. What an earlier round left is skipped."""
    lines, seat = mind.script_lines, table.turn.seat
    while lines[seat] < player.script_length:
        number = wide(player.script_rounds[lines[seat]])
        if number >= table.round_number:
            return player.script[lines[seat]] if number == table.round_number else EMPTY
        lines[seat] += 1
    return EMPTY


@inline
def _refuse(log: Log, move: int, seat: int) -> None:
    log.refusals += 1
    note(log, wide(REFUSAL), move, seat)


@rule
def scripted_discard(player: Player, table: Tabletop, hand: Hand, mind: Mind, log: Log) -> int:
    while True:
        move = _next_line(player, table, mind)
        kind, _, _, card = unpack(move)
        if kind != DISCARD:
            return PASS
        mind.script_lines[table.turn.seat] += 1
        if hand.cards[card]:
            return move
        _refuse(log, move, table.turn.seat)


@rule
def scripted_play(player: Player, table: Tabletop, plays: Plays, mind: Mind, log: Log) -> int:
    """Find the script's play in the list of legal plays."""
    turn, marking = table.turn, table.turn.markers > 0
    while True:
        move = _next_line(player, table, mind)
        card = unpack(move)[0]
        # The markers of a Firewall that was refused go with it. So do discards that were not made.
        if card != DISCARD and (card != MARKER or marking):
            break
        mind.script_lines[turn.seat] += 1
    if card != EMPTY and (card == MARKER) == marking:
        mind.script_lines[turn.seat] += 1
        for place in range(plays.count):
            if wide(plays.each[place]) == move:
                return place
        _refuse(log, move, turn.seat)
    # It does as little as it can. A NoOp is listed first, and a pass last.
    return 0 if listed_play(plays, wide(0))[0] == NOOP and not turn.begun else plays.count - 1
