"""A scenario's settings, checked and turned into the numbers that the compiled rules read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from tuner.core.errors import Mistake
from tuner.core.views import Square
from tuner.engine.records import draft, to_bytes
from tuner.games.shared_bots import cards
from tuner.games.shared_bots.layout import Layout
from tuner.games.shared_bots.moves import Play, pack_move
from tuner.games.shared_bots.script_syntax import LETTERS, lines_of
from tuner.games.shared_bots.settings import MAX_SCRIPT, Rules, Seat
from tuner.games.shared_bots.state import NOBODY, ROBOT, STRIDE, WALL, Setup

_UNLIMITED = 10**9


def deck_of(rules: Rules) -> Counter[int]:
    copies = rules.deck.model_dump()
    deck = Counter({c: copies[f"move{c % cards.LONGEST_MOVE + 1}"] for c in range(cards.MOVES)})
    deck.update({card: copies[name] for card, name in enumerate(cards.NAMES) if name in copies})
    if rules.insert == "numbered":
        deck.update([cards.INSERT + 1 + n % rules.slots for n in range(deck.pop(cards.INSERT))])
    return +deck


def hand_of(seat: Seat) -> Counter[int]:
    return Counter(map(cards.NAMES.index, seat.hand or ()))


def every_card(rules: Rules, seats: Sequence[Seat]) -> Counter[int]:
    return sum(map(hand_of, seats), deck_of(rules))


def script_of(seat: Seat) -> list[tuple[int, Play]]:
    """List a script's lines with their rounds. Discards come first in a round, wherever written."""
    lines = [
        (number, line)
        for number, plays in enumerate(seat.script or (), 1)
        for play in plays
        for line in lines_of(play)
    ]
    return sorted(lines, key=lambda each: (each[0], each[1].card != cards.DISCARD))


def _scripted(seats: Sequence[Seat]) -> Iterator[tuple[str, tuple[str, int, str, int, int]]]:
    for index, seat in enumerate(seats):
        for number, plays in enumerate(seat.script or ()):
            for place, play in enumerate(plays):
                yield play, ("players", index, "script", number, place)


def mistakes(rules: Rules, seats: Sequence[Seat]) -> Iterator[Mistake]:
    robots, slots = rules.robot_count(len(seats)), f"a robot's last slot is {rules.slots}."
    for index, seat in enumerate(seats):
        for place, name in enumerate(seat.hand or ()):
            if cards.NAMES.index(name) > cards.INSERT + rules.slots:
                yield Mistake(slots, ("players", index, "hand", place))
        if len(script_of(seat)) > MAX_SCRIPT:
            message = f"a script has at most {MAX_SCRIPT} plays, counting each firewall marker."
            yield Mistake(message, ("players", index, "script"))
    for play, path in _scripted(seats):
        if play == "flush" and rules.flush.scope == "robot":
            yield Mistake("name the robot to flush, as in `flush A`.", path)
        for line in lines_of(play):
            if line.robot >= robots:
                yield Mistake(f"the last robot is {LETTERS[robots - 1]}.", path)
            elif line.slot >= rules.slots:
                yield Mistake(slots, path)


def warnings(rules: Rules, seats: Sequence[Seat]) -> Iterator[Mistake]:
    there, deck = every_card(rules, seats), deck_of(rules).total()
    if rules.robots and rules.robots_per_player != 1:
        message = "this has no effect, since `robots` lists them."
        yield Mistake(message, ("rules", "robots_per_player"))
    loaded = any(robot.carrying for robot in rules.robots or ())
    for card in (cards.DROP,) if loaded else (cards.PICKUP, cards.DROP):
        # A Bug turns either card into the other.
        if not there[card] and not (there[cards.BUG] and there[cards.PICKUP + cards.DROP - card]):
            message = "with none of these cards, nobody can score."
            yield Mistake(message, ("rules", "deck", cards.NAMES[card]))
    if (dealt := rules.starting_hand * sum(seat.hand is None for seat in seats)) > deck:
        message = f"the deal needs {dealt} cards, and the deck has only {deck}."
        yield Mistake(message, ("rules", "starting_hand"))
    for play, path in _scripted(seats):
        line = lines_of(play)[0]
        card = line.detail if line.card == cards.DISCARD else line.card
        if path[3] >= rules.rounds:
            yield Mistake(f"the game is over after round {rules.rounds}.", path[:4])
        elif card == cards.NOOP and rules.passing:
            yield Mistake("with `passing` there are no NoOps to play.", path)
        elif card not in (cards.NOOP, cards.PASS) and not there[card]:
            yield Mistake(f"there is no `{cards.NAMES[card]}` in the deck or in any hand.", path)


