from dataclasses import replace

from tuner.commands.command import GAMES, SCENARIO, Command, Purpose, budget

COMMAND = Command(
    "tune",
    Purpose.IMPROVE,
    "Which settings give the outcome I want?",
    about=(
        "The scenario's `tune` key says what may change and what to aim for. An Us vs. It "
        "robot needs none. The winner is stored as tuned.yaml."
    ),
    options=(
        SCENARIO,
        budget("Games for the search", "Games for the search.", sets="tune.budget"),
        replace(GAMES, label="Fresh games", help="Fresh games, which measure the winner."),
    ),
    example='"stomper"',
    fails="a target or a condition is not met",
)
