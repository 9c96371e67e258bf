from tuner.commands.command import GAMES, SCENARIO, Command, Option, Purpose, budget

COMMAND = Command(
    "explain",
    Purpose.SEE,
    "Which settings and steps matter, and which do nothing?",
    about=("It also shows how far skill decides a game, and how long the result stays open."),
    options=(
        SCENARIO,
        Option(
            "metric",
            "What to explain",
            "What to explain. The default is the measure that leads the report.",
            metavar="NAME",
            asked_by="metric",
            advanced=True,
        ),
        budget("Games in all", "The most games to play in all."),
        GAMES,
    ),
    example='"stomper", metric="last_row"',
    gives="Each setting is nudged, to see how much it moves the result.",
)
