"""What is wrong with a board, or with the seats' places on it, before any game runs."""

from collections.abc import Iterator, Sequence

from tuner.core.errors import KeyPath, Mistake
from tuner.core.setting_types import FACINGS
from tuner.core.views import Square
from tuner.games.roborally.boards.settings import ARROWS, BELTS, PIT, Board, Pose
from tuner.games.roborally.boards.squares import Geometry, beside, opposite

BOARD = ("rules", "board")


def starts(board: Board, own: Sequence[Pose | None]) -> list[Pose]:
    """Return each seat's start: its own, or else the board's next that no seat has claimed."""
    claimed = {pose.at for pose in own if pose}
    free = (pose for pose in board.starts if pose.at not in claimed)
    return [pose for pose in (each or next(free, None) for each in own) if pose]


def mistakes(board: Board, own: Sequence[Pose | None], antenna: bool) -> list[Mistake]:
    """Check a board, with each seat's `own` start. `antenna` says whether the edition has one."""
    ground = Geometry(board, antenna)
    misplaced = [*_off_the_board(board), *_nowhere_to_stand(board, own, ground), *_twice(board)]
    if antenna:
        misplaced += _only_in_2016(board)
    return misplaced or list(_race(board, own, ground))


def footing(board: Board, square: Square, antenna: bool, path: KeyPath) -> Iterator[Mistake]:
    """Check any other square on which a robot must be able to stand."""
    return _footing(board, Geometry(board, antenna), square, path)


def _footing(board: Board, ground: Geometry, square: Square, path: KeyPath) -> Iterator[Mistake]:
    if not board.holds(square):
        yield _outside(board, square, path)
    elif not ground.safe(square):
        is_antenna = board.antenna and board.antenna.at == square
        what = "a pit" if board.token(square) == PIT else "the antenna" if is_antenna else "solid"
        yield Mistake(f"{list(square)} is {what}, so no robot can stand there.", path)


def _outside(board: Board, square: Square, path: KeyPath) -> Mistake:
    size = f"{board.width} columns and {board.height} rows"
    return Mistake(f"{list(square)} is off the board, which has {size}.", path)


def _off_the_board(board: Board) -> Iterator[Mistake]:
    for key in ("walls", "lasers", "pushers", "crushers"):
        for index, each in enumerate(getattr(board, key)):
            if not board.holds(each.at):
                yield _outside(board, each.at, (*BOARD, key, index))
    for index, plate in enumerate(board.plates):
        for corner in (corner for corner in (plate.first, plate.to) if not board.holds(corner)):
            yield _outside(board, corner, (*BOARD, "plates", index))
    if board.antenna and not board.holds(board.antenna.at):
        yield _outside(board, board.antenna.at, (*BOARD, "antenna"))
    for index, square in enumerate(board.straight):
        if not board.holds(square) or board.token(square) not in BELTS:
            yield Mistake(f"there is no belt at {list(square)}.", (*BOARD, "straight", index))


def _nowhere_to_stand(
    board: Board, own: Sequence[Pose | None], ground: Geometry
) -> Iterator[Mistake]:
    for index, flag in enumerate(board.flags):
        yield from _footing(board, ground, flag, (*BOARD, "flags", index))
    for key in ("starts", "reboots"):
        for index, pose in enumerate(getattr(board, key)):
            yield from _footing(board, ground, pose.at, (*BOARD, key, index))
    for index, start in enumerate(own):
        path = ("players", index, "start")
        if start:
            yield from _footing(board, ground, start.at, path)
            if start.at in [other.at for other in own[:index] if other]:
                yield Mistake(f"another seat starts at {list(start.at)}.", path)


def _twice(board: Board) -> Iterator[Mistake]:
    places = {
        "flags": board.flags,
        **{k: [each.at for each in getattr(board, k)] for k in ("starts", "pushers", "crushers")},
    }
    for key, squares in places.items():
        seen = set()
        for index, square in enumerate(squares):
            if square in seen:
                yield Mistake(f"two {key} are at {list(square)}.", (*BOARD, key, index))
            seen.add(square)


def plate_of(board: Board, square: Square) -> int:
    """Number a square's plate, from 0. Squares in none of the board's plates form one more."""
    return next((n for n, p in enumerate(board.plates) if p.holds(square)), len(board.plates))


