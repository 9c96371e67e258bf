from dataclasses import replace

from tuner.commands.command import GAMES, SCENARIO, Command, Option, Purpose, budget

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
    gives="Pick a goal. We search for a design that meets it, and you choose whether to take it.",
    job="Tune a design to a goal",
    form_only=(
        Option("goal", "Goal", "What to aim for.", asked_by="goal"),
        Option(
            "free",
            "What may change",
            "The settings to search.",
            "settings",
            sets="tune.vary",
            hint="Everything else stays as it is.",
        ),
    ),
)
