"""The board as it is marked for play, and the tokens to cut out."""

from collections.abc import Sequence
from dataclasses import replace

from tuner.core.pages import Token
from tuner.core.views import Board, Feature
from tuner.games.us_vs_it import view
from tuner.games.us_vs_it.checks import robot_start, tank_names
from tuner.games.us_vs_it.ground import survey
from tuner.games.us_vs_it.printing.notes import actions_of
from tuner.games.us_vs_it.settings import Robot, Rules, Seat

ROBOT = (
    "M0-48 15-30H-15Z M-27-26H27V38H-27Z M-44-16H-31V24H-44Z M31-16H44V24H31Z"
    "M-18-18H-6V-8H-18Z M6-18H18V-8H6Z"
)
TANK = "M-4-46H4V-14H19V36H-19V-14H-4Z M-38-24H-22V44H-38Z M22-24H38V44H22Z"
MINE = (
    "M0-44 9-22 31-31 22-9 44 0 22 9 31 31 9 22 0 44-9 22-31 31-22 9-44 0-22-9-31-31-9-22Z"
    "M0-14 11 8H-11Z"
)
SHIELD = "M0-40 32-28V2Q32 28 0 42Q-32 28-32 2V-28Z"
TARGET = (
    "M-42 0A42 42 0 1 0 42 0 42 42 0 1 0-42 0Z M-30 0A30 30 0 1 0 30 0 30 30 0 1 0-30 0Z"
    "M0-12 12 0 0 12-12 0Z"
)
MINES, SHIELDS = 16, 8


def board(rules: Rules, seats: Sequence[Seat]) -> Board:
    ground, start = survey(*rules.board.size, rules.board.walls), robot_start(rules)
    free = not seats or any(seat.start is None for seat in seats)
    edge = ground.edge(rules.tanks.edges) if free else {}
    features = [Feature("Tanks may start here", at, "tile") for at in edge if at != start]
    features.append(Feature("The robot starts here", start, "arrow", facing="south", text="R"))
    features += [
        Feature(f"{name} starts here", seat.start.at, "arrow", n, seat.start.facing, str(n))
        for n, (name, seat) in enumerate(zip(tank_names(seats), seats, strict=True), 1)
        if seat.start
    ]
    return replace(view.board(rules, ground), features=features)


def markers(robots: Sequence[Robot]) -> list[Token]:
    """List the markers. There are always mines, since a blank sheet offers them."""
    used = {action for robot in robots for action in actions_of(robot)}
    return [
        *[Token("Mines", MINE, "red")] * MINES,
        *[Token("Shields", SHIELD, "grey")] * SHIELDS * ("shield" in used),
        *(Token("Targets", TARGET, "purple") for robot in robots if "lock" in actions_of(robot)),
    ]
