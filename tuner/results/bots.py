"""Who played a game whose bots learn or search, and how well."""

from pydantic import BaseModel, ConfigDict

from tuner.core.stats import Estimate


class Bout(BaseModel):
    """Our bot against one kind of rival, which has every other seat."""

    rival: str | None
    """One of the designer's named bots, or None for random play."""
    games: int
    ours: Estimate
    """Our bot's share of the wins, with draws split. With no contest, its score."""
    theirs: Estimate | None = None
    """With no contest, the rival's score."""


class Exploit(BaseModel):
    """What a rival gains by practising against our bot, which never adapts to it."""

    practice: int
    gain: Estimate
    """Over one of our own in the same seats: in its mean score, or its share of the wins."""
    in_score: bool


class Bots(BaseModel):
    model_config = ConfigDict(extra="allow")  # A stored run may have more.

    bot: str
    skill: float
    seats: int
    """Or teams, where there are partners."""
    games_trained: int
    reason: str
    """Why `auto` chose it."""
    others: list[str]
    """Any other of our bots that played, in another seat or at another point."""
    rules: int
    """How many sets of rules the study measured. The bouts are on one of them."""
    bouts: list[Bout]
    trainings: int = 1
    """How many separately trained learners took turns. The ranges hold how they differ."""
    shared: str | None = None
    """With no contest, the metric that the bouts give: `won`, or the score."""

    exploit: Exploit | None = None
