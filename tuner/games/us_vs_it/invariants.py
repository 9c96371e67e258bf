"""What must hold in every game, checked against its story without the compiled rules."""

from collections.abc import Iterator
from itertools import pairwise

from tuner.core.game import Story
from tuner.games.us_vs_it.ground import Ground


def faults(story: Story, ground: Ground, max_turns: int) -> Iterator[str]:
    start = story.frames[0].pieces
    for before, frame in pairwise([story.frames[0], *story.frames]):
        squares = [tuple(piece["at"]) for piece in frame.pieces.values() if piece["at"]]
        mines = [tuple(mark["at"]) for mark in frame.marks]
        if len(set(squares)) < len(squares) or len(set(mines)) < len(mines):
            yield f"turn {frame.turn}: two pieces, or two mines, share a square"
        if any(square in ground.walls or not ground.holds(square) for square in squares):
            yield f"turn {frame.turn}: a piece is on a closed square"
        for name, piece in frame.pieces.items():
            was = before.pieces[name]
            if not 0 <= piece["hp"] <= (start if name == "robot" else before.pieces)[name]["hp"]:
                yield f"turn {frame.turn}: {name} has {piece['hp']} hit points"
            if name != "robot" and (piece["at"] is None) != (piece["hp"] == 0):
                yield f"turn {frame.turn}: {name} is dead on the board, or alive off it"
            steps = zip(piece["at"] or (), was["at"] or (), strict=False)
            if sum(abs(now - then) for now, then in steps) > 1:
                yield f"turn {frame.turn}: {name} jumps"
    yield from _ending(story, ground, max_turns)


def _ending(story: Story, ground: Ground, max_turns: int) -> Iterator[str]:
    metrics, pieces = story.metrics, dict(story.frames[-1].pieces)
    robot = pieces.pop("robot")
    row = robot["at"][1] if robot["at"] else ground.height + 1
    seen = {
        "final_row": row,
        "robot_hp": robot["hp"],
        "tanks_survived": sum(tank["hp"] > 0 for tank in pieces.values()),
        "last_row": robot["hp"] == 0 and row == ground.height,
        "escaped": row > ground.height,
        "turns": max_turns if metrics["timeout"] else story.frames[-1].turn,
    }
    for name, value in seen.items():
        if metrics[name] != value:
            yield f"{name} is {metrics[name]}, but the last frame shows {value}"
    if not metrics["hollywood"] <= metrics["brink"] <= metrics["last_row"]:
        yield "a Hollywood ending must be on the brink, and the brink on the last row"
    if metrics["tanks_survived"] > metrics["tanks_alive"]:
        yield "the explosion brought a tank back"
