"""What a replay of the classic edition adds: priorities, locks, power downs and lives."""

from typing import Any

from tuner.games.roborally import story
from tuner.games.roborally.happenings import Happening as H
from tuner.games.roborally.story import (
    CARD,
    PROGRAMMING,
    SENTENCES,
    TURN_END,
    VOLLEY,
    Sentences,
)

_OWN: Sentences = {
    H.PLAYS_AT_PRIORITY: (CARD, "{who} plays {card}, at priority {amount}."),
    H.LOCKED: (PROGRAMMING, "{who}'s register {amount} is locked on {card}."),
    H.ANNOUNCES: (PROGRAMMING, "{who} will power down next turn."),
    H.POWERS_DOWN: (PROGRAMMING, "{who} powers down, and is fully repaired."),
    H.SHOT_TO_PIECES: (VOLLEY, "{who} is shot to pieces."),
    H.ARCHIVES: (VOLLEY, "{who} moves its archive to {at}."),
    H.REPAIRS: (TURN_END, "{who} repairs 1 damage."),
    H.RETURNS: (TURN_END, "{who} returns at {at}, facing {facing}."),
    H.OUT: (None, "{who} has lost its last life, and is out."),
}


class Narrator(story.Narrator):
    sentences = SENTENCES | _OWN

    def counters(self, seat: int, robot: Any) -> dict[str, int]:
        return {**super().counters(seat, robot), "lives": int(robot["lives"])}
