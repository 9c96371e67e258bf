"""How a real table plays, in sentences and a table."""

from collections.abc import Iterator

from tuner.commands.calibrate.result import Calibrated, TableFit
from tuner.core.bots import MIXED
from tuner.core.errors import listed
from tuner.reporting import logs, words
from tuner.reporting.tabulate import Answer, Cell, Grid

CLEAR, POSSIBLE = 0.8, 0.05


def percent(chance: float) -> str:
    """A fit is never certain."""
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"


def label(style: str) -> str:
    return "None of these" if style == MIXED else words.upper(words.style(style))


def in_order(table: TableFit) -> dict[str, float]:
    return dict(sorted(table.chances.items(), key=lambda each: each[0] == MIXED))


def grid(table: TableFit) -> Grid:
    rows = [
        [Cell(label(style)), Cell(table.about.get(style, "")), Cell(percent(chance))]
        for style, chance in in_order(table).items()
    ]
    return Grid(["Style", "How they play", "Chance"], 2, rows, title="Styles")


def answer(result: Calibrated, table: TableFit) -> Answer:
    played = f"{words.count(table.decisions, 'decision')} in {words.count(table.games, 'game')}"
    advice = "`tuner tune` on calibrated.yaml finds a design for these players."
    return Answer(played, [*from_moves(table), advice], [grid(table)])


def _possible(table: TableFit) -> list[str]:
    return [words.team(style) for style, chance in table.chances.items() if chance >= POSSIBLE]


def from_moves(table: TableFit) -> Iterator[str]:
    best, skill = table.likeliest, table.skill
    if not table.recognised:
        yield "Your table plays like none of our named styles, so trust this fit less."
    elif table.chances[best] >= CLEAR:
        yield f"Your table plays most like {words.team(best)}: {words.lower(table.about[best])}"
    else:
        yield f"Your table's games look like those of {listed(_possible(table))}."
    yield (
        f"Its moves are those of skill {skill.mean:g} (likely {skill.low:g} to {skill.high:g}): "
        f"{words.near_skill(skill.mean or 0)}."
    )
    doubt = " The mixed part is what is still in doubt." * ("% mixed" in table.style)
    yield f"From {words.count(table.games, 'game')}, its style is `{table.style}`.{doubt}"
    if table.people:
        seats = f"seat{'s' * (len(table.people) > 1)} {listed(map(str, table.people), 'and')}"
        yield f"That is for {seats}. The other seats keep their bots."
    yield from logs.left_out(table.left_out)


def from_results(table: TableFit) -> Iterator[str]:
    # A list of styles misleads if those that it leaves out have a fair chance between them.
    possible, left_out = _possible(table), sum(c for c in table.chances.values() if c < POSSIBLE)
    if table.chances[table.likeliest] >= CLEAR:
        yield f"For style, the results look most like those of {words.team(table.likeliest)}."
    elif len(possible) > len(table.chances) / 2 or left_out > 1 - CLEAR:
        yield "These results tell little of style. The moves of a few games would tell far more."
    else:
        yield f"For style, the results could be those of {listed(possible)}."
    if table.adopted:
        yield (
            "The scenario's own style does not fit them, so the skill above and calibrated.yaml "
            f"are for `style: {table.style}`."
        )
