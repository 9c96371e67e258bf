"""How the board and its pieces are drawn."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tuner.core.views import Board, Feature, Frame, Square
from tuner.games.robotron.ground import Ground
from tuner.games.robotron.settings import Rules
from tuner.games.robotron.state import ABSENT, NOWHERE, RANKS, WHITE, number_of, square_of

_COUNTERS = {"bonuses": "Bonuses held"}


def bare_board(ground: Ground) -> Board:
    return Board(ground.width, ground.height, sorted(ground.blocked), counters=_COUNTERS)


def board(rules: Rules, ground: Ground) -> Board:
    features = [
        *(_headquarters(at, seat) for seat, at in enumerate(ground.homes)),
        *(_headquarters(at, WHITE) for at in ground.whites),
        *(_bonus(bonus.at, bonus.kind) for bonus in rules.board.bonuses),
    ]
    return replace(bare_board(ground), features=features)


def _headquarters(at: Square, owner: int) -> Feature:
    if owner == WHITE:
        return Feature("white headquarters", at, "flag", "grey")
    return Feature("headquarters", at, "flag", owner + 1, text=str(owner + 1))


def _bonus(at: Square, kind: str) -> Feature:
    if kind == "roll":
        return Feature("+1 to rolls", at, "star", "red")
    return Feature("+1 to speed", at, "diamond", "purple")


def frame(
    state: Any, rules: Rules, ground: Ground, names: Sequence[str], events: list[str]
) -> Frame:
    pieces = _pieces(state, names)
    status = [_standing(name, pieces[name]) for name in names]
    marks = _marks(state, rules, ground)
    return Frame(int(state.turn), events, pieces, names[state.seat], status=status, marks=marks)


def _marks(state: Any, rules: Rules, ground: Ground) -> list[dict[str, Any]]:
    owners = zip(ground.corners, state["headquarters"]["owner"].tolist(), strict=True)
    features = [
        *(_headquarters(at, owner) for at, owner in owners if owner != ABSENT),
        *(_bonus(b.at, b.kind) for b in rules.board.bonuses if state["bonus"][number_of(b.at)]),
    ]
    return [{**vars(feature), "at": list(feature.at)} for feature in features]


def _pieces(state: Any, names: Sequence[str]) -> dict[str, dict[str, Any]]:
    """Return a piece off the board for each player, which holds their stock, and then the
    robots."""
    found: dict[str, dict[str, Any]] = {}
    for name, army in zip(names, state["armies"], strict=False):
        small, big = army["chips"].tolist()
        counters = {"headquarters": int(army["headquarters"]), "small_chips": small}
        found[name] = {"at": None, "facing": None, **counters, "big_chips": big}
    fields = state["robots"].dtype.names
    for seat, name in enumerate(names):
        for values in state["robots"][seat * RANKS :][: state["armies"]["ranks"][seat]].tolist():
            robot = dict(zip(fields, values, strict=True))
            if robot["at"] != NOWHERE:
                label = f"{name} #{robot['number']}"
                while label in names:
                    label += "'"
                found[label] = _robot(robot)
    return found


def _standing(name: str, player: dict[str, Any]) -> str:
    if not player["headquarters"]:
        return f"{name}: out"
    chips = f"{player['small_chips']} small and {player['big_chips']} big chips"
    return f"{name}: {player['headquarters']} headquarters, {chips}"


def _robot(robot: dict[str, int]) -> dict[str, Any]:
    """Describe a robot. What is false or zero is left out, as a game has thousands of these."""
    seat, big, frozen = robot["seat"] + 1, bool(robot["kind"]), bool(robot["partner"])
    extras = {
        "big": big,
        "frozen": frozen,
        "bonuses": robot["roll_bonus"] + robot["move_bonus"],
        "move_bonus": robot["move_bonus"],
    }
    return {
        "at": list(square_of(robot["at"])),
        "facing": None,
        "colour": seat,
        "symbol": f"{seat}{'B' * big}{'z' * frozen}",
        **{key: value for key, value in extras.items() if value},
    }