def _only_in_2016(board: Board) -> Iterator[Mistake]:
    if board.antenna is None:
        message = "this edition needs an `antenna`, such as `{at: [1, 5], facing: east}`."
        yield Mistake(message, BOARD)
    plates = [plate_of(board, token.at) for token in board.reboots]
    for index, plate in enumerate(plates):
        if plate in plates[:index]:
            message = "this plate has a reboot token already. Divide the board with `plates`."
            yield Mistake(message, (*BOARD, "reboots", index))


def _race(board: Board, own: Sequence[Pose | None], ground: Geometry) -> Iterator[Mistake]:
    placed = starts(board, own)
    if len(placed) < len(own):
        message = (
            f"there are starts for only {len(placed)} of the {len(own)} seats. "
            "Add to the board's `starts`, or give each seat a `start`."
        )
        yield Mistake(message, (*BOARD, "starts"))
        return
    # Walls block both ways, so all that one start can reach can be reached from any other part.
    reached = ground.walks(placed[0].at)
    for index, flag in enumerate(board.flags):
        if flag not in reached:
            message = (
                f"flag {index + 1} at {list(flag)} cannot be reached from the start at "
                f"{list(placed[0].at)}: walls, pits or solid squares cut it off."
            )
            yield Mistake(message, (*BOARD, "flags", index))
    for seat, pose in enumerate(placed):
        if pose.at not in reached and board.flags[0] in reached:
            message = f"flag 1 cannot be reached from the start at {list(pose.at)}."
            path = (
                ("players", seat, "start")
                if own[seat]
                else (*BOARD, "starts", board.starts.index(pose))
            )
            yield Mistake(message, path)


def _restless(
    board: Board, ground: Geometry, flag: Square, antenna: bool, counted: range
) -> str | None:
    """Say what keeps a lone robot from ending any of the `counted` registers on a square."""
    for crusher in [] if antenna else board.crushers:
        if crusher.at == flag and set(counted) <= set(crusher.registers):
            return "a crusher destroys a robot there"
    pushers = {pusher.at: pusher for pusher in board.pushers}
    for facing in FACINGS:
        source = beside(flag, opposite(facing))
        if ground.safe(source) and not ground.blocked(source, facing):
            pushed = source in pushers and pushers[source].facing == facing
            if pushed or (board.token(source)[0] == ARROWS[facing] and flag not in pushers):
                return None
    if board.token(flag) in BELTS and not ground.blocked(flag, BELTS[board.token(flag)][0]):
        return "its belt carries a robot away, and nothing carries one onto it"
    pusher = pushers.get(flag)
    if pusher and set(counted) <= set(pusher.registers) and not ground.blocked(flag, pusher.facing):
        return "its pusher moves a robot away"
    return None


def warnings(board: Board, antenna: bool, counted: range) -> Iterator[Mistake]:
    """Warn of a board's oddities. `counted` has the registers, from 1, at whose end a flag
    counts."""
    ground, aimed = Geometry(board, antenna), {(each.at, each.facing) for each in board.lasers}
    for index, flag in enumerate(board.flags):
        if not board.rides(flag) and (cause := _restless(board, ground, flag, antenna, counted)):
            message = f"flag {index + 1} at {list(flag)} can hardly be reached: {cause}."
            yield Mistake(message, (*BOARD, "flags", index))
    for index, token in enumerate(board.reboots if antenna else []):
        if board.flags[0] not in ground.walks(token.at):
            message = f"no flag can be reached from the reboot token at {list(token.at)}."
            yield Mistake(message, (*BOARD, "reboots", index))
    ends = ((each, [*ground.beam(each.at, each.facing)][-1]) for each in board.lasers)
    doubled = [each.at for each, end in ends if (end, opposite(each.facing)) in aimed]
    if doubled:
        message = (
            f"{len(doubled)} lasers, the first at {list(doubled[0])}, face another along the same "
            "beam. Both ends fire, so a robot between them is hit twice."
        )
        yield Mistake(message, (*BOARD, "lasers"))
    others = (
        {"crushers": board.crushers}
        if antenna
        else {"antenna": board.antenna, "reboots": board.reboots}
    )
    if unused := [key for key, value in others.items() if value]:
        message = f"this edition ignores the board's {' and '.join(f'`{k}`' for k in unused)}."
        yield Mistake(message, (*BOARD, unused[0]))
