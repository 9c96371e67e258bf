"""`bot: auto` as a class game's bot. `adapters/selection.py` makes its choice."""

from tuner.adapters.selection import AUTO

BOT = AUTO
