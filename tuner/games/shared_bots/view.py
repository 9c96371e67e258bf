"""The table as a replay shows it, and the design as reports draw it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tuner.core.views import Board, Colour, Feature, Frame, Sheet, Square
from tuner.games.shared_bots import cards, state
from tuner.games.shared_bots.layout import Layout
from tuner.games.shared_bots.moments import Moment, Slot
from tuner.games.shared_bots.script_syntax import LETTERS
from tuner.games.shared_bots.settings import Rules
from tuner.games.shared_bots.setup import deck_of
from tuner.games.shared_bots.words import instruction_name

_COLOURS: tuple[Colour, ...] = ("ink", "purple", "grey", "red")
"""Nobody owns a robot, so these keep clear of the first seats' colours."""


def robot_colour(robot: int) -> Colour:
    return _COLOURS[robot % len(_COLOURS)]


def frame(
    now: Moment, names: Sequence[str], phase: str, events: list[str], hands: Sequence[str] = ()
) -> Frame:
    pieces = {
        f"Robot {LETTERS[robot]}": {
            "at": list(at),
            "facing": None,
            "carrying": now.loads[robot],
            "symbol": LETTERS[robot],
            "colour": robot_colour(robot),
        }
        for robot, at in enumerate(now.robots)
    }
    programs = [
        f"{LETTERS[robot]}: {' | '.join(_slot(slot, names) for slot in program)}"
        for robot, program in enumerate(now.programs)
        if now.phase not in (state.ORDERING, state.ENDED)
    ]
    players = [
        f"{name}: score {score}, holding {hand}"
        for name, score, hand in zip(names, now.scores, hands, strict=False)
    ]
    status = [*programs, *players]
    return Frame(now.round, events, pieces, phase, status=status, marks=item_marks(now.items))


def _slot(slot: Slot, names: Sequence[str]) -> str:
    guard = f" ({names[slot.firewall]}'s firewall)" * (slot.firewall != state.NOBODY)
    return f"{instruction_name(slot)}{' + Abort' * slot.last}{guard}"


def item_marks(items: Mapping[Square, int]) -> list[dict[str, Any]]:
    look = {"kind": "item", "shape": "disc", "colour": "orange"}
    return [{**look, "at": list(at), "text": str(n) * (n > 1)} for at, n in items.items()]


def board(layout: Layout, names: Sequence[str], barriers: Iterable[Square]) -> Board:
    zones = [
        Feature(f"{name}'s zone", at, "tile", seat, text=str(seat))
        for seat, (name, zone) in enumerate(zip(names, layout.zones, strict=True), 1)
        for at in zone
    ]
    counters = {"carrying": "Items carried"}
    return Board(layout.width, layout.height, sorted(barriers), features=zones, counters=counters)


def fixed_board(layout: Layout, names: Sequence[str]) -> Board:
    """Draw the part of the board that is the same in every game."""
    plain = board(layout, names, layout.barriers)
    items = [Feature(**{**mark, "at": tuple(mark["at"])}) for mark in item_marks(layout.items)]
    return replace(plain, features=[*plain.features, *items])


def sheet(rules: Rules, layout: Layout, players: int) -> Sheet:
    def placed(fixed: int, scattered: int) -> str:
        said = [f"{fixed} fixed"] * bool(fixed) + [f"{scattered} at random"] * bool(scattered)
        return ", ".join(said) or "none"

    counts = rules.deck.model_dump()
    moves, others = (
        ", ".join(
            f"{count} × {cards.title(name)}"
            for name, count in counts.items()
            if count and name.startswith("move") == moving
        )
        for moving in (True, False)
    )
    facts = {
        "Robots": str(rules.robot_count(players)),
        "Slots": str(rules.slots),
        "Rounds": str(rules.rounds),
        "Barriers": placed(len(layout.barriers), layout.random_barriers),
        "Items": placed(layout.items.total(), layout.random_items),
        "Starting hand": str(rules.starting_hand),
        "Cards in the deck": str(deck_of(rules).total()),
        "Moves, each way": moves or "none",
        "Other cards": others or "none",
    }
    filling = "stage by stage" if rules.fill == "by_stage" else "in any order"
    running = "a slot at a time" if rules.execution == "stepwise" else "one robot after another"
    reminder = f"Slots are filled {filling}, and programs run {running}."
    return Sheet("The game", facts, {}, [], [], reminder, [])
