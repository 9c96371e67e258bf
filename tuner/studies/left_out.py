"""A goal that weighs some seats against each other, and forgets the rest."""

from collections.abc import Collection

from tuner.core import contest
from tuner.core.errors import Mistake, listed
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import locate


def seats_left_out(scenario: Scenario, used: Collection[str]) -> list[str]:
    """A warning, if need be. `used` are the metrics on which the goal rests."""
    wins = contest.wins(scenario.base.match.outcomes)
    seats = zip(wins, contest.seat_names(scenario.settings.players), strict=False)
    sides = contest.sides(scenario.base.match.outcomes)
    used = {wins[seat] for side in sides if {wins[n] for n in side} & {*used} for seat in side}
    missing = {win: name for win, name in seats if win not in used}
    # A goal about one seat alone is no attempt to even the table.
    if not missing or sum(wins[side[0]] in used for side in sides) < 2:
        return []
    message = (
        f"{listed(missing.values(), 'and')} {'are' if len(missing) > 1 else 'is'} left out of the "
        f"goal, which compares the other seats' wins but not {listed(f'`{w}`' for w in missing)}. "
        "It can be met at a table that is far from even."
    )
    message += " `tuner handicaps` takes in every player." * bool(scenario.ladder)
    return [str(Mistake(message, ("tune",), locate(scenario.document, ("tune",))))]
