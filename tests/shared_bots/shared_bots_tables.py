"""Small scripted games of Shared Bots, in which nothing is left to luck."""

from collections import Counter
from itertools import pairwise

import tuner
from tuner.games.shared_bots import cards, state
from tuner.games.shared_bots.settings import Deck

NO_DECK = dict.fromkeys(Deck.model_fields, 0)
ZONES = [[[1, 1]], [[8, 1]], [[8, 8]]]


def match_of(**scenario):
    return tuner.load({"game": "shared-bots", **scenario}).base.match


def table(players, at=([4, 4],), items=([1, 8],), blocked=(), **rules):
    """An 8 by 8 board with a zone in each of three corners, and no deck."""
    board = {"width": 8, "height": 8, "blocked": list(blocked), "items": list(items)}
    fixed = {"board": board, "zones": ZONES, "robots": list(at), "deck": NO_DECK, "rounds": 1}
    return match_of(players=players, rules={**fixed, "starting_hand": 0, **rules})


def scripted(*scripts, **rules):
    """A round in which the seats go in order. Each holds its script's cards, and some spares."""
    seats, size = [], 0
    for script in scripts:
        plays = [play.strip() for play in script.split(",") if play.strip()]
        hand = [word for play in plays if (word := play.split()[0]) not in ("noop", "pass")]
        size = max(size + 1, len(hand))
        seats.append({"script": [plays], "hand": hand + ["up4"] * (size - len(hand))})
    return Seen(table(seats, **rules))


def alone(script, **rules):
    """Seat 2 always passes."""
    return scripted(script, "", passing=True, **rules)


class Seen:
    """A game that has been played, and found to keep the invariants."""

    def __init__(self, match, game=1):
        story = match.retell(1, game)
        assert match.faults(story) == []
        self.moments, self.metrics, self.end = story.moments, story.metrics, story.moments[-1]
        self.text = " ".join(event for frame in story.frames for event in frame.events)
        self.at = self.end.robots[0]
        self.ready = next(each for each in self.moments if each.phase == state.RUNNING)

    def discarded(self):
        """Up to when the robots first ran. With no deck, they are soon reshuffled and drawn."""
        steps = pairwise(self.moments[: self.moments.index(self.ready) + 1])
        return named(sum((now.discards - before.discards for before, now in steps), Counter()))

    def program(self, robot=0):
        """As it stood when the robots first ran."""
        return " ".join(
            f"{cards.DIRECTIONS[slot.action]}{slot.squares}"
            if slot.action < cards.PICKUP
            else cards.NAMES[slot.action]
            for slot in self.ready.programs[robot]
        )


def named(counter):
    return sorted(cards.NAMES[card] for card in counter.elements())


def carrying(at, load=1):
    return [{"at": at, "carrying": load}]
