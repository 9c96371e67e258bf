"""Short ways to write Robotron scenarios."""

import tuner

MERGE = "merge 5 5 east"
PAIR = [(5, 5), (6, 5)]


def seat(*turns, small=(), big=(), **more):
    """A scripted seat. Each turn is a string of orders, with commas between them."""
    return {"script": list(turns), "robots": robots(small, big), **more}


def bot(small=(), big=(), **more):
    return {"skill": "expert", "robots": robots(small, big), **more}


def robots(small, big):
    return [*map(list, small), *({"at": list(at), "big": True} for at in big)]


def position(*seats, dice=(), turns=None, **rules):
    """It lasts as long as the longest script. A lone seat gets an idle rival."""
    seats = [*seats, seat()] if len(seats) == 1 else seats
    turns = turns or max(1, *(len(each.get("script", ())) for each in seats))
    return {
        "game": "robotron",
        "players": [{"name": name, **each} for name, each in zip("ABCD", seats, strict=False)],
        "rules": {"fixed_dice": list(dice), "max_turns": turns, **rules},
    }


def match_of(scenario=None, **keys):
    return tuner.load({"game": "robotron", **(scenario or {}), **keys}).base.match


def play(games, scenario=None, **keys):
    return match_of(scenario, **keys).play(1, range(1, games + 1)).columns


class War:
    """The replay of a position, read at its end. It must break no invariant."""

    def __init__(self, *seats, game=1, **keys):
        match = match_of(position(*seats, **keys))
        told = match.retell(1, game)
        assert match.faults(told) == []
        self.frames, self.metrics, last = told.frames, told.metrics, told.frames[-1]
        self.robots = {tuple(p["at"]): p["symbol"] for p in last.pieces.values() if p["at"]}
        self.owners = {tuple(m["at"]): m["colour"] for m in last.marks if m["shape"] == "flag"}
        self.bonuses = [tuple(m["at"]) for m in last.marks if m["shape"] != "flag"]
        self.story = "\n".join(event for frame in self.frames for event in frame.events)
        self.refused = self.story.count("The rules do not let")

    def chips(self, name="A"):
        hand = self.frames[-1].pieces[name]
        return hand["small_chips"], hand["big_chips"]
