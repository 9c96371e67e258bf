"""The board and the design, as reports draw them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tuner.core.views import Board, Feature, Sheet, Square
from tuner.games.shared_bots import cards
from tuner.games.shared_bots.layout import Layout
from tuner.games.shared_bots.packing import deck_of
from tuner.games.shared_bots.settings import Rules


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
    """All that is the same in every game."""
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
