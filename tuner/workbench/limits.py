"""What a request may cost. docs/guides/workbench.md states each."""

REQUEST_BYTES = 3_000_000
TEXT_BYTES = 1_000_000
MOST_CHANGES, MOST_MOVES, MOST_FILES = 500, 20_000, 500
MOST_STUDIES, STUDIES_KEPT, MOST_WAITING = 2, 20, 16
SILENCE = 60.0
"""Seconds without a sign of life, after which a worker is ended. A study has its stop button."""
GRACE = 4.0
"""Seconds in which a worker must drop work that nobody wants any more."""
