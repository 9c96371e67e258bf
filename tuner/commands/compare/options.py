from dataclasses import replace

from tuner.commands.command import GAMES, PRECISION, SCENARIO, Command, Purpose

COMMAND = Command(
    "compare",
    Purpose.SEE,
    "Is this variant really different, and by how much?",
    about=("Each scenario is set against the first, game by game, on the same luck."),
    options=(
        replace(
            SCENARIO,
            name="scenarios",
            label="Compare it with",
            help="Two or more scenarios of one game.",
            metavar="A B...",
            many=True,
        ),
        GAMES,
        PRECISION,
    ),
    example='"stomper", "dragon"',
    fails="one of the scenario's `expect` conditions fails",
    keeps_games=True,
    gives="Set this design against another, on the same luck.",
)
