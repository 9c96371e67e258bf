from tuner.commands.command import GAMES, PRECISION, SCENARIO, VARY, Command, Purpose

COMMAND = Command(
    "sweep",
    Purpose.SEE,
    "What changes as these settings change?",
    about=("It plays every combination of the settings that the scenario's `sweep` lists."),
    options=(SCENARIO, VARY, GAMES, PRECISION),
    example='"stomper", vary={"rules.robot.hp": "8..12"}',
    fails="one of the scenario's `expect` conditions fails",
    keeps_games=True,
    gives="Try a setting at several values, and see a chart of what each does.",
    job="Try different numbers",
)
