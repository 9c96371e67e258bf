"""The keys of a scenario, with their defaults and limits."""

from typing import Annotated

from pydantic import Field

from tuner.core.setting_types import Settings, whole

MAX_PLAYERS = 4


class Rules(Settings):
    goal: Annotated[int, whole(1, 1000)] = Field(100, title="Goal", description="Points to win.")
