"""Short ways to write Us vs. It scenarios."""

from pathlib import Path

import tuner


def tank(column, row, facing="north", *turns, **more):
    """A scripted tank. Each turn is a string of actions."""
    script = [turn.split() for turn in turns]
    return {"start": {"at": [column, row], "facing": facing}, "script": script, **more}


def scenario(players=4, tanks=None, rules=None, **robot):
    return {
        "game": "us-vs-it",
        "style": "standard",
        "players": players,
        "rules": {"tanks": tanks or {}, "robot": robot, **(rules or {})},
    }


def position(program, *players, turns=1, tanks=None, rules=None, **robot):
    """Hits do 1, and without other tanks one sits out of the way in a corner."""
    seats = [
        {"name": name, **seat}
        for name, seat in zip("ABCDEFGH", players or [tank(1, 8)], strict=False)
    ]
    rules = {"max_turns": turns, **(rules or {})}
    return scenario(seats, {"hit": 1, **(tanks or {})}, rules, program=program, **robot)


class Battle:
    """The replay of a position, read at its end."""

    def __init__(self, *args, **keys):
        data = tuner.replay(position(*args, **keys)).data
        self.frames, self.metrics = data["frames"], data["metrics"]
        self.pieces = self.frames[-1]["pieces"]
        self.robot = self.pieces["robot"]
        self.hp = [piece["hp"] for name, piece in self.pieces.items() if name != "robot"]
        self.mines = [mark["at"] for mark in self.frames[-1]["marks"]]
        self.story = "\n".join(event for frame in self.frames for event in frame["events"])


def figures(result, point=0):
    return result.data["points"][point]["metrics"]


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name
