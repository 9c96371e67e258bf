from tuner.commands.command import GAMES, SCENARIO, Command, Option, Purpose

COMMAND = Command(
    "length",
    Purpose.SEE,
    "How long does a game take?",
    about="It turns the game's turns into minutes.",
    options=(SCENARIO, Option("pace", "Minutes a turn", "Minutes that a turn takes."), GAMES),
    example='"stomper", pace=3',
)
