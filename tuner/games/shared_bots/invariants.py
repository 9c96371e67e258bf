"""What must hold in every game, checked against its story without the compiled rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tuner.games.shared_bots import cards, state
from tuner.games.shared_bots.layout import Layout
from tuner.games.shared_bots.moments import Moment, Retold
from tuner.games.shared_bots.settings import Rules, Seat
from tuner.games.shared_bots.setup import every_card


def faults(story: Retold, rules: Rules, seats: Sequence[Seat], layout: Layout) -> Iterator[str]:
    carried = sum(robot.carrying for robot in rules.robots or ())
    items = layout.items.total() + layout.random_items + carried
    handicaps, all_cards = sum(seat.handicap for seat in seats), every_card(rules, seats)
    barriers = set(story.board.blocked if story.board else ())
    if len(barriers) != len(layout.barriers) + layout.random_barriers:
        yield f"there are {len(barriers)} barriers"
    for before, now in pairwise([story.moments[0], *story.moments]):
        found = [*_board(now, rules, layout, barriers), *_step(before, now)]
        if sum(now.items.values()) + sum(now.loads) + sum(now.scores) + handicaps != items:
            found.append("an item has appeared or vanished")
        if _census(now) != all_cards:
            found.append("a card has appeared or vanished")
        yield from (f"round {now.round}: {fault}" for fault in found)
    yield from _ending(story, rules, handicaps, items)


def _census(now: Moment) -> Counter[int]:
    """Count the cards. Adding Counters drops a count below zero, so one spent twice shows up."""
    laid = Counter(
        slot.card for program in now.programs for slot in program if slot.card < cards.NOOP
    )
    return sum((+hand for hand in now.hands), now.deck + now.discards + laid)


def _board(
    now: Moment, rules: Rules, layout: Layout, barriers: set[tuple[int, int]]
) -> Iterator[str]:
    if len(set(now.robots)) < len(now.robots):
        yield "two robots share a square"
    for x, y in [*now.robots, *now.items]:
        if (x, y) in barriers or not (1 <= x <= layout.width and 1 <= y <= layout.height):
            yield "a robot or an item is on a closed square"
    if any(at in now.items for zone in layout.zones for at in zone):
        yield "an item lies in a zone"
    for counts, limit in ((now.loads, rules.carry_limit), (now.items.values(), rules.square_limit)):
        if any(not 0 <= count <= (limit or count) for count in counts):
            yield "a robot or a square holds too many items, or fewer than none"


def _step(before: Moment, now: Moment) -> Iterator[str]:
    if any(score < was for score, was in zip(now.scores, before.scores, strict=True)):
        yield "a score has fallen"
    for robot, (at, was) in enumerate(zip(now.robots, before.robots, strict=True)):
        running = before.phase == state.RUNNING and robot == now.play.robot
        if at != was and (
            not running or before.halted[robot] or (at[0] != was[0] and at[1] != was[1])
        ):
            yield "a robot moves out of turn, or not in a line"
    if (before.phase, now.phase) == (state.ORDERING, state.PROGRAMMING):
        ranks = [(now.hands[seat].total(), now.scores[seat]) for seat in now.order]
        if ranks != sorted(ranks) or sorted(now.order) != list(range(len(now.hands))):
            yield "the players are out of order"
    if before.phase == now.phase == state.PROGRAMMING:
        for old, new in zip(before.programs, now.programs, strict=True):
            for was_laid, laid in zip(old, new, strict=True):
                changed = was_laid._replace(expected=0) != laid._replace(expected=0)
                if changed and was_laid.firewall not in (state.NOBODY, now.seat):
                    yield "a play gets through a firewall"


def _ending(story: Retold, rules: Rules, handicaps: int, items: int) -> Iterator[str]:
    scores = story.moments[-1].scores
    stashed, alone = sum(scores) + handicaps, scores.count(max(scores)) == 1
    seen = {
        **{f"score_{seat}": score for seat, score in enumerate(scores, 1)},
        **{f"win_{seat}": alone and score == max(scores) for seat, score in enumerate(scores, 1)},
        "items_stashed": stashed,
        "turns": story.frames[-1].turn if stashed == items else rules.rounds,
    }
    wrong = {name: value for name, value in seen.items() if story.metrics[name] != value}
    yield from (
        f"{name} should be {value}, by the end of the story" for name, value in wrong.items()
    )