def _number(at: Square) -> int:
    return at[1] * STRIDE + at[0]


def pack_setup(
    rules: Rules, layout: Layout, seats: Sequence[Seat], skills: Sequence[float]
) -> bytes:
    setup = draft(Setup)
    robots = rules.robot_count(len(seats))
    for key, value in {
        "players": len(seats),
        "robots": robots,
        "slots": rules.slots,
        "rounds": rules.rounds,
        "any_slot": rules.fill == "any_slot",
        "passing": rules.passing,
        "empty_pickup_aborts": rules.empty_pickup_aborts,
        "empty_drop_aborts": rules.empty_drop_aborts,
        "carry_limit": rules.carry_limit or _UNLIMITED,
        "square_limit": rules.square_limit or _UNLIMITED,
        "flush_board": rules.flush.scope == "board",
        "flush_reopens": rules.flush.slots == "reopen",
        "random_robots": 0 if rules.robots else robots,
    }.items():
        setup[key] = value
    order = list(product(range(robots), range(rules.slots)))
    if rules.execution == "stepwise":
        order.sort(key=lambda each: each[1])
    setup["robot_order"][: len(order)], setup["slot_order"][: len(order)] = zip(*order, strict=True)
    setup["ticks"][[robot * cards.MAX_SLOTS + slot for robot, slot in order]] = range(len(order))
    for card, copies in deck_of(rules).items():
        setup["deck"][card] = copies
    _pack_board(setup, rules, layout)
    for index, (seat, skill) in enumerate(zip(seats, skills, strict=True)):
        _pack_seat(setup["seats"][index], rules, seat, skill)
    return to_bytes(setup)


def _pack_board(setup: Any, rules: Rules, layout: Layout) -> None:
    for key in ("width", "height", "random_barriers", "random_items"):
        setup[key] = getattr(layout, key)
    setup["free_count"] = len(layout.free)
    setup["free"][: len(layout.free)] = list(map(_number, layout.free))
    setup["zone_owners"] = NOBODY
    for seat, zone in enumerate(layout.zones):
        setup["zone_owners"][list(map(_number, zone))] = seat
    floor = setup["floor"]
    floor["closed"] = WALL
    floor["closed"].reshape(STRIDE, STRIDE)[1 : layout.height + 1, 1 : layout.width + 1] = 0
    floor["closed"][list(map(_number, layout.barriers))] = WALL
    floor["items"][list(map(_number, layout.items))] = list(layout.items.values())
    for index, robot in enumerate(rules.robots or ()):
        floor["robots"][index] = (_number(robot.at), robot.carrying, False)
        floor["closed"][_number(robot.at)] = ROBOT
    setup["items"] = layout.items.total() + layout.random_items + floor["robots"]["load"].sum()


def _pack_seat(player: Any, rules: Rules, seat: Seat, skill: float) -> None:
    player["scripted"], player["handicap"] = seat.script is not None, seat.handicap
    player["skill"] = skill if seat.script is None else 0
    player["dealt"] = rules.starting_hand if seat.hand is None else 0
    player["barred"] = sum(1 << card for name in {*seat.barred} for card in cards.SPECIALS[name])
    for card, copies in hand_of(seat).items():
        player["hand"][card] = copies
    for index, (number, line) in enumerate(script_of(seat)):
        whole_board = line.card == cards.FLUSH and rules.flush.scope == "board"
        player["script"][index] = cards.FLUSH if whole_board else pack_move(*line)
        player["script_rounds"][index], player["script_length"] = number, index + 1
