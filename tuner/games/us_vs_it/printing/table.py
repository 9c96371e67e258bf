"""Besides the robot's sheet: the tanks' rules, the board, the tokens and a blank sheet."""

from collections.abc import Iterator, Mapping, Sequence

from tuner.core.choices import count
from tuner.core.errors import listed
from tuner.core.expressions import DICE, Expression
from tuner.core.pages import BoardPage, Page, RulesPage, Token, TokenPage
from tuner.games.us_vs_it.checks import tank_names
from tuner.games.us_vs_it.printing import pieces, sheets
from tuner.games.us_vs_it.program import english
from tuner.games.us_vs_it.settings import Rules, Seat, Tanks

SIDES = {"north": "top", "east": "right", "south": "bottom", "west": "left"}
_USES = {None: "as often as it likes", 1: "once a game"}


def pages(rules: Rules, seats: Sequence[Seat], knobs: Mapping[str, float]) -> list[Page]:
    names = tank_names(seats)
    tokens = [Token("The robot", pieces.ROBOT, "ink", "R")]
    tokens += [Token("Tanks", pieces.TANK, n, str(n)) for n in range(1, len(seats) + 1)]
    tracks = {
        f"{f'{n}. ' * bool(seat.name)}{name}: hit points": seat.hp or rules.tanks.hp
        for n, (name, seat) in enumerate(zip(names, seats, strict=True), 1)
    }
    for weapon, its in rules.tanks.weapons.items():
        tracks |= {f"{name}: {_spaced(weapon)}": its.uses for name in names if its.uses}
    tracks["Turns left"] = rules.max_turns
    sections = {
        "The aim": [
            "You built the robot, and now you command the tanks that must stop it.",
            f"You all win if it is destroyed on row {rules.board.size[1]}, the last before the "
            "goal line. Fight as hard as you can: it is the robot that you tune, between games.",
        ],
        "Setting up": list(_setting_up(rules, seats)),
        **in_play(rules, seats, knobs),
        "The end": [
            "The game ends when the robot is destroyed or crosses the goal line. Losing every "
            "tank does not end it.",
            f"If neither has happened after {count(rules.max_turns, 'turn')}, time has run out.",
            "Did it die too soon? Make it stronger. Did it escape? Give it a flaw. Play again.",
        ],
    }
    return [
        RulesPage("Rules for the tanks", sections),
        BoardPage("The board", pieces.board(rules, seats)),
        TokenPage("Tokens", rules.board.size, tokens + pieces.markers([rules.robot]), tracks),
        sheets.blank(rules),
    ]


def in_play(
    rules: Rules, seats: Sequence[Seat], knobs: Mapping[str, float]
) -> dict[str, list[str]]:
    """Return the rules that hold from the first turn to the last, by heading."""
    return {
        "Each turn": list(_each_turn(rules)),
        "A tank's go": list(_go(rules.tanks)),
        "Shooting": list(_shooting(rules.tanks, seats, knobs)),
        "Damage": list(_damage(rules.tanks, seats)),
    }


def _setting_up(rules: Rules, seats: Sequence[Seat]) -> Iterator[str]:
    yield "Put the robot on its square, facing the goal line. One player runs it from its sheet."
    for name, seat in zip(tank_names(seats), seats, strict=True):
        if seat.start:
            (column, row), side = seat.start.at, SIDES[seat.start.facing]
            yield f"{name} starts on column {column}, row {row}, facing the {side} edge."
    if choosers := sum(seat.start is None for seat in seats):
        edges = listed(dict.fromkeys(SIDES[edge] for edge in rules.tanks.edges))
        who = count(choosers, "other tank" if choosers < len(seats) else "tank")
        yield f"Put {who} on any free squares along the {edges} edge, facing into the board."


def _each_turn(rules: Rules) -> Iterator[str]:
    if rules.first == "robot":
        yield "The robot goes first, and runs its program once. Then the tanks go."
    else:
        yield "The tanks go first. Then the robot runs its program once."
    order = "in any order that you choose" if rules.tanks.order == "any" else "by their numbers"
    yield f"The tanks go one at a time, {order}. Each takes all its actions together."


def _go(tanks: Tanks) -> Iterator[str]:
    again = "It may repeat an action." if tanks.repeat else "It may not take the same one twice."
    yield f"A tank takes up to {count(tanks.actions, 'action')}." + f" {again}" * (
        tanks.actions > 1
    )
    yield (
        "Move: one square forward. It cannot leave the board, or enter a blocked square, the "
        "robot's or another tank's. It can drive onto a mine."
    )
    if tanks.reverse:
        yield "Reverse: one square backward, without turning. Otherwise it is like a move."
    yield "Turn left, or turn right: a quarter turn."
    yield "Shoot: straight ahead."
    for name, weapon in tanks.weapons.items():
        way = (
            "straight ahead, as for a shot"
            if weapon.straight
            else "in any direction, over anything"
        )
        uses = _USES.get(weapon.uses) or f"{weapon.uses} times a game"
        yield (
            f"{_spaced(name).capitalize()}: the robot loses {count(weapon.damage, 'hit point')} if "
            f"it is {_reach(weapon.range)}, {way}. Each tank may do this {uses}."
        )
    if any(weapon.range and not weapon.straight for weapon in tanks.weapons.values()):
        yield "A diagonal step counts as one square of distance."


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _reach(squares: int | None) -> str:
    return "at any distance" if squares is None else f"within {count(squares, 'square')}"


def _shooting(tanks: Tanks, seats: Sequence[Seat], knobs: Mapping[str, float]) -> Iterator[str]:
    reach = _reach(tanks.range)
    yield (
        f"A shot hits if the robot is straight ahead, {reach}. It flies over tanks and mines, but "
        "a blocked square stops it."
    )
    yield f"Hit points that a hit takes from the robot: {_amount(tanks.hit.given(knobs))}."
    for name, seat in zip(tank_names(seats), seats, strict=True):
        if seat.hit:
            yield f"For {name}, instead: {_amount(seat.hit.given(knobs))}."


def _amount(tree: Expression) -> str:
    if tree.name == "d2":
        return "1 or 2. Toss a coin, and heads is 2"
    said = english.value(tree)
    dice = [match for name in tree.names() if (match := DICE.fullmatch(name))]
    key = [
        f"{m[0]} is {m[1] or 1} {'die' if m[1] in ('', '1') else 'dice'} of {m[2]} sides"
        for m in dice
    ]
    said += f" ({listed(key, 'and')})" if key else ""
    return said + ". Round down, and below 1 is a miss" * bool(tree.parts)


def _damage(tanks: Tanks, seats: Sequence[Seat]) -> Iterator[str]:
    own = [f"{name} has {s.hp:,}" for name, s in zip(tank_names(seats), seats, strict=True) if s.hp]
    but = f", but {listed(own, 'and')}" if own else ""
    yield f"A tank has {count(tanks.hp, 'hit point')}{but}. At 0, take it off the board."
    if tanks.damaged_moves == 0:
        yield "A tank that has lost a hit point is damaged, and can no longer move. It can turn."
    else:
        yield (
            "A tank that has lost a hit point is damaged, and moves at most "
            f"{count(tanks.damaged_moves, 'square')} a turn."
        )
    if tanks.stun:
        yield "A tank that is hurt is stunned, and misses its next go."
