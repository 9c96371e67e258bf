"""Each seat's own stream of luck.

A decision with only one answer is put to nobody, but it moves the stream on as if it had been.
That keeps the games of each seed the same from one release to the next.
"""

from tuner.engine.kernel import inline
from tuner.engine.streams import Streams, uniform
from tuner.games.shared_bots.state import BOT_LUCK, Setup


@inline
def slips(skill: float, luck: Streams, seat: int) -> bool:
    """Tell whether a seat acts without thinking: always at skill 0, and never at 1."""
    carelessness = (1 - skill) * (1 - skill)
    return uniform(luck, BOT_LUCK + seat) < carelessness * carelessness


@inline
def skip_play(luck: Streams, seat: int) -> None:
    uniform(luck, BOT_LUCK + seat)


@inline
def skip_discards(setup: Setup, luck: Streams, seat: int) -> None:
    if slips(setup.seats[seat].skill, luck, seat):
        uniform(luck, BOT_LUCK + seat)
