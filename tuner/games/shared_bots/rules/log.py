"""What the rules tell a replay."""

from tuner.engine.kernel import inline, wide
from tuner.engine.referee import next_line
from tuner.games.shared_bots.state import PAGE, Log


@inline
def note(log: Log, kind: int, move: int, result: int) -> None:
    line = next_line(log, wide(PAGE))
    if line >= 0:
        event = log.events[line]
        event.kind, event.move, event.result = kind, move, result
