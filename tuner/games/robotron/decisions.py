"""A decision and its moves, as a person reads them and clicks them."""

from collections.abc import Mapping
from typing import Any

from tuner.core.choices import Choice, Offer, capital, count
from tuner.core.setting_types import FACINGS
from tuner.games.robotron.ground import COMPASS, Ground
from tuner.games.robotron.settings import Rules
from tuner.games.robotron.state import (
    END_GO,
    HEADQUARTERS,
    LAND,
    LANDING,
    LAUNCH,
    LOSE_LAUNCH,
    MERGE,
    MOVE,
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


def choice(state: Any, legal: Mapping[str, int], ground: Ground) -> Choice:
    offers = [_offer(state, words, move, ground) for words, move in legal.items()]
    if state.stage == LANDING:
        prompt = f"You rolled {state.launch.rolled}. Click the square to land on."
        return Choice(prompt, offers, piece=ground.corners[state.launch.corner])
    if state.stage == MOVING:
        steps = count(int(state.walk.steps_left), "more step")
        at = square_of(int(state.robots[state.walk.who].at))
        return Choice(f"This robot may take {steps}. Click a square, or stop.", offers, piece=at)
    verbs = {move & 7 for move in legal.values()}
    deeds = ["click a robot to move it"] if verbs & {MOVE, MERGE} else []
    deeds += ["click your headquarters to launch a robot"] if LAUNCH in verbs else []
    prompt = capital(", or ".join(deeds) or "nothing is left to do but end your go")
    then = "Click where it should go. An enemy there is attacked, and a friend is merged with."
    return Choice(f"{prompt}.", offers, then=then)


def _offer(state: Any, words: str, move: int, ground: Ground) -> Offer:
    verb, way, subject = move & 7, move >> WAY_SHIFT & 3, move >> SUBJECT_SHIFT
    label, moves = capital(words), (words,)
    if verb in _PLAIN:
        return Offer(label, moves)
    if verb in (LAUNCH, WAIT):
        if state.armies[state.seat].headquarters > 1:
            return Offer(label, moves, (ground.corners[subject],))
        label = label.rpartition(" from " if verb == LAUNCH else " on ")[0]
        label = label.replace(", to save for a big robot", ", for a big one")
        return Offer(label, moves, (ground.corners[subject],) if verb == LAUNCH else (), True)
    if verb == LAND:
        clicks = [square_of(int(state.launch.landings[way]))]
    else:
        column, row = square_of(int(state["robots"]["at"][subject]))
        beside = column + COMPASS[way][0], row + COMPASS[way][1]
        clicks = [beside] if state.stage == MOVING else [(column, row), beside]
    attack = verb != MERGE and state["occupant"][number_of(clicks[-1])] != NOBODY
    return Offer(label, moves, tuple(clicks), attack=bool(attack))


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
