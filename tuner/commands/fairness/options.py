from dataclasses import replace

from tuner.commands.command import GAMES, SCENARIO, VARY, Command, Purpose

COMMAND = Command(
    "fairness",
    Purpose.EVEN_OUT,
    "Are the seats fair, and what is each handicap worth?",
    about=("Every seat gets the scenario's skill. Its `fairness` key names the levels to compare."),
    options=(SCENARIO, replace(VARY, advanced=True), GAMES),
    example='"family-night"',
    fails="one of the scenario's `expect` conditions fails",
    gives="Each seat's chance of winning, among equal players.",
)
