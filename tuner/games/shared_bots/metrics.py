"""What is measured in each game, in the words that reports use."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tuner.core import contest
from tuner.core.game import Columns
from tuner.core.metrics import Metric, Outcome
from tuner.games.shared_bots import cards, state


def _count(name: str, label: str, meaning: str, phrase: str = "") -> Metric:
    return Metric(name, label, phrase or f"the number of {label.lower()}", "number", meaning)


def _share(name: str, label: str, meaning: str) -> Metric:
    return Metric(name, label, f"the share of {label[0].lower()}{label[1:]}", "share", meaning)


_OWN = (
    _count("items_stashed", "Items stashed", "By all the players together."),
    Metric("cleared", "Board cleared", "every item is stashed", "rate", "No item is left."),
    _count("margin", "Winning margin", "The top score less the next.", "the winning margin"),
    _count("lead_changes", "Lead changes", "Rounds that end with a different sole leader."),
    _share("aborts", "Programs cut short", "By a crash, an Abort, or a failure that aborts."),
    _count("collisions", "Collisions", "Moves that another robot stopped."),
    _count("gifts", "Gifts", "Items scored by a Drop that another player laid."),
    _share("plans_kept", "Plans kept", "Laid cards that ran unchanged, from the square expected."),
    _count("corrections", "Corrections", "Cards played on or before an instruction already laid."),
    _count("cards_played", "Cards played", "Instructions, specials and NoOps."),
    _share("noops", "NoOps played", "Of all the cards played."),
    _count("discards", "Cards discarded", "By choice, before the order of a round is settled."),
    _count("stalls", "Stalled rounds", "Rounds whose programming ran into the limit on turns."),
    *(
        _count(f"{name}_plays", f"{title} plays", "In a game.", f"the number of {title} plays")
        for name, title in zip(cards.SPECIALS, map(cards.title, cards.SPECIALS), strict=True)
    ),
)
_REFUSED = _count("refused", "Plays refused", "Scripted plays and discards that were not legal.")
_WORDING = {
    "timeout": {"label": "Stalemate", "phrase": "nobody stashes anything"},
    "turns": {"label": "Rounds", "phrase": "the number of rounds", "meaning": "Rounds played."},
}


def metrics(names: Sequence[str], scripted: bool) -> list[Metric]:
    common = contest.metrics(
        names,
        win="ends with the highest score",
        draw="The highest score is shared.",
        timeout="The rounds run out with no item stashed, and no winner.",
    )
    scores = (
        _count(f"score_{n}", f"{name}'s score", "Its items, less any handicap.", f"{name}'s score")
        for n, name in enumerate(names, 1)
    )
    reworded = (replace(each, **_WORDING.get(each.name, {})) for each in common)  # type: ignore[arg-type]
    return [*reworded, *scores, *_OWN, *[_REFUSED] * scripted]


def outcomes(players: int) -> list[Outcome]:
    return contest.outcomes(
        players,
        draw="Scores are too low to part the players: try more rounds, or more items.",
        timeout="No delivery gets through: try more Pickup and Drop cards, or a smaller board.",
    )


def columns_of(results: NDArray[np.float64], items: int, scripted: bool) -> Columns:
    scores, played = results[state.SCORES :], results[state.PLAYED : state.SCORES]
    second, best = np.sort(scores, axis=0)[-2:]
    stashed, tied = items - results[state.ITEMS_LEFT], best == second

    def share(part: NDArray[np.float64], whole: NDArray[np.float64]) -> NDArray[np.float64]:
        return part / np.where(whole > 0, whole, np.nan)

    columns = {
        **{f"win_{seat}": (score == best) & ~tied for seat, score in enumerate(scores, 1)},
        "draw": tied & (stashed > 0),
        "timeout": tied & (stashed == 0),
        "turns": results[state.ROUNDS],
        **{f"score_{seat}": score for seat, score in enumerate(scores, 1)},
        "items_stashed": stashed,
        "cleared": stashed == items,
        "margin": best - second,
        "lead_changes": results[state.LEAD_CHANGES],
        "aborts": share(results[state.CUT_SHORT], results[state.PROGRAMS]),
        "collisions": results[state.COLLISIONS],
        "gifts": results[state.GIFTS],
        "plans_kept": share(results[state.KEPT], results[state.LAID]),
        "corrections": results[state.CORRECTIONS],
        "cards_played": played.sum(axis=0),
        "noops": share(played[cards.NOOP], played.sum(axis=0)),
        "discards": results[state.DISCARDS],
        "stalls": results[state.STALLS],
        **{f"{name}_plays": played[kinds].sum(axis=0) for name, kinds in cards.SPECIALS.items()},
        **({"refused": results[state.REFUSED]} if scripted else {}),
    }
    return {name: column.astype(np.float64) for name, column in columns.items()}
