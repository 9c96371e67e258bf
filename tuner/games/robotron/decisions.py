"""A decision and its moves, in the words that a person reads."""

from typing import Any

from tuner.core.setting_types import FACINGS
from tuner.games.robotron.ground import COMPASS, Ground
from tuner.games.robotron.settings import Rules
from tuner.games.robotron.state import (
    BETWEEN_GOES,
    END_GO,
    HEADQUARTERS,
    LAND,
    LANDING,
    LAUNCH,
    LOSE_LAUNCH,
    MERGE,
    MOVING,
    NOBODY,
    STOP,
    SUBJECT_SHIFT,
    WAIT,
    WAY_SHIFT,
    number_of,
    square_of,
)

_SIZES = ("small", "big")
_DEEDS = {NOBODY: "to", HEADQUARTERS: "to attack the headquarters on"}
_PLAIN = {END_GO: "end the go", STOP: "stop here", LOSE_LAUNCH: "lose the launch"}


def question(state: Any, name: str, ground: Ground) -> str:
    if state.stage == LANDING:
        launch = state.launch
        flight = f"a {_SIZES[launch.kind]} robot from {list(ground.corners[launch.corner])}"
        return f"{name} has rolled {launch.rolled} to launch {flight}, and picks a direction."
    if state.stage == MOVING:
        at, left = list(square_of(int(state.robots[state.walk.who].at))), state.walk.steps_left
        return f"{name}'s robot on {at} may take {left} more step{'s' * int(left > 1)}."
    return "The game is over." if state.stage == BETWEEN_GOES else f"It is {name}'s go."


def say(state: Any, move: int, rules: Rules, ground: Ground) -> str:
    verb, way, subject = move & 7, move >> WAY_SHIFT & 3, move >> SUBJECT_SHIFT
    if verb in _PLAIN:
        return _PLAIN[verb]
    if verb == LAUNCH:
        return f"launch a {_SIZES[way]} robot from {list(ground.corners[subject])}"
    if verb == WAIT:
        skipped = "turn" if rules.big_wait_skips == "turn" else "launch"
        return f"skip the {skipped}, to save for a big robot on {list(ground.corners[subject])}"
    if verb == LAND:
        return f"launch {FACINGS[way]} {_into(state.occupant, int(state.launch.landings[way]))}"
    return _robots_move(verb, way, int(state["robots"]["at"][subject]), state["occupant"])


def _robots_move(verb: int, way: int, square: int, occupant: Any) -> str:
    column, row = square_of(square)
    beside = (column + COMPASS[way][0], row + COMPASS[way][1])
    if verb == MERGE:
        return f"merge [{column}, {row}] with {list(beside)}"
    return f"move [{column}, {row}] {FACINGS[way]} {_into(occupant, number_of(beside))}"


def _into(occupant: Any, square: int) -> str:
    deed = _DEEDS.get(int(occupant[square]), "to attack the robot on")
    return f"{deed} {list(square_of(square))}"
