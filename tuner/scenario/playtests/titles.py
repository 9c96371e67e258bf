"""Picking one game from a log of many."""

import re
from collections.abc import Mapping

from tuner.core.errors import listed, suggest
from tuner.core.setting_types import printable
from tuner.scenario.playtests.headings import folded
from tuner.scenario.scenario import Scenario

MOST_LISTED = 12
HOW = 'Choose one with `log: {game: TITLE}` in the scenario, or `--set "log.game=TITLE"`.'


def bare(title: str) -> str:
    """Strip a title of case, spaces and marks, in which it may differ from row to row."""
    return re.sub(r"[\W_]+", "", folded(title))


def _without_edition(title: str) -> str:
    return bare(re.sub(r"\(.*\)|\b(19|20)\d\d\b|\.py$", "", title))


def matching(titles: Mapping[str, int], scenario: Scenario) -> list[str]:
    """Find the titles that the scenario chose, or else those like its name or its game."""
    game, chosen = scenario.game, scenario.settings.log
    if chosen:
        alike = [title for title in titles if bare(title) == bare(chosen.game)]
        return [chosen.game] if chosen.game in titles else alike
    for simple in (bare, _without_edition):
        for name in (scenario.name, game.title, game.name):
            if found := [t for t in titles if simple(t) and simple(t) == simple(name)]:
                return found
    return []


def chosen(titles: Mapping[str, int], scenario: Scenario) -> str:
    """Choose one of the titles, which come with their numbers of games. Raises ValueError."""
    found, asked = matching(titles, scenario), scenario.settings.log
    if len(found) == 1 or (len(titles) == 1 and not asked):
        return (found or list(titles))[0]
    commonest = sorted(found or titles, key=lambda title: -titles[title])
    said = [f"`{printable(title)}` ({titles[title]:,})" for title in commonest[:MOST_LISTED]]
    said += [f"{len(commonest) - MOST_LISTED:,} more"] * (len(commonest) > MOST_LISTED)
    if asked and not found:
        spelled = {title.casefold(): printable(title) for title in titles}
        hint = suggest(asked.game, spelled)
        near = spelled.get(hint.removeprefix("Did you mean `").removesuffix("`?"))
        hint = f"Did you mean `{near}`?" if near else f"It has {listed(said, 'and')}."
        raise ValueError(f"`log.game` is `{asked.game}`, but this log has no such title. {hint}")
    raise ValueError(f"this log has several games: {listed(said, 'and')}. {HOW}")
