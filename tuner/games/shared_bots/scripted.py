"""A seat that follows a script."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.shared_bots.cards import DISCARD, MARKER, NOOP
from tuner.games.shared_bots.deck import discard
from tuner.games.shared_bots.state import DISCARDS, NOBODY, REFUSED, Game, Play, Player


@inline
def _next_line(player: Player, game: Game, seat: int) -> int:
    """What is left over from an earlier round is skipped."""
    for line in range(game.script_lines[seat], player.script_length):
        if wide(player.script_rounds[line]) >= game.table.round_number:
            return line if wide(player.script_rounds[line]) == game.table.round_number else NOBODY
    return NOBODY


@rule
def scripted_discards(player: Player, game: Game, seat: int) -> None:
    line = _next_line(player, game, seat)
    while line != NOBODY and player.script[line].card == DISCARD:
        card = player.script[line].detail
        if game.cards.hands[seat].cards[card]:
            discard(game, seat, card)
            game.tally[DISCARDS] += 1
        else:
            game.tally[REFUSED] += 1
        game.script_lines[seat] = line + 1
        line = _next_line(player, game, seat)


@inline
def _same(one: Play, other: Play) -> bool:
    same_slot = one.robot == other.robot and one.slot == other.slot
    return same_slot and one.card == other.card and one.detail == other.detail


@rule
def scripted_play(player: Player, game: Game, seat: int) -> int:
    """A place in the list of legal plays."""
    plays, marking = game.plays, game.table.turn.markers > 0
    line = _next_line(player, game, seat)
    # The markers of a Firewall that was refused go with it.
    while line != NOBODY and player.script[line].card == MARKER and not marking:
        game.script_lines[seat] = line + 1
        line = _next_line(player, game, seat)
    if line != NOBODY and (player.script[line].card == MARKER) == marking:
        game.script_lines[seat] = line + 1
        for place in range(plays.count):
            if _same(plays.each[place], player.script[line]):
                return place
        game.news.refused = line
        game.tally[REFUSED] += 1
    # It does as little as it can. A NoOp is listed first, and a pass last.
    return 0 if plays.each[0].card == NOOP and not game.table.turn.begun else plays.count - 1
