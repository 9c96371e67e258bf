"""How often each level of tank player destroys the bundled robots."""

from collections.abc import Iterator

import tuner
from benchmarks.measuring import Figure
from tuner.core import stats
from tuner.core.setting_types import SKILLS

ROBOTS = ("stomper", "tin-can", "juggernaut", "sapper", "dragon", "rulebook")
GAMES = 5000


def figures() -> Iterator[Figure]:
    runs = [tuner.sweep(_alone(name), vary={"skill": list(SKILLS)}, games=GAMES) for name in ROBOTS]
    kills = sum((run.table.last_row + run.table.died_early) * GAMES for run in runs)
    below = None
    for skill, count in zip(SKILLS, kills, strict=True):
        rate = stats.rate(round(count), GAMES * len(ROBOTS))
        floor = below and round(100 * (below.high + rate.margin), 1)
        note = f"{rate.low:.1%} to {rate.high:.1%}"
        yield Figure(f"Robots destroyed by {skill} tanks", 100 * rate.mean, "%", floor, note=note)
        below = rate


def _alone(name: str) -> dict[str, object]:
    return {"extends": name, "style": "standard", "variants": {}}
