"""A tank's decision as clicks on the board: where to end its go, or the robot, to shoot it."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from tuner.core.choices import Choice, Offer, Path, Pose, Waypoint, capital, count
from tuner.core.setting_types import FACINGS
from tuner.core.views import Square
from tuner.games.us_vs_it.settings import Tanks
from tuner.games.us_vs_it.state import STRIDE, Happening, Phase, TankAction

if TYPE_CHECKING:
    from tuner.engine.rehearsal import Rehearsal

_DRIVING = (TankAction.MOVE, TankAction.REVERSE, TankAction.LEFT, TankAction.RIGHT)
_DEEDS = {
    "move": "move forward",
    "left": "turn left",
    "right": "turn right",
    "wait": "wait",
    "shoot": "shoot",
    "reverse": "reverse",
    "later": "let another tank go first",
}


class _Route(NamedTuple):
    """The shortest way to a pose, and how many shots at the robot could follow it."""

    poses: tuple[Pose, ...]
    actions: tuple[int, ...]
    shots: int

    @property
    def pose(self) -> Pose:
        return self.poses[-1]


def choice(state: Any, legal: Mapping[str, int], trial: "Rehearsal", tanks: Tanks) -> Choice:
    if state.phase == Phase.LINING_UP:
        starts = [Offer(capital(words), (words,), (_start(n),)) for words, n in legal.items()]
        return Choice("Click a marked square to put this tank there.", starts)
    left, names = int(state.go.actions_left), tanks.action_names
    routes = list(_routes(trial, [action for action in _DRIVING if action in legal.values()], left))
    robot, here = (int(state.robot.column), int(state.robot.row)), routes[0]

    def whole_go(route: _Route, click: Square | Pose) -> Offer:
        words = [names[action] for action in route.actions] + ["shoot"] * route.shots
        moves = (*words, *["wait"] * (left - len(words)))
        path = Path(int(state.go.seat) + 1, [Waypoint(p.at, p.facing) for p in route.poses])
        return Offer(_label(words), moves, (click,), attack=route.shots > 0, path=path)

    # Where two routes end on one square, the square stands for the shorter.
    squares = {route.pose.at: route for route in reversed(routes[1:])}
    squares.pop(here.pose.at, None)
    best = max(routes, key=lambda route: route.shots)
    offers = [whole_go(best, robot)] if best.shots else []
    offers += (whole_go(route, at) for at, route in squares.items())
    offers += (whole_go(each, each.pose) for each in routes[1:] if each not in squares.values())
    offers += (Offer(_label([words]), (words,)) for words in legal if words != "wait")
    offers.append(Offer("End this go", ("wait",) * left))
    shoot = "Click the robot to shoot it, or" if best.shots else "No shot can hit yet. Click"
    prompt = f"{count(left, 'action')}. {shoot} a square to drive there, or an arrow to turn."
    return Choice(prompt, offers, piece=here.pose.at)


def _start(move: int) -> Square:
    row, column = divmod(move >> 2, STRIDE)
    return column, row


def _label(actions: list[str]) -> str:
    said = []
    for action, run in groupby(actions):
        times = len(list(run))
        deed = _DEEDS.get(action, f"use the {action.replace('_', ' ')}")
        said.append(deed + {1: "", 2: " twice"}.get(times, f" {times} times"))
    return capital(", then ".join(said))


def _routes(trial: "Rehearsal", driving: list[int], left: int) -> Iterator[_Route]:
    """Yield a route to each pose that the tank can reach in this go, the shortest first."""
    state, seat = trial.state, trial.seat
    # Mines and hits depend on dice, which nobody may see yet.
    state["mine_count"], state["robot"]["hp"] = 0, 2**30
    start = _pose(state["tanks"][seat])
    waiting: list[tuple[tuple[Pose, ...], tuple[int, ...], Any]] = [((start,), (), trial.save())]
    found = {start}
    for poses, actions, saved in waiting:
        trial.restore(saved)
        shots = 0
        while shots < left - len(actions) and _hits(trial.step(TankAction.SHOOT)):
            shots += 1
        yield _Route(poses, actions, shots)
        for action in driving if len(actions) < left else ():
            trial.restore(saved)
            if (there := _pose(trial.step(action)[0]["piece"])) not in found:
                found.add(there)
                waiting.append(((*poses, there), (*actions, action), trial.save()))


def _pose(piece: Any) -> Pose:
    return Pose((int(piece["column"]), int(piece["row"])), FACINGS[piece["facing"]])


def _hits(events: Any) -> bool:
    return bool(events["detail"][events["kind"] == Happening.SHOT].any())
