"""The recorder. A replay is the same game with it switched on."""

from tuner.engine.kernel import inline, rule
from tuner.games.us_vs_it.state import LOG_PAGE, ROBOT, Battle, Piece


@inline
def note(battle: Battle, kind: int, who: int, detail: int, amount: float) -> None:
    if battle.log.on:
        _write(battle, kind + 0, who, detail, amount + 0.0)


@rule
def _write(battle: Battle, kind: int, who: int, detail: int, amount: float) -> None:
    line = battle.log.count - battle.log.skipped
    battle.log.count += 1
    if 0 <= line < LOG_PAGE:
        event = battle.log.events[line]
        event.kind, event.turn, event.who = kind, battle.turn, who
        event.detail, event.amount = detail, amount
        if who == ROBOT:
            copy_piece(event.piece, battle.robot)
        else:
            copy_piece(event.piece, battle.tanks[who])


@inline
def copy_piece(copy: Piece, piece: Piece) -> None:
    copy.column, copy.row, copy.facing, copy.hp = piece.column, piece.row, piece.facing, piece.hp
