"""What the rules write in the log."""

from tuner.engine.kernel import inline, rule
from tuner.engine.referee import next_line
from tuner.games.us_vs_it.state import LOG_PAGE, ROBOT, Piece, State


@inline
def note(state: State, kind: int, who: int, detail: int, amount: float) -> None:
    if state.log.on:
        _write(state, kind, who, detail, amount + 0.0)


@rule
def _write(state: State, kind: int, who: int, detail: int, amount: float) -> None:
    line = next_line(state.log, LOG_PAGE)
    if line >= 0:
        event = state.log.events[line]
        event.kind, event.turn, event.who = kind, state.turn, who
        event.detail, event.amount = detail, amount
        if who == ROBOT:
            copy_piece(event.piece, state.robot)
        else:
            copy_piece(event.piece, state.tanks[who])


@inline
def copy_piece(copy: Piece, piece: Piece) -> None:
    copy.column, copy.row, copy.facing, copy.hp = piece.column, piece.row, piece.facing, piece.hp
