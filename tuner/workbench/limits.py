"""What a request may cost. docs/guides/workbench.md states each."""

from typing import Annotated

from pydantic import Field

REQUEST_BYTES = 3_000_000
TEXT_BYTES = 1_000_000
BROUGHT_BYTES = 2_000_000
MOST_CHANGES, MOST_FILES = 500, 500
MOST_STUDIES, MOST_WAITING = 2, 16
SILENCE = 60.0
"""Seconds without a sign of life, after which a worker is ended. Studies and play have a button."""
GRACE = 4.0
"""Seconds in which a worker must drop work that nobody wants any more."""

Text = Annotated[str, Field(max_length=TEXT_BYTES)]
Key = Annotated[str, Field(pattern=r"^[0-9a-f-]{8,40}$")]
"""It names a draft or a study, and becomes part of a file's name."""
