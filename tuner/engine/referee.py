"""The referee: the one loop that plays every compiled game.

A batch, playing on, a replay and a person's seat differ only in where the loop stops.
docs/internals/adding-a-game.md says what a game's rules and bots must supply.
"""

from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.engine.kernel import EntryPoint, inline, rule_of
from tuner.engine.recorder import Log
from tuner.engine.records import Array
from tuner.engine.streams import game_key
from tuner.engine.tasks import NO_MOVE, OVER, PAUSE, TURN_OVER, Job

_EVERY_TURN = 2**62


@inline
def next_line(log: Log, page: int) -> int:
    """Return the log's next line, or -1 if the log is off or the event is on another page."""
    if not log.on:
        return -1
    line = log.count - log.skipped
    log.count += 1
    return line if line < page else -1


@inline
def _edit(words: Array[int], batches: Array[int], start: int) -> int:
    """Make the `records.edits` that start here, and return where they end."""
    count = batches[start]
    for place in range(start + 1, start + 1 + count):
        words[batches[place]] = batches[place + count]
    return start + 1 + 2 * count


def referee(game: str, rules: ModuleType, bots: ModuleType) -> EntryPoint:
    """Build the kernel that plays this game. It takes a workspace, and a column for each result."""
    set_up, advance, apply = rules.set_up, rules.advance, rules.apply
    fresh_luck, score = rules.fresh_luck, rules.score
    sit_down, choose, forget = bots.sit_down, bots.choose, bots.forget

    @rule_of(game)
    def play(space: Any, turns: int) -> None:
        """Play to the game's end, the end of that many turns, or the one step that is asked for."""
        setup, state, mind, task = space.setup, space.state, space.mind, space.task
        job, seat, move = task.job, task.seat, task.move
        while seat != OVER:
            if seat >= 0:
                if move == NO_MOVE:
                    move = choose(setup, state, mind, seat)
                if job == Job.CHOOSE:
                    break
                apply(setup, state, move)
            seat, move = advance(setup, state), NO_MOVE
            turns -= seat == TURN_OVER
            if job == Job.STEP or turns < 0:
                break
        task.seat, task.move = seat, move

    @rule_of(game)
    def begin(space: Any, number: int) -> None:
        set_up(space.setup, space.state, game_key(space.task.seed, number))
        sit_down(space.setup, space.state, space.mind)
        space.task.seat, space.task.move = PAUSE, NO_MOVE

    def run(
        space: Any, words: Array[int], results: NDArray[np.float64], batches: Array[int]
    ) -> int:
        task, job = space.task, space.task.job
        if job == Job.PLAY_ON or job == Job.BEGIN:
            begin(space, task.game)
        if job == Job.PLAY_ON or job == Job.CHOOSE or job == Job.STEP:
            play(space, task.turn)
        if job == Job.FORGET:
            forget(space.mind, task.first)
        if job == Job.PLAY_ON:
            space.paused = space.state
        if job == Job.BATCHES:
            space.unedited = space.setup
        paused_at, read, next_at = task.seat, 0, 0
        for index in range(results.shape[1]):
            while job == Job.BATCHES and index == next_at:
                task.first, next_at = batches[read] - index, index + batches[read + 1]
                space.setup = space.unedited
                read = _edit(words, batches, read + 2)
            if job == Job.BATCH or job == Job.BATCHES:
                begin(space, task.first + index)
            if job == Job.PLAY_ON:
                space.state, task.seat = space.paused, paused_at
                sit_down(space.setup, space.state, space.mind)
            if job == Job.PLAY_ON or job == Job.FORK:
                key = game_key(task.seed, task.game)
                fresh_luck(space.setup, space.state, key, task.turn, task.first + index)
            if job == Job.FORK:
                break
            play(space, _EVERY_TURN)
            score(space.setup, space.state, space.spare, space.row)
            for place in range(results.shape[0]):
                results[place, index] = space.row[place]
        return 0

    return EntryPoint(game, run, np.float64)


def lister(game: str, rules: ModuleType) -> EntryPoint:
    """Build the kernel that lists and counts legal moves. A batch never waits for it to compile."""
    legal = rules.legal

    def list_moves(space: Any, _words: Any, moves: NDArray[np.int64], _batches: Any) -> int:
        count: int = legal(space.setup, space.state, moves[0])
        return count

    return EntryPoint(game, list_moves, np.int64)
