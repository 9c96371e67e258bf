from tuner.commands.command import GAMES, SCENARIO, Command, Option, Purpose, budget

COMMAND = Command(
    "cards",
    Purpose.IMPROVE,
    "Which cards or moves are too strong, or never worth taking?",
    about=(
        "One player at a time is barred from a card, and has the chance to adapt. A card that is "
        "dealt is measured by what it adds when it is."
    ),
    options=(
        SCENARIO,
        Option(
            "moves",
            "Only these moves",
            'Which moves to try, such as "buy *".',
            metavar="PATTERN",
            hint="A star stands for any words, as in: buy *",
            advanced=True,
        ),
        budget("Games of practice", "Games of practice without the cards, in all."),
        GAMES,
    ),
    example='"orchard.yaml", moves="buy *"',
    gives="What each card is worth to a player, and how often it is taken.",
    job="Find cards that are too strong",
)
