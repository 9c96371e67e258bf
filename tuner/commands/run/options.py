from tuner.commands.command import GAMES, PRECISION, SCENARIO, Command, Purpose

COMMAND = Command(
    "run",
    Purpose.SEE,
    "How does this game go?",
    about=("It plays the scenario as written, without its sweep."),
    options=(SCENARIO, GAMES, PRECISION),
    example='"stomper", games=2000',
    fails="one of the scenario's `expect` conditions fails",
    keeps_games=True,
    gives="How games end, with a report to keep and games to watch.",
)
