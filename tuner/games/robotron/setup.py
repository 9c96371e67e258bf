"""Checked settings, turned into the numbers that the compiled rules read."""

from collections.abc import Sequence
from typing import Any

from tuner.core.game import Player
from tuner.core.setting_types import FACINGS
from tuner.engine.records import draft, layout, to_bytes
from tuner.games.robotron.bots import styles
from tuner.games.robotron.ground import Ground
from tuner.games.robotron.orders import VERBS
from tuner.games.robotron.settings import BONUS_KINDS, Rules, Seat
from tuner.games.robotron.state import (
    ABSENT,
    BY_LOT,
    CLOSED,
    HEADQUARTERS,
    NOBODY,
    STRIDE,
    WHITE,
    Command,
    Setup,
    number_of,
)


def pack(rules: Rules, seats: Sequence[Seat], players: Sequence[Player], ground: Ground) -> bytes:
    setup = draft(Setup)
    for key in ("max_turns", "die", "big_wait", "hq_multiplier", "merge", "merge_wait"):
        setup[key] = getattr(rules, key)
    setup["players"] = len(seats)
    first = rules.first_player
    setup["first_player"] = first - 1 if isinstance(first, int) else BY_LOT
    setup["wait_skips_turn"] = rules.big_wait_skips == "turn"
    setup["one_move"] = rules.moves == "one"
    setup["worths"] = 1, styles.big_worth(rules.die, rules.big_multiplier)
    setup["chips"] = rules.chips.small, rules.chips.big
    setup["speeds"] = rules.small_speed, rules.big_speed
    setup["multipliers"] = 1, rules.big_multiplier
    setup["fixed_count"] = _fill(setup["fixed_dice"], rules.fixed_dice)
    _lay_out(setup, rules, ground)
    commands: list[tuple[int, ...]] = []
    for player, seat, who, home in zip(setup["seats"], seats, players, ground.homes, strict=False):
        robots = seat.robots or []
        player["start_count"] = _fill(player["starts"], [number_of(r.at) for r in robots])
        _fill(player["start_sizes"], [robot.big for robot in robots])
        if seat.script is None:
            for key, value in styles.parameters_of(who.style, who.skill, rules).items():
                player["bot"][key] = value
            continue
        player["scripted"], player["first_order"] = 1, len(commands)
        for turn, orders in enumerate(seat.script, 1):
            for order in orders:
                path = sum(FACINGS.index(way) << 2 * step for step, way in enumerate(order.path))
                verb, square = VERBS.index(order.verb), number_of(order.at or home)
                commands.append((turn, verb, square, order.big, path, len(order.path)))
        player["end_order"] = len(commands)
    _fill(setup["commands"], commands)
    # A sweep holds thousands of these, and most of each is room for scripts.
    used = layout(Setup).fields["commands"][1] + len(commands) * layout(Command).itemsize
    return to_bytes(setup)[:used]


def _fill(array: Any, values: Sequence[Any]) -> int:
    if values:
        array[: len(values)] = values
    return len(values)


def _lay_out(setup: Any, rules: Rules, ground: Ground) -> None:
    terrain = setup["terrain"]
    terrain[:] = CLOSED
    terrain.reshape(-1, STRIDE)[1 : ground.height + 1, 1 : ground.width + 1] = NOBODY
    terrain[[number_of(square) for square in ground.blocked]] = CLOSED
    terrain[[number_of(square) for square in ground.headquarters]] = HEADQUARTERS
    owners = dict.fromkeys(ground.whites, WHITE) | {at: n for n, at in enumerate(ground.homes)}
    setup["corners"] = [number_of(corner) for corner in ground.corners]
    setup["owners"] = [owners.get(corner, ABSENT) for corner in ground.corners]
    bonuses = rules.board.bonuses
    setup["bonus_count"] = _fill(setup["bonus_squares"], [number_of(b.at) for b in bonuses])
    _fill(setup["bonus_kinds"], [1 + BONUS_KINDS.index(bonus.kind) for bonus in bonuses])
