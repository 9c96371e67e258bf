"""What a study adds to its games

Each study runs on one core, against playing the same games in large batches with nothing done to
the results. The last rows time a whole warm `tuner run` with its report, against the same without
the robot's diagnosis.
"""

import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tuner
from benchmarks.measuring import AVENGER, Figure, against_its_games, in_turns, python, sized

ROBOTS = ("stomper", "dragon", "sapper", "juggernaut", "tin-can")
STYLES = ("rush", "turtle", "balanced")
DIAGNOSED = {
    "ten steps": AVENGER,
    "stuck behind a block": {"extends": "stomper", "rules": {"board": {"blocked": [[5, 4]]}}},
    "ten steps against experts": AVENGER | {"skill": "expert", "games": 2000},
}
WITH = "from tuner.cli import main; main()"
WITHOUT = f"import tuner.commands.run.study as s; s.diagnose; s.diagnose = lambda *_: None; {WITH}"


def _simulated_log(path: Path) -> Path:
    games = tuner.load("stomper", set={"seed": 99}).base.play(range(1, 41)).columns
    names = ("final_row", "turns", "tanks_alive")
    rows = [names, *zip(*(games[name].astype(int).tolist() for name in names), strict=True)]
    path.write_text("\n".join(",".join(map(str, row)) for row in rows), encoding="utf-8")
    return path


def _studies(log: Path) -> Iterator[Figure]:
    for name, study, words, games, target in (
        ("`explain stomper`", tuner.explain, ["stomper"], 10_000, 1.5),
        ("`calibrate stomper`, on 40 games", tuner.calibrate, ["stomper", log], 10_000, 1.5),
        ("A tournament of five robots", tuner.tournament, ROBOTS, 10_000, 1.3),
        (
            "A tournament of three Robotron styles",
            tuner.tournament,
            ["robotron", *STYLES],
            1000,
            1.3,
        ),
    ):
        study(*words, games=10, jobs=1)  # which compiles
        ours, bare = against_its_games(partial(study, *words, games=sized(games), jobs=1))
        yield Figure(name, ours / bare, "x", None, target, f"{ours:.1f} s against {bare:.1f} s")


def _run(program: str, path: Path) -> float:
    return python("-c", program, "run", str(path))[0]


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        yield from _studies(_simulated_log(Path(folder, "simulated.csv")))
        for name, scenario in DIAGNOSED.items():
            (path := Path(folder, "robot.yaml")).write_text(json.dumps(scenario), encoding="utf-8")
            ratio, ours, bare = in_turns(
                *(partial(_run, p, path) for p in (WITH, WITHOUT)), rounds=3
            )
            note = f"{ours:.1f} s against {bare:.1f} s"
            yield Figure(f"The diagnosis of a robot: {name}", ratio, "x", None, 1.5, note)
