from tuner.commands.command import GAMES, SCENARIO, Command, Option, Purpose, budget

COMMAND = Command(
    "calibrate",
    Purpose.TABLE,
    "Which bot skill plays like my real table?",
    about=(
        "The scenario at that skill is stored as calibrated.yaml. In Us vs. It, the tanks' "
        "style is found too."
    ),
    options=(
        SCENARIO,
        Option(
            "log",
            "Your results",
            "A CSV or xlsx file of real games, with columns such as Winner, Last "
            "or a metric's name; an export from BG Stats; "
            "or a .jsonl file of games played at the screen.",
            "log",
            "LOG",
            argument=True,
            required=True,
            hint="A spreadsheet with a row for each game, or an export from BG Stats.",
        ),
        Option("each_player", "Each player's own skill", "Find each player's own skill.", "flag"),
        budget("Games in all", "The most games to play in all."),
        GAMES,
    ),
    example='"stomper", "results.csv"',
    gives="Bring the results of real games, and the bots will play like your group.",
    job="Learn from our real games",
)
