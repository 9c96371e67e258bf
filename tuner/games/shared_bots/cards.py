"""The kinds of card, as numbers and as a scenario names them."""

MAX_SLOTS = 12
LONGEST_MOVE = 4
DIRECTIONS = ("up", "right", "down", "left")
"""In the order of the grid's facings."""

MOVES = len(DIRECTIONS) * LONGEST_MOVE
PICKUP, DROP, NOOP = range(MOVES, MOVES + 3)
"""The instructions end with NOOP, and the specials follow."""
FIREWALL1, FIREWALL2, FIREWALL3, OFF_BY_ONE, GLITCH, BUG, ABORT = range(NOOP + 1, NOOP + 8)
SHIFT, DUAL_CORE, FLUSH, INSERT = range(ABORT + 1, ABORT + 5)
"""`INSERT + X` is the numbered Insert X."""
KINDS = INSERT + MAX_SLOTS + 1

MARKER, PASS, DISCARD, EMPTY = range(KINDS, KINDS + 4)
"""These are not cards. A marker is one of the N that a Firewall gives."""

NAMES = (
    *(f"{way}{squares}" for way in DIRECTIONS for squares in range(1, LONGEST_MOVE + 1)),
    *("pickup", "drop", "noop", "firewall1", "firewall2", "firewall3", "off_by_one", "glitch"),
    *("bug", "abort", "shift", "dual_core", "flush", "insert"),
    *(f"insert{slot}" for slot in range(1, MAX_SLOTS + 1)),
)

SPECIALS = {
    "firewall": range(FIREWALL1, FIREWALL3 + 1),
    **{NAMES[card]: range(card, card + 1) for card in range(OFF_BY_ONE, INSERT)},
    "insert": range(INSERT, KINDS),
}
"""The nine special cards, each with its kinds."""

_TITLES = {"noop": "NoOp", "dual_core": "Dual-Core"}


def title(name: str) -> str:
    """Spell a card's name as it would be printed: "Up 3", "Off By One"."""
    word = name.rstrip("0123456789")
    return f"{_TITLES.get(word, word.replace('_', ' ').title())} {name[len(word) :]}".strip()
