"""The checks that every game must pass, on any of its scenarios."""

import pickle
from collections.abc import Iterator
from random import Random

import numpy as np

from tuner.core.game import Columns, IllegalMove, Match, Position, Story
from tuner.core.match_features import HasInvariants, HasTurns

_FIRST_HALF = 0.37
"""An uneven cut, so that no natural batch size falls on it."""
_BY_HAND, _CHECKS = 0.2, 4


def faults(match: Match, seed: int = 1, games: int = 40, stories: int = 3) -> list[str]:
    """Play some games, and name every way in which the match breaks its protocol."""
    numbers = range(1, games + 1)
    whole = match.play(seed, numbers).columns
    if broken := list(_columns(match, whole, games)):
        return broken
    found = [*_repeats(match, seed, numbers, whole)]
    for number in numbers[:stories]:
        one = {name: column[number - 1 : number] for name, column in whole.items()}
        found += (f"game {number}: {fault}" for fault in _story(match, seed, number, one))
    return found


def stepping_faults(match: Match, seats: int, seed: int = 1, game: int = 1) -> list[str]:
    """Step a game by its bots' choices, then with random moves among them, checking as it goes."""
    position, rng = match.start(seed, game), Random(seed)
    found = [*_stepped(position, seats, rng, 0.0)]
    if not found and not _same(
        match.play(seed, range(game, game + 1)).columns, _row(position.story())
    ):
        found.append("stepping with the bots' own choices does not give the batch's game")
    if not found and position.story().frames != match.retell(seed, game).frames:
        found.append("looking at a position, or trying an illegal move, changes its story")
    position = match.start(seed, game)
    found += _stepped(position, seats, rng, _BY_HAND)
    return found or _broken_invariants(match, position.story())


def _broken_invariants(match: Match, story: Story) -> list[str]:
    return match.faults(story) if isinstance(match, HasInvariants) else []


def _stepped(position: Position, seats: int, rng: Random, by_hand: float) -> Iterator[str]:
    made = 0
    while position.seat is not None:
        moves, made = position.legal_moves(), made + 1
        if not moves:
            yield "a seat has to decide, but has no legal move"
            return
        # Ever more rarely, so that a long game is checked throughout, but not for ever.
        if rng.random() < _CHECKS / made:
            yield from _refuses(position, seats)
            yield from _keeps_secrets(position, rng.randrange(seats), rng)
        try:
            # A person may ask what the bot would do, and then do something else.
            move = position.bots_move() if rng.random() >= by_hand else rng.choice(moves)
            position.play(move if rng.random() >= by_hand else rng.choice(moves))
        except IllegalMove as error:
            yield f"move {made}: {error}"
            return


def _refuses(position: Position, seats: int) -> Iterator[str]:
    def looks() -> object:
        return position.seat, position.legal_moves(), [position.view(s) for s in range(seats)]

    before = looks()
    try:
        position.play("no such move")
        yield "an illegal move is accepted"
    except IllegalMove:
        if looks() != before:
            yield "an illegal move changes the position"


def _keeps_secrets(position: Position, seat: int, rng: Random) -> Iterator[str]:
    other = position.reshuffled(seat, rng.getrandbits(31))
    if other.view(seat) != position.view(seat):
        yield f"seat {seat + 1} can see another hand, the order of a deck, or luck to come"
    if seat == position.seat and set(other.legal_moves()) != set(position.legal_moves()):
        yield f"the legal moves of seat {seat + 1} depend on what it cannot see"


def _row(story: Story) -> Columns:
    return {name: np.array([value]) for name, value in story.metrics.items()}


def _same(first: Columns, second: Columns) -> bool:
    return first.keys() == second.keys() and all(
        np.array_equal(first[name], second[name], equal_nan=True) for name in first
    )


def _columns(match: Match, columns: Columns, games: int) -> Iterator[str]:
    declared = [metric.name for metric in match.metrics]
    if sorted(columns) != sorted(declared) or {len(c) for c in columns.values()} != {games}:
        yield "it does not give each of its metrics once for each game"
        return
    for metric in match.metrics:
        known = columns[metric.name][~np.isnan(columns[metric.name])]
        if np.isinf(known).any():
            yield f"{metric.name} is infinite"
        if metric.unit == "rate" and not np.isin(known, (0, 1)).all():
            yield f"{metric.name} is a rate, but not always 0 or 1"
    if match.outcomes and not np.allclose(sum(columns[o.metric] for o in match.outcomes), 1):
        yield "a game does not end in exactly one way: its outcomes do not add up to 1"


def _repeats(match: Match, seed: int, numbers: range, whole: Columns) -> Iterator[str]:
    again = match.play(seed, numbers)
    if not _same(whole, again.columns):
        yield "the same seed does not give the same games: it keeps state, or has dice of its own"
        return
    if not _same(whole, pickle.loads(pickle.dumps(match)).play(seed, numbers).columns):
        yield "it plays other games once it has been sent to another process"
    cut = int(len(numbers) * _FIRST_HALF)
    late, early = match.play(seed, numbers[cut:]), match.play(seed, numbers[:cut])
    joined = {name: np.concatenate([early.columns[name], late.columns[name]]) for name in whole}
    if not _same(whole, joined):
        yield "a game depends on which games were played before it"
    if any((early.counts[k] + late.counts[k] != v).any() for k, v in again.counts.items()):
        yield "its counts do not add up over batches"


def _story(match: Match, seed: int, number: int, batch: Columns) -> Iterator[str]:
    story = match.retell(seed, number)
    if not _same(batch, _row(story)):
        yield "the replay does not agree with the batch"
    turns = [frame.turn for frame in story.frames]
    if not turns or turns != sorted(turns):
        yield "its frames are missing or out of order"
        return
    yield from _broken_invariants(match, story)
    if not turns[-1] or not isinstance(match, HasTurns):
        return
    endings = match.play_on(seed, number, turns[-1] // 2, range(1, 4))
    yield from (f"played on, {fault}" for fault in _columns(match, endings, 3))
    if not _same(endings, match.play_on(seed, number, turns[-1] // 2, range(1, 4))):
        yield "playing on does not repeat"
    after_the_end = match.play_on(seed, number, turns[-1], range(1, 2))
    if any(after_the_end[o.metric][0] != batch[o.metric][0] for o in match.outcomes):
        yield "playing on from its end gives another ending"
