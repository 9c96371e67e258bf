"""How people's game ended: who won and why, and how it compares with the bots' games."""

import time
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from tuner.core import contest
from tuner.core.choices import count
from tuner.core.errors import listed
from tuner.core.game import Columns
from tuner.core.metrics import SEAT_TONES, Outcome
from tuner.workbench.actions.bench import Bench
from tuner.workbench.actions.sitting import Sitting, seated

FIRST_GAMES, MOST_GAMES, SECONDS = 4, 1000, 2.0
"""The bots play twice as many games each time, until they reach a limit."""


def _outcome(sitting: Sitting) -> Outcome | None:
    metrics = sitting.position.story().metrics
    ways = sitting.scenario.base.match.outcomes
    return next((each for each in ways if metrics.get(each.metric) == 1), None)


def _scores(sitting: Sitting, metrics: Mapping[str, float]) -> dict[str, float]:
    named = ((name, f"score_{n}") for n, name in enumerate(sitting.names, 1))
    return {name: metrics[key] for name, key in named if key in metrics}


def ending(sitting: Sitting) -> dict[str, Any]:
    verdict, outcome = sitting.position.verdict(), _outcome(sitting)
    metrics, people = sitting.position.story().metrics, sitting.progress.people
    scores, turns = _scores(sitting, metrics), count(int(metrics.get("turns", 0)), "turn")
    why, won = f"The game ended after {turns}.", bool(outcome and outcome.tone == "wanted")
    if outcome and outcome.tone in SEAT_TONES:
        side = [SEAT_TONES.index(outcome.tone), *outcome.partners]
        winners, won = (
            listed((sitting.names[seat] for seat in side), "and"),
            bool({*side} & {*people}),
        )
        yours = won and len(people) == 1
        headline = "You win!" if yours else f"{winners} {'win' if side[1:] else 'wins'}"
        why += f" {'You' if yours else winners} had the highest score." if scores else ""
    elif outcome and outcome.metric == "draw" and scores:
        tied = (name for name in scores if scores[name] == max(scores.values()))
        headline = _labels(sitting)[outcome.metric]
        why += f" {listed(tied, 'and')} shared the highest score."
    elif outcome:
        last = sitting.seen(people[0])[-1:]
        why = " ".join([why, *(event for view in last for event in view.frame.events[-2:])])
        headline = _labels(sitting)[outcome.metric]
    else:
        headline = f"You score {scores[sitting.names[people[0]]]:g}" if scores else "Game over"
    return {
        "headline": verdict.headline or headline,
        "why": verdict.why or why,
        "won": won,
        "scores": [
            [name, f"{scores[name]:g}"] for name in sorted(scores, key=lambda n: -scores[n])
        ],
    }


def _labels(sitting: Sitting) -> dict[str, str]:
    return {each.name: each.label for each in sitting.scenario.base.match.metrics}


def among_the_bots(bench: Bench, sitting: Sitting) -> dict[str, Any]:
    """Let bots play the same design in every seat, and set this game beside theirs."""
    base, batches = seated(sitting.design), list[Columns]()
    bench.runner(sitting.design).warm_up(base)
    games, start = 0, time.monotonic()
    while games < MOST_GAMES and time.monotonic() - start < SECONDS:
        first, games = games + 1, min(max(2 * games, FIRST_GAMES), MOST_GAMES)
        batches.append(base.match.play(base.seed, range(first, games + 1)).columns)
        bench.progress.advance(0, None)
    columns = {name: np.concatenate([each[name] for each in batches]) for name in batches[0]}
    labels, ours = _labels(sitting), _outcome(sitting)
    return {
        "title": f"{count(games, 'game')} with bots in your place",
        "endings": [
            {"label": labels[each.metric], "share": share, "ours": each == ours}
            for each in base.match.outcomes
            if (share := float(columns[each.metric].mean()))
            or each == ours
            or each.tone == "wanted"
        ],
        "sentences": [*_differences(sitting, columns)],
    }


def _differences(sitting: Sitting, columns: Columns) -> Iterator[str]:
    metrics, people = sitting.position.story().metrics, sitting.progress.people
    if "turns" in metrics:
        noun = sitting.position.guide().turn.lower()
        usual, turns = np.nanmean(columns["turns"]), count(int(metrics["turns"]), noun)
        yield f"Your game took {turns}, and theirs {usual:.1f} on average."
    rivals = contest.sides(sitting.scenario.base.match.outcomes)
    for seat in people if rivals else people[:1]:
        if (key := f"score_{seat + 1}") in metrics:
            who, usual = sitting.names[seat] if people[1:] else "You", np.nanmean(columns[key])
            yield f"{who} scored {metrics[key]:g}, where a bot scores {usual:.1f} on average."
