"""Learning a table from its moves

A hidden team plays five simulated games against Stomper, and the fit sees only the line-ups and the
moves. The named teams are the same bots that the fit chooses among, so people will be harder to
name.

Stomper is then tuned for each fitted table of casual players, in 1,000,000 games, and meets that
team in 10,000 fresh games. It must still keep the usual limits, and suit the `mixed` part of the
fit.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path

import numpy as np

import tuner
from benchmarks.measuring import Figure
from tuner.commands.calibrate.result import TableFit
from tuner.commands.calibrate.table import fit_table, scenario_for_table
from tuner.core.setting_types import SKILLS
from tuner.scenario.played import record
from tuner.scenario.point import Point

ROBOT = tuner.load("stomper")
BOTS = ROBOT.game.bots
TRIALS, GAMES, FRESH_GAMES = 200, 5, 10_000
SEARCH = {"budget": 1_000_000, "games": 1000, "set": {"tune.designs": 1}}
HIDDEN_SKILLS = ("novice", "casual", "expert")
LIMITS = {"turns": (4, None), "idle": (None, 0.1), "staged": (None, 0.1)}


def hidden(robot: tuner.Scenario, style: str, skill: str) -> Point:
    return robot.with_values({("skill",): skill}).against(style)


def fitted(style: str, skill: str, seed: int) -> TableFit:
    """The records name the robot's own players, so only the moves can tell of the team."""
    match, games = hidden(ROBOT, style, skill).match, []
    for number in range(1, GAMES + 1):
        position, moves = match.start(seed, number), []
        while position.seat is not None:
            moves.append(position.bots_move())
            position.play(moves[-1])
        games.append(record(ROBOT, seed, number, range(4), moves))
    return fit_table(ROBOT, games)


def naming() -> Iterator[Figure]:
    teams = islice(cycle(product(HIDDEN_SKILLS, BOTS.styles)), TRIALS)
    trials = [(style, skill, fitted(style, skill, n)) for n, (skill, style) in enumerate(teams)]
    missed = Counter(f"{skill} {style}" for style, skill, t in trials if t.likeliest != style)
    note = "missed: " + (", ".join(f"{team} {n}" for team, n in missed.items()) or "none")
    named = 100 * (1 - missed.total() / TRIALS)
    yield Figure(f"The hidden style is named, in {TRIALS} trials", named, "%", 80, note=note)
    held = [t.skill.low <= SKILLS[skill] <= t.skill.high for _, skill, t in trials]
    yield Figure("The hidden skill is in its likely range", 100 * np.mean(held), "%")


def _tuned(style: str, seed: int) -> tuple[TableFit, dict[str, float]]:
    """For a casual team of this style: its fit, and its fresh games against the tuned robot."""
    table = fitted(style, "casual", seed)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.yaml")
        file.write_text(scenario_for_table(ROBOT, table), encoding="utf-8")
        robot = tuner.load(tuner.tune(file, seed=seed, **SEARCH).data["tuned"])
    games = hidden(robot, style, "casual").play(range(1, FRESH_GAMES + 1)).columns
    return table, {name: column.mean() for name, column in games.items()}


def tuning() -> Iterator[Figure]:
    groups = (("hidden styles", BOTS.styles, 0.8), ("teams never met", BOTS.held_out, None))
    for group, styles, target in groups:
        played = []
        for seed, style in enumerate(styles, 1):
            table, means = _tuned(style, seed)
            played.append(means)
            note = ", ".join(f"{name} {means[name]:.2f}" for name in LIMITS)
            note += f"; fitted as {table.style}, skill {table.skill.mean:g}"
            yield Figure(f"Tuned brink: {style}", means["brink"], "", note=note)
        worst = min(means["brink"] for means in played)
        yield Figure(f"Lowest brink: {group}", worst, "", 0.5 if target else None)
        for name, limits in {"brink": (target, None), **(LIMITS if target else {})}.items():
            yield Figure(f"Mean {name}: {group}", np.mean([m[name] for m in played]), "", *limits)


def figures() -> Iterator[Figure]:
    yield from naming()
    yield from tuning()
