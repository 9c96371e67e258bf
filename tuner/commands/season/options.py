from dataclasses import replace

from tuner.commands.command import SCENARIO, VARY, Command, Option, Purpose

COMMAND = Command(
    "season",
    Purpose.EVEN_OUT,
    "Does the handicap system even out a group over many games?",
    about=("After each game the winner's handicap rises and the last player's falls."),
    options=(
        SCENARIO,
        Option("games", "Games in a season", "The length of a season.", sets="season.games"),
        Option(
            "repeats", "Seasons", "How many seasons to play.", sets="season.repeats", advanced=True
        ),
        replace(VARY, advanced=True),
    ),
    example='"family-night", games=20',
    gives="A run of games in which each winner's handicap rises.",
)
