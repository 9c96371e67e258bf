"""A move as the referee holds it: a card, a robot, a slot and a detail, in one number."""

from typing import NamedTuple

_ROBOT, _SLOT, _DETAIL = 8, 16, 24
_BYTE = 255


class Play(NamedTuple):
    """One play of a card. Robots and slots count from 0."""

    card: int
    robot: int = 0
    slot: int = 0
    detail: int = 0
    """The card that is discarded, or 1 for an Off By One that shortens a move."""


def pack_move(card: int, robot: int, slot: int, detail: int) -> int:
    return card | robot << _ROBOT | slot << _SLOT | detail << _DETAIL


def unpack_move(move: int) -> tuple[int, int, int, int]:
    return move & _BYTE, move >> _ROBOT & _BYTE, move >> _SLOT & _BYTE, move >> _DETAIL


def play_of(move: int) -> Play:
    return Play(*unpack_move(int(move)))
