"""Short ways to write RoboRally positions."""

import tuner


def robot(column, row, facing="north", *turns, **more):
    """A scripted robot. Each turn is a string of cards."""
    return {"start": {"at": [column, row], "facing": facing}, "script": list(turns), **more}


def bot(column, row, facing="north", skill="expert", **more):
    return {"start": {"at": [column, row], "facing": facing}, "skill": skill, **more}


def pose(column, row, facing="north", **more):
    return {"at": [column, row], "facing": facing, **more}


def wall(column, row, side):
    return {"at": [column, row], "side": side}


FAR = [[8, 8], [1, 2], [8, 7], [2, 1], [7, 8], [1, 3]]
"""Flags that take many turns."""
FENCE = [
    wall(*at, side)
    for n in range(1, 9)
    for at, side in (((n, 1), "north"), ((8, n), "east"), ((n, 8), "south"), ((1, n), "west"))
]
"""Walls along every edge."""


def position(edition, rows, *players, turns=1, rules=None, **board):
    """Rows are separated by `/`, and are padded to 8 by 8.

    The flag is at [8, 8]. In 2016 the antenna is at [1, 8], and a lone robot gets an idle rival
    at [2, 8].
    """
    grid = [(row.split() + ["."] * 8)[:8] for row in (rows.split("/") + [""] * 8)[:8]]
    board = {"map": grid, "flags": [[8, 8]], **board}
    if edition == "2016":
        board.setdefault("antenna", pose(1, 8, "east"))
        players = [*players, robot(2, 8, "south")] if len(players) == 1 else players
    return {
        "game": f"roborally-{edition}",
        "style": "standard",
        "players": [{"name": n, **seat} for n, seat in zip("ABCDEFGH", players, strict=False)],
        "rules": {"board": board, "max_turns": turns, **(rules or {})},
    }


def match_of(scenario, **changes):
    return tuner.load(scenario, set=changes).base.match


class Race:
    """One game of a position, which must break no invariant."""

    def __init__(self, *args, game=1, **keys):
        match = match_of(position(*args, **keys))
        self._hear(match, match.retell(1, game))

    @classmethod
    def told(cls, match, story):
        race = cls.__new__(cls)
        race._hear(match, story)
        return race

    def _hear(self, match, story):
        assert match.faults(story) == []
        self.frames, self.metrics = story.frames, story.metrics
        self.events = [event for frame in self.frames for event in frame.events]

    def after(self, register=None, turn=None):
        """The pieces at the end of a register, of a turn, or of the game."""
        turn = turn or (register and 1)
        wanted = (
            f for f in self.frames if turn in (None, f.turn) and register in (None, f.register)
        )
        return list(wanted)[-1].pieces

    def each(self, key, register=None, turn=None):
        return [piece[key] for piece in self.after(register, turn).values()]

    def pose(self, name="A", register=None, turn=None):
        piece = self.after(register, turn)[name]
        return piece["at"] and (*piece["at"], piece["facing"])

    def said(self, words):
        return [event for event in self.events if words in event]


def mistakes(scenario):
    try:
        tuner.load(scenario)
    except tuner.InputError as error:
        return str(error)
    return ""


def cards(race, title="Your hand", seat=0):
    """Name the cards of a zone in front of a seat. A classic one has its priority, as in a move."""
    found = [card for zone in race.view(seat).hand if zone.title == title for card in zone.cards]
    return [f"{card.name} ({card.facts['']})" if card.facts else card.name for card in found]
