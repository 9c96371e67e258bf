"""When a robot does badly: why, and what to try."""

from collections.abc import Mapping

from tuner.core.diagnosis import Evidence, Trouble
from tuner.core.errors import KeyPath
from tuner.games.us_vs_it.checks import ROBOT_KEY
from tuner.games.us_vs_it.diagnosis.causes import Record
from tuner.games.us_vs_it.diagnosis.remedies import remedies
from tuner.games.us_vs_it.printing.notes import words_of
from tuner.games.us_vs_it.settings import Rules

WELL = 0.5
"""A robot that dies on the last row this often needs no diagnosis."""


def trouble(rules: Rules, knobs: Mapping[str, float], evidence: Evidence) -> Trouble | None:
    means = evidence.means
    if means["last_row"] >= WELL:
        return None
    record, height = Record(rules, knobs, evidence), rules.board.size[1]
    strong = means["escaped"] > means["died_early"] + means["timeout"]
    flaws = [] if strong else list(record.flaws())
    overall = [record.too_strong() if strong else record.too_slow()] * (not flaws)
    return Trouble(
        causes=[*flaws, *overall, *record.spending(strong)],
        unused=list(record.never_fired()),
        flawed=bool(flaws),
        aim="last_row",
        # The whole board is worth a tenth of a win. An escape is worth no more than dying halfway,
        # and running out of time no more than never starting.
        worth={
            "last_row": 1,
            "final_row": 0.1 / height,
            "escaped": -0.05 - 0.1 / height,
            "timeout": -0.1,
        },
        nearer="escaped" if strong else "final_row",
        remedies=list(remedies(record, strong)),
    )


def robot_paths(rules: Rules) -> list[KeyPath]:
    """List the robot's key, and any knobs that it reads."""
    return [ROBOT_KEY, *(("knobs", name) for name in words_of(rules.robot))]
