"""Peak memory

Memory should not grow with the number of games. Each row is the peak of `tuner run --no-report` on
one core, in a long run against a short one.
"""

# Import nothing large here, since a child inherits its parent's peak memory.
from collections.abc import Iterator

from benchmarks.measuring import Figure, memory_growth

ROWS = (
    ("Us vs. It", ("stomper",), 50_000, 2_500_000, 1.2),
    ("RoboRally 2016", ("roborally-2016", "--set", "rules.upgrades=all"), 2000, 60_000, 1.2),
    ("Shared Bots", ("shared-bots",), 1000, 20_000, 1.1),
    ("Robotron", ("robotron",), 2000, 60_000, 1.2),
)


def figures() -> Iterator[Figure]:
    return (memory_growth(*row) for row in ROWS)
