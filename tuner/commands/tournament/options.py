from tuner.commands.command import GAMES, SCENARIO, Command, Option, Purpose

COMMAND = Command(
    "tournament",
    Purpose.EVEN_OUT,
    "Who beats whom?",
    about=("Every two entrants meet, in every seat and on the same luck."),
    options=(
        SCENARIO,
        Option(
            "entrants",
            "Entrants",
            "Each is a bot, a style, a value of a seat's key such as a faction, "
            "or a robot's scenario. With none, they are the levels of `fairness`, "
            "the arena's robots, or all the bots.",
            metavar="[ENTRANT]...",
            argument=True,
            many=True,
            hint="Names of bots, styles or designs, with commas between them.",
            advanced=True,
        ),
        GAMES,
    ),
    example='"stomper", "dragon", "sapper"',
    gives="Every two kinds of player meet, in every seat.",
)
