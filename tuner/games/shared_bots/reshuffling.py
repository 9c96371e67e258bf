"""Dealing afresh all that one seat cannot see."""

from random import Random
from typing import Any

import numpy as np

from tuner.games.shared_bots.cards import EMPTY, KINDS
from tuner.games.shared_bots.state import DISCARDING


def deal_afresh(state: Any, seat: int, players: int, rng: Random) -> None:
    """Deal afresh the deck, the other hands, and whatever those have just laid face down."""
    cards, table = state.cards, state.table
    hands, others = cards.hands[:players], [other for other in range(players) if other != seat]
    # Face-down cards lie on top of the pile, seat after seat.
    top = cards.discard_count - hands["face_down"].sum()
    laid = np.split(cards.discards[top : cards.discard_count], hands["face_down"].cumsum()[:-1])
    face_down = [each.tolist() for each in laid]
    unseen = cards.deck[: cards.deck_count].tolist()
    for other in others:
        unseen += face_down[other] + np.repeat(range(KINDS), hands[other].cards).tolist()
    rng.shuffle(unseen)
    for other in others:
        hand, dealt = hands[other], [unseen.pop() for _ in range(table.held[other])]
        if table.phase == DISCARDING and other < table.turn.seat:
            hand.face_down = rng.randint(0, len(dealt))
        face_down[other], kept = dealt[: hand.face_down], dealt[hand.face_down :]
        kinds = sorted(set(kept))
        hand.cards[:] = [kept.count(card) for card in range(KINDS)]
        hand.kinds[: len(kinds)], hand.kind_count = kinds, len(kinds)
        if other == table.turn.seat and table.turn.drew != EMPTY and kept:
            table.turn.drew = kept[0]
    cards.deck[: len(unseen)] = unseen
    pile = [card for each in face_down for card in each]
    cards.discards[top : top + len(pile)], cards.discard_count = pile, top + len(pile)
    state.plays.count = 0
