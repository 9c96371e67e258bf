"""A family's handicaps

Bots of hidden skills, from novice to expert, play simulated games of RoboRally, and the log keeps
only the winner and the last. Handicaps are chosen from its first 3, 10 and 60 games. The true gap
between the most and the fewest wins is then measured on 1,000 fresh games. The figures are means of
40 tables: three players on the bundled board, whose starts are even, or four on a course with
uneven starts.

Two extremes have 13 tables each, and no targets. Four weak players are far from what the fit
expects. Three who are exactly equal can only lose by advice, since a log cannot tell their luck
from skill. A log of winners shows who is stronger, but hardly how strong, so the ranges of skill
stay wide.

To save time, the tables share the games behind the ranking model, race its best choices on a tenth
of the usual games, and try the answer on a quarter. Only the 60-game logs on the bundled board get
the whole race. A ladder's steps are measured on 20,000 fresh games a level.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.measuring import Figure, in_turns, seconds

NAMES = ("Red", "Blue", "Green", "Gold")
TRIALS, TRUE_GAMES, LADDER_GAMES = 40, 1000, 5000
LOGGED, WEAK_LOGS = (3, 10, 60), 100
BUDGET, FRESH_GAMES = 4000, 1000
WEAK = (0.4, 0.3, 0.3, 0.25)
"""A table far from the middle of the prior, which an order of finishing can hardly tell."""
COURSE = {
    "game": "roborally-2016",
    "players": [{"name": name} for name in NAMES],
    "rules": {
        "board": {
            "map": """
                . . . . . . . . . . . . .
                . . . . v . . . E . . . .
                . . . . v . O . . . R . .
                . . . . > > > > v . . . .
                . . . . . . . . v . . E .
                . . . . L . . . v . . . .
                . . . . . . O . . . . . .
                . . . . << << << << . . O . .
                . . . . . E . . . . . . .
                . . . . . . . . . . . . .
            """,
            "flags": [[12, 2], [6, 6], [12, 9]],
            "starts": [{"at": [2, row], "facing": "east"} for row in (2, 4, 7, 9)],
            "antenna": {"at": [1, 5], "facing": "east"},
            "walls": [{"at": [7, 5], "side": "north"}, {"at": [10, 5], "side": "east"}],
            "lasers": [{"at": [10, 5], "facing": "west"}],
            "reboots": [{"at": [9, 10], "facing": "north"}],
            "plates": [{"from": [1, 1], "to": [3, 10]}],
        }
    },
}


FAIR = {"game": "roborally-2016", "players": [{"name": name} for name in NAMES[:3]]}
"""The bundled board has even starts, so there only knowing the skills can narrow the gap."""


def log_of(scenario: Any, skills: Sequence[float], seed: int, climbing: bool) -> list[str]:
    """Rows with winner and last alone. With `climbing`, those two then move along the ladder."""
    from tuner.commands.season.seasons import moved

    @cache
    def match(levels: tuple[int, ...]) -> Any:
        seats = [{"skill": s, "handicap": n - 2} for s, n in zip(skills, levels, strict=True)]
        return scenario.with_values({("players",): seats}).base.match

    names, levels = NAMES[: len(skills)], (2,) * len(skills)
    lines = [["Winner", "Last", *(f"{name} handicap" for name in names)]]
    for number in range(1, max(LOGGED) + 1):
        game = {
            k: v[0] for k, v in match(levels).play(seed, range(number, number + 1)).columns.items()
        }
        ranks = {name: game[f"rank_{seat}"] for seat, name in enumerate(names, 1)}
        ends = [[n for n in names if ranks[n] == end(ranks.values())] for end in (min, max)]
        lines.append([*map(" & ".join, ends), *(str(level - 2) for level in levels)])
        levels = moved(levels, 6, game) if climbing else levels
    return [",".join(line) for line in lines]


def gap(point: Any, seed: int) -> float:
    columns = point.match.play(seed, range(1, TRUE_GAMES + 1)).columns
    return float(np.ptp([columns[f"win_{seat}"].mean() for seat, _ in enumerate(point.skills, 1)]))


@dataclass(frozen=True)
class Trial:
    held: list[bool]
    """Whether each skill's range holds the truth."""
    width: float
    before: float
    after: float
    printed: float
    unchanged: bool


def rating_of(scenario: Any, rows: list[str]) -> Any:
    from tuner.scenario.playtests import read_log
    from tuner.studies.skills.rating import Rating

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "simulated.csv")
        path.write_text("\n".join(rows), encoding="utf-8")
        return Rating(scenario, read_log(path, scenario, by_name=True), path, None)


def trials(
    table: dict, truth: Sequence[float], seed: int, rankings: list[Any], whole_budget: int
) -> Iterator[Trial]:
    """One table's advice after each length of its log."""
    import tuner
    from tuner.commands.handicaps.advising import Advisor
    from tuner.runner.pool import Runner
    from tuner.runner.workers import Threads

    scenario, runner = tuner.load(table), Runner(Threads(1))
    rows, before = log_of(scenario, truth, seed, seed % 2 == 0), None
    for length in LOGGED:
        rating = rating_of(scenario, rows[: length + 1])
        rankings += [] if rankings else rating.learn(runner)
        found, ratings = rating.rate(rankings)
        skills, advisor = [player.skill for player in ratings.players], Advisor(scenario, scenario)
        assert advisor.adopt(rating.groups[0].table) and rating.names == [*NAMES[: len(truth)]]
        budget = whole_budget if whole_budget and length == max(LOGGED) else BUDGET
        advice = advisor.advise(rankings[0], found.draws, skills, budget, FRESH_GAMES, runner)
        true = advice.tuned.with_values({("players", n, "skill"): s for n, s in enumerate(truth)})
        before = before or gap(advisor.table.point(truth, advisor.before), 10**6 + seed)
        yield Trial(
            [each.low <= own <= each.high for each, own in zip(skills, truth, strict=True)],
            float(np.mean([each.high - each.low for each in skills])),
            before,
            before if advice.unchanged else gap(true.base, 10**6 + seed),
            advice.gap_after.mean,
            advice.unchanged,
        )


