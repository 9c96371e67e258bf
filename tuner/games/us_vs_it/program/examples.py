"""Wordings to offer in place of one that is not understood."""

from collections.abc import Iterable
from difflib import SequenceMatcher

DEEDS = (
    *("move forward", "fire the laser", "swing the fist", "drop a mine", "repair itself"),
    *("raise a shield", "wait", "turn left", "turn right", "turn clockwise", "turn around"),
    *("turn toward the goal line", "turn toward its own edge", "turn toward the nearest tank"),
    *("turn toward the tank that hit it", "turn away from the nearest tank", "face its target"),
    *("face the goal line", "lock on to the nearest tank", "fire the laser at the nearest tank"),
)
STEPS = (
    *("fire the laser if a tank is in front of it", "move every turn", "move on a roll of 5 or 6"),
    "if it got hit, turn toward that tank, otherwise turn toward the goal line",
)
TESTS = (
    *("a tank is in front of it", "a tank is next to it", "a tank is behind it"),
    *("a tank is beside it", "a tank is to its left", "a tank is within 2 squares"),
    *("a tank is in range", "a tank is damaged", "no tank is in front of it"),
    *("2 or more tanks are next to it", "only 1 tank is left", "it would hurt a tank"),
    *("the nearest tank is more than 3 squares away", "it got hit last turn"),
    *("it took no damage last turn", "it took 2 or more damage", "it is damaged"),
    *("its health is less than half", "it has 3 hit points or fewer", "it is facing a tank"),
    *("it is facing the goal line", "its way is blocked", "it has a target", "it is on row 4"),
    *("it is turn 3", "it is an even turn", "there are fewer than 2 mines", "it rolls a 5 or 6"),
    "a coin comes up heads",
)
MINE_TESTS = (
    *("a tank enters its square", "a tank is next to it", "a tank is within 2 squares"),
    *("after 2 turns", "the robot steps on it", "the robot got hit", "on a roll of 6"),
    *("the robot is more than 2 squares away", "the robot has 3 hit points or fewer"),
)
AMOUNTS = ("4", "a roll of d6", "5 if its health is less than half, otherwise 3")


def nearest(text: str, offered: Iterable[str]) -> list[str]:
    """Find the three most alike wordings, by their letters and the longer words that they share."""
    words = {word for word in text.split() if len(word) > 3}

    def similarity(wording: str) -> float:
        shared = len(words & set(wording.split())) / max(len(words), 1)
        return SequenceMatcher(None, text, wording).ratio() + shared

    return sorted(offered, key=similarity, reverse=True)[:3]
