from tuner.commands.command import SCENARIO, Command, Option, Purpose, budget

COMMAND = Command(
    "handicaps",
    Purpose.EVEN_OUT,
    "Who gets which handicap tonight?",
    about=(
        "With a log, the table is everyone who has played lately. Without one, the scenario's "
        "skills are taken as true. The answer is stored as tuned.yaml, and as card.html for "
        "the table."
    ),
    options=(
        SCENARIO,
        Option(
            "log",
            "Your results",
            "Your list of who played and who won, or an export from BG Stats or BoardGameGeek.",
            "log",
            "[LOG]...",
            argument=True,
            many=True,
            hint="A list of who played and who won. With none, each seat's own skill is used.",
        ),
        Option(
            "tonight",
            "Who plays tonight",
            "Who plays, such as Ida,Joss,Kit.",
            metavar="NAMES",
            asked_by="people",
        ),
        Option(
            "ladder",
            "New handicap levels to design",
            "Design this many evenly spaced levels.",
            advanced=True,
        ),
        budget("Games for each stage", "Games for each stage of the work."),
        Option("games", "Fresh games", "Fresh games, which try the answer.", advanced=True),
    ),
    example='"family-night", "results.csv", tonight="Ida,Joss,Kit"',
    gives="A card for the table that gives everyone about the same chance.",
    job="Even out tonight's game",
)
