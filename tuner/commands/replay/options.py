from dataclasses import replace

from tuner.commands.command import GAMES, SCENARIO, Command, Option, Purpose

COMMAND = Command(
    "replay",
    Purpose.SEE,
    "What happened in that game?",
    about=("It tells one game turn by turn."),
    options=(
        SCENARIO,
        Option("game", "Game number", "Which game. The default is the first."),
        Option(
            "where",
            "Or the first game with this ending",
            "The first game in which this holds, such as last_row. "
            "It is an error if there is none.",
            metavar="EXPR",
            asked_by="ending",
        ),
        replace(GAMES, label="Games to look through", help="How many games to look through."),
    ),
    example='"stomper", where="last_row"',
    gives="One game, which you can watch turn by turn in its full report.",
)
