"""The arena's pages: the same sheets, in which a tank is a rival and the goal is the far side."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tuner.core.choices import count
from tuner.core.pages import BoardPage, Page, RulesPage, Token, TokenPage
from tuner.core.setting_types import FACINGS
from tuner.core.views import Board, Feature, Sheet
from tuner.games.us_vs_it import view
from tuner.games.us_vs_it.arena import setup
from tuner.games.us_vs_it.arena.settings import Rules, Seat
from tuner.games.us_vs_it.arena.setup import Fighter
from tuner.games.us_vs_it.arena.sides import start_columns
from tuner.games.us_vs_it.arena.story import on_the_board
from tuner.games.us_vs_it.ground import survey
from tuner.games.us_vs_it.printing import pieces
from tuner.games.us_vs_it.printing.notes import Place, notes
from tuner.games.us_vs_it.printing.table import SIDES

_IN_THE_ARENA = {"tank": "rival", "Tank": "Rival", "goal line": "far side"}
_AT_THE_LIMIT = {
    "shared": "Nobody wins.",
    "hit_points": "The one with the most hit points wins. If they are level, nobody does.",
}
_AT_THE_EDGE = {
    True: "If it would step off the board, it turns right round instead, and its turn ends.",
    False: "It cannot step off the board.",
}


def _board(rules: Rules, fighters: Sequence[Fighter], seats: Sequence[int]) -> Board:
    """Draw the board, with the squares on which these seats may start."""
    features = [
        Feature(
            f"{fighter.name} starts on one of these",
            on_the_board(fighter, column, 1),
            "arrow",
            facing=FACINGS[(fighter.edge + 2) % 4],
            text=str(seat + 1),
        )
        for seat, fighter in enumerate(fighters)
        if seat in seats
        for column in start_columns(fighter.ground, len(fighters))
    ]
    return Board(*rules.board.size, sorted(rules.board.walls), features=features)


def sheets(
    rules: Rules, fighters: Sequence[Fighter], knobs: Mapping[str, float]
) -> dict[str, Sheet]:
    return {
        fighter.name: replace(
            _sheet(rules, fighter, seat, {**knobs, **fighter.robot.knobs}),
            board=_board(rules, fighters, [seat]),
        )
        for seat, fighter in enumerate(fighters)
    }


def _sheet(rules: Rules, fighter: Fighter, seat: int, knobs: Mapping[str, float]) -> Sheet:
    robot, bare = fighter.robot, view.sheet(fighter.robot, knobs)
    # A weapon keeps its name, even `tank_buster`.
    kept = [re.escape(name.replace("_", " ")) + r"\b" for name in robot.weapons]
    pattern = re.compile("|".join([*(f"the {name}" for name in kept), *_IN_THE_ARENA]), re.I)

    def said(text: str) -> str:
        return pattern.sub(lambda found: _IN_THE_ARENA.get(found[0], found[0]), text)

    place = Place(
        edge=_AT_THE_EDGE[rules.edge_turnaround],
        death="It then leaves the board.",
        tie="that is earliest in the turn order",
        rows="Turn the board until its own edge is at the top. Count from 1 at the top left.",
    )
    facts = {
        "Token": str(seat + 1),
        "Starts on": f"The {SIDES[FACINGS[fighter.edge]]} edge, facing in",
        "Turn order": "Drawn by lot",
    }
    return replace(
        bare,
        title="Arena sheet",
        facts={label: said(fact) for label, fact in bare.facts.items()} | facts,
        plain=[said(step) for step in bare.plain],
        reminder=said(bare.reminder),
        diagrams=[replace(each, note=said(each.note)) for each in bare.diagrams],
        notes={said(label): said(note) for label, note in notes(robot, place).items()},
    )


def pages(rules: Rules, seats: Sequence[Seat], knobs: Mapping[str, float]) -> list[Page]:
    fighters = setup.enter(rules, seats, knobs, survey(*rules.board.size, rules.board.walls))
    edges = [f"{each.name} has the {SIDES[FACINGS[each.edge]]} edge" for each in fighters]
    sections = {
        "The aim": ["The last robot standing wins. There are no tanks, and no goal line."],
        "Setting up": [
            f"{'; '.join(edges)}.",
            "Draw lots for each robot's square, among those with its number. It faces in.",
            "Draw lots for a turn order, which holds for the whole game.",
        ],
        "Each turn": [
            "In that order, each robot runs its program once. Nobody makes any choices.",
            "A rival is any other robot that is still standing. The far side is the edge opposite "
            "a robot's own.",
            f"A robot moves one square at a time. {_AT_THE_EDGE[rules.edge_turnaround]}",
            "Nobody is pushed off the board.",
        ],
        "Mines": [
            "A square holds one mine, whoever dropped it. Mark each with its owner's number.",
            "Check them all after every action. Those that trigger go off together.",
            "A mine stays live after its owner is destroyed.",
            "Mines and explosions do damage, but do not count as being hit by a rival.",
        ],
        "The end": [
            "A destroyed robot explodes at once, and may destroy others, which explode in turn.",
            "If that leaves nobody, the game is a draw.",
            f"If two or more stand after {count(rules.max_turns, 'turn')}, time has run out. "
            + _AT_THE_LIMIT[rules.time_out],
        ],
    }
    tokens = [Token("Robots", pieces.ROBOT, n, str(n)) for n in range(1, len(seats) + 1)]
    tokens += pieces.markers([each.robot for each in fighters])
    return [
        RulesPage("Rules of the arena", sections),
        BoardPage("The arena", _board(rules, fighters, range(len(seats)))),
        TokenPage("Tokens", rules.board.size, tokens, {"Turns left": rules.max_turns}),
    ]
