"""What a programming card can do, in either edition."""

import numpy as np

MOVE1, MOVE2, MOVE3, BACK, LEFT, RIGHT, UTURN, WAIT, POWER_UP, AGAIN = range(10)
SPAM, VIRUS, TROJAN, WORM = range(10, 14)
"""The damage cards of 2016, the mildest first."""
ACTIONS = 14
MOVES = WAIT + 1
"""The actions that differ in what they do on the board."""
NO_CARD = -1

TITLES = {
    "move1": "Move 1",
    "move2": "Move 2",
    "move3": "Move 3",
    "back": "Back Up",
    "left": "Left",
    "right": "Right",
    "uturn": "U-Turn",
    "wait": "Wait",
    "power_up": "Power Up",
    "again": "Again",
    "spam": "SPAM",
    "virus": "Virus",
    "trojan": "Trojan",
    "worm": "Worm",
}
WORDS = tuple(TITLES)
"""Each action, as a scenario writes it."""

STEPS = np.array([{MOVE1: 1, MOVE2: 2, MOVE3: 3, BACK: 1}.get(n, 0) for n in range(ACTIONS)])
QUARTERS = np.array([{LEFT: -1, RIGHT: 1, UTURN: 2}.get(n, 0) for n in range(ACTIONS)])
"""Clockwise."""
