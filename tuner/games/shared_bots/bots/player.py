"""Bots and scripts, as the referee calls them."""

from tuner.engine.kernel import inline, wide
from tuner.engine.streams import below
from tuner.games.shared_bots.bots.choosing import choose_play
from tuner.games.shared_bots.bots.discarding import choose_discard
from tuner.games.shared_bots.bots.mind import Mind
from tuner.games.shared_bots.bots.script_player import scripted_discard, scripted_play
from tuner.games.shared_bots.rules.legal import legal_plays
from tuner.games.shared_bots.rules.luck import slips
from tuner.games.shared_bots.state import BOT_LUCK, DISCARDING, NOBODY, Setup, State


@inline
def sit_down(setup: Setup, state: State, mind: Mind) -> None:
    mind.zones_surveyed, mind.items_surveyed, mind.discards_planned = 0, 0, NOBODY
    for seat in range(setup.players):
        mind.script_lines[seat] = 0


@inline
def forget(mind: Mind, seat: int) -> None:
    mind.discards_planned = NOBODY


@inline
def choose(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    table, hand, player = state.table, state.cards.hands[seat], setup.seats[seat]
    if table.phase == DISCARDING:
        if player.scripted:
            return scripted_discard(player, table, hand, mind, state.log)
        return choose_discard(setup, table, hand, mind, state.luck)
    plays = legal_plays(setup, state)
    if player.scripted:
        place = scripted_play(player, table, plays, mind, state.log)
    elif slips(player.skill, state.luck, seat):
        place = below(state.luck, BOT_LUCK + seat, plays.count)
    else:
        place = choose_play(setup, table, hand, plays, mind, state.luck)
    return wide(plays.each[place])