def logs() -> Iterator[Figure]:
    from tuner.studies.skills.rating import COMPILED_GAMES

    hidden = np.random.default_rng(1).uniform(0.3, 1, (TRIALS, 7)).round(2).tolist()
    for table, board, general, (name, extreme) in (
        (FAIR, "even board", [each[4:] for each in hidden], ("all equal", (0.6,) * 3)),
        (COURSE, "own course", [each[:4] for each in hidden], ("all weak", WEAK)),
    ):
        rankings: list[Any] = []
        for said, truths in ((board, general), (f"{board}, {name}", [extreme] * (TRIALS // 3))):
            whole = COMPILED_GAMES if table is FAIR and truths is general else 0
            found = [
                [*trials(table, each, n, rankings, whole)] for n, each in enumerate(truths, 1000)
            ]
            for length, own in zip(LOGGED, zip(*found, strict=True), strict=True):
                yield from verdicts(f"{said}, {length} games", own, length, truths is general)
    yield weak_skills(rankings)


def weak_skills(rankings: list[Any]) -> Figure:
    """A table's ranges tend to miss together, so judging them takes more logs than its gap does."""
    import tuner

    scenario, held = tuner.load(COURSE), []
    for seed in range(1000, 1000 + WEAK_LOGS):
        _, ratings = rating_of(scenario, log_of(scenario, WEAK, seed, seed % 2 == 0)).rate(rankings)
        skills = (player.skill for player in ratings.players)
        held.append([each.low <= own <= each.high for each, own in zip(skills, WEAK, strict=True)])
    worst = 100 * np.mean(held, axis=0).min()
    return Figure("Ranges that hold the true skill: all weak, worst seat", worst, "%", 90)


def verdicts(name: str, found: Sequence[Trial], length: int, judged: bool) -> Iterator[Figure]:
    """The targets are for tables in general. An extreme one is shown, and not `judged`."""
    before, after, printed = 100 * np.transpose([(t.before, t.after, t.printed) for t in found])
    note = f"from {before.mean():.1f} to {after.mean():.1f} points"
    note += f"; no change advised in {sum(t.unchanged for t in found)} of {len(found)}"
    most = (0.5 if length == max(LOGGED) else 1) if judged else None
    yield Figure(
        f"True gap after, against before: {name}", after.sum() / before.sum(), "x", None, most, note
    )
    note = f"printed {printed.mean():.1f}; each is off by {np.abs(printed - after).mean():.1f}"
    off = abs(printed.mean() - after.mean())
    yield Figure(
        f"Error of the mean printed gap: {name}", off, " points", None, 8 if judged else None, note
    )
    note = f"{np.mean([t.width for t in found]):.2f} wide"
    held = 100 * np.mean([t.held for t in found])
    yield Figure(
        f"Ranges that hold the true skill: {name}", held, "%", 90 if judged else None, None, note
    )


def long_log() -> Iterator[Figure]:
    """The whole command, with its memory capped at a gigabyte."""
    cap = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))"
    command = [sys.executable, "-c", f"{cap}; from tuner.cli import main; main()", "handicaps"]

    def refuse(path: Path) -> None:
        done = subprocess.run([*command, "family-night", path], capture_output=True, text=True)
        assert done.returncode == 2 and "at most 5,000 games" in done.stderr, done.stderr

    with tempfile.TemporaryDirectory() as folder:
        paths = {rows: Path(folder, f"{rows}.csv") for rows in (300_000, 5001)}
        for rows, path in paths.items():
            path.write_text("Players,Winner\n" + "Ida & Joss & Kit,Ida\n" * rows, encoding="utf-8")
        timed = (partial(seconds, partial(refuse, path)) for path in paths.values())
        ratio, long, short = in_turns(*timed, rounds=3)
    note = f"{long:.2f} s against {short:.2f} s"
    yield Figure("Refusing 300,000 rows, against 5,001, in 1 GB", ratio, "x", None, 2, note)


def ladder() -> Iterator[Figure]:
    import tuner

    for seed in (1, 2):
        tuned = tuner.handicaps(COURSE, ladder=7, seed=seed, jobs=1).data["tuned"]
        wins = []
        for level in tuner.load(tuned).ladder.values:
            won = 0.0
            for seat in range(4):
                players = [{"handicap": level * (n == seat)} for n in range(4)]
                games = range(1 + seat * LADDER_GAMES, 1 + (seat + 1) * LADDER_GAMES)
                match = tuner.load(tuned | {"players": players}).base.match
                won += match.play(99, games).columns[f"win_{seat + 1}"].mean()
            wins.append(won / 4)
        steps, note = -np.diff(wins), ", ".join(f"{win:.1%}" for win in wins)
        ratio = steps.max() / steps.min() if steps.min() > 0 else np.inf
        yield Figure(
            f"A ladder of 7, seed {seed}: largest step, against smallest", ratio, "x", None, 2, note
        )


def figures() -> Iterator[Figure]:
    yield from long_log()
    yield from logs()
    yield from ladder()
