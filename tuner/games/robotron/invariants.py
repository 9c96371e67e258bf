"""What must hold in every game, checked against its story without the compiled rules."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from tuner.core.game import Story
from tuner.core.views import Frame
from tuner.games.robotron.ground import Ground
from tuner.games.robotron.settings import Rules


def faults(story: Story, rules: Rules, names: Sequence[str], ground: Ground) -> Iterator[str]:
    for before, frame in pairwise([story.frames[0], *story.frames]):
        found = [*_position(frame, rules, names, ground), *_go(before, frame, rules, names)]
        yield from (f"turn {frame.turn}: {fault}" for fault in found)
    last = story.frames[-1]
    standing = [name for name in names if last.pieces[name]["headquarters"]]
    seen = {
        **{f"win_{seat}": standing == [name] for seat, name in enumerate(names, 1)},
        "turns": last.turn if len(standing) == 1 else rules.max_turns,
        "bonuses_taken": len(rules.board.bonuses) + len(ground.headquarters) - len(last.marks),
    }
    for metric, value in seen.items():
        if story.metrics[metric] != value:
            yield f"{metric} is {story.metrics[metric]}, but the last frame shows {value}"


def _robots(frame: Frame) -> dict[str, dict[str, Any]]:
    return {name: piece for name, piece in frame.pieces.items() if piece["at"]}


def _position(frame: Frame, rules: Rules, names: Sequence[str], ground: Ground) -> Iterator[str]:
    robots = _robots(frame).values()
    squares = [tuple(robot["at"]) for robot in robots]
    if len(set(squares)) < len(squares):
        yield "two robots share a square"
    if any(map(ground.obstacle, squares)):
        yield "a robot is on a closed square"
    for seat, name in enumerate(names, 1):
        hand, own = frame.pieces[name], [robot for robot in robots if robot["colour"] == seat]
        big, frozen = (sum(key in robot for robot in own) for key in ("big", "frozen"))
        # A frozen pair has a big chip set aside.
        chips = (hand["small_chips"] + len(own) - big, hand["big_chips"] + big + frozen / 2)
        overdrawn = min(hand["small_chips"], hand["big_chips"]) < 0
        if overdrawn or chips != (rules.chips.small, rules.chips.big):
            yield f"{name}'s chips are not conserved"
        if hand["headquarters"] != sum(mark["colour"] == seat for mark in frame.marks):
            yield f"{name}'s headquarters are miscounted"
        if own and not hand["headquarters"]:
            yield f"{name} is out, but has robots"


def _go(before: Frame, frame: Frame, rules: Rules, names: Sequence[str]) -> Iterator[str]:
    old, moved, launched = _robots(before), 0, 0
    for name, robot in _robots(frame).items():
        its_go = names[robot["colour"] - 1] == frame.phase
        if name not in old:
            launched += 1
            if not its_go:
                yield f"{name} is launched out of turn"
            continue
        steps = sum(abs(now - then) for now, then in zip(robot["at"], old[name]["at"], strict=True))
        speed = rules.big_speed if "big" in robot else rules.small_speed
        moved += steps > 0
        if steps > (speed + robot.get("move_bonus", 0)) * (its_go and "frozen" not in robot):
            yield f"{name} moves too far"
    if moved > 1 and rules.moves == "one":
        yield "more than one robot moves"
    if launched and launched > before.pieces[frame.phase]["headquarters"]:
        yield "there are more launches than headquarters"
