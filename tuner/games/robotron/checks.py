"""What is wrong or doubtful about settings that are each valid alone."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from tuner.core import contest
from tuner.core.errors import KeyPath, Mistake
from tuner.core.views import Square
from tuner.games.robotron.ground import Ground
from tuner.games.robotron.orders import Order
from tuner.games.robotron.settings import MAX_ORDERS, Rules, Seat

BOARD = ("rules", "board")


def mistakes(rules: Rules, seats: Sequence[Seat], ground: Ground) -> Iterator[Mistake]:
    yield from contest.name_clashes(contest.seat_names(seats))
    yield from _terrain(rules, ground)
    yield from _placements(rules, seats, ground)
    if isinstance(rules.first_player, int) and rules.first_player > len(seats):
        yield Mistake(f"there are only {len(seats)} seats.", ("rules", "first_player"))
    for index, roll in enumerate(rules.fixed_dice):
        if roll > rules.die:
            message = f"a die of {rules.die} faces cannot roll {roll}."
            yield Mistake(message, ("rules", "fixed_dice", index))
    for index, seat in enumerate(seats):
        yield from _army(rules, seat, ("players", index))
        for path, order in _orders(seat, index):
            if problem := _misplaced(order, ground):
                yield Mistake(f"{list(order.at or ())} {problem}.", path)


def _terrain(rules: Rules, ground: Ground) -> Iterator[Mistake]:
    board = rules.board
    for key in ("width", "height"):
        if getattr(board, key) not in (None, size := getattr(ground, key)):
            yield Mistake(f"the `map` makes the board's {key} {size}.", (*BOARD, key))
    for index, square in enumerate(board.blocked):
        if (problem := ground.obstacle(square)) != "is blocked":
            yield Mistake(f"{list(square)} {problem}.", (*BOARD, "blocked", index))
    for square in ground.headquarters:
        if square in ground.blocked and square not in board.blocked:
            yield Mistake(f"{list(square)} holds a headquarters: make it `.`.", (*BOARD, "map"))


def _placements(rules: Rules, seats: Sequence[Seat], ground: Ground) -> Iterator[Mistake]:
    placed: list[tuple[Square, str, KeyPath]] = [
        (bonus.at, "bonus", (*BOARD, "bonuses", index))
        for index, bonus in enumerate(rules.board.bonuses)
    ]
    for index, seat in enumerate(seats):
        for number, robot in enumerate(seat.robots or ()):
            placed.append((robot.at, "robot", ("players", index, "robots", number)))
    taken: dict[Square, str] = {}
    for square, what, path in placed:
        if problem := ground.obstacle(square) or taken.get(square):
            yield Mistake(f"{list(square)} {problem}.", path)
        taken.setdefault(square, f"already holds a {what}")


def _army(rules: Rules, seat: Seat, path: KeyPath) -> Iterator[Mistake]:
    for size, chips in rules.chips:
        count = sum(robot.big == (size == "big") for robot in seat.robots or ())
        if count > chips:
            message = (
                f"this takes {count} of its {size} chips, and `rules.chips.{size}` is {chips}."
            )
            yield Mistake(message, (*path, "robots"))
    if (count := sum(map(len, seat.script or ()))) > MAX_ORDERS:
        yield Mistake(f"expected at most {MAX_ORDERS} orders, got {count:,}.", (*path, "script"))


def _orders(seat: Seat, index: int) -> Iterator[tuple[KeyPath, Order]]:
    for turn, orders in enumerate(seat.script or ()):
        for number, order in enumerate(orders):
            yield ("players", index, "script", turn, number), order


def _misplaced(order: Order, ground: Ground) -> str:
    if order.at is None:
        return ""
    if order.verb in ("move", "merge"):
        return ground.obstacle(order.at)
    return "holds no headquarters" * (order.at not in ground.headquarters)


def warnings(rules: Rules, seats: Sequence[Seat], ground: Ground) -> Iterator[Mistake]:
    for index, seat in enumerate(seats):
        if seat.script is not None and seat.style:
            message = "this seat follows its script, so a style does nothing."
            yield Mistake(message, ("players", index, "style"))
    if not rules.chips.small + rules.chips.big:
        yield Mistake("with no chips, every game is a timeout.", ("rules", "chips"))
    bonuses = [bonus.kind for bonus in rules.board.bonuses]
    best = (rules.die + bonuses.count("roll")) * (rules.big_multiplier if rules.chips.big else 1)
    if best <= rules.hq_multiplier:
        message = f"no robot rolls more than {best}, so every game is a timeout."
        yield Mistake(message, ("rules", "hq_multiplier"))
    if not (rules.small_speed or rules.big_speed or "move" in bonuses):
        yield Mistake("no robot can move, so every game is a timeout.", ("rules", "big_speed"))
    if ground.blocked:
        key = "map" if rules.board.map else "blocked"
        yield from (Mistake(message, (*BOARD, key)) for message in _cut_off(ground, rules.die))


@lru_cache(maxsize=64)
def _cut_off(ground: Ground, die: int) -> list[str]:
    landings = {square: ground.in_line(square, die) for square in ground.headquarters}
    found = []
    for square, own in landings.items():
        approaches = ground.walkable_from(square)
        if not own:
            found.append(f"the headquarters on {list(square)} has no square to launch to.")
        elif not any(approaches & theirs for other, theirs in landings.items() if other != square):
            found.append(f"no robot launched elsewhere can reach {list(square)}.")
    return found
