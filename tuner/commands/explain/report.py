"""What `explain` found, in sentences and tables."""

from collections.abc import Iterator, Sequence

from tuner.commands.explain.result import Drama, Effect, Explained, Nudge
from tuner.core import contest
from tuner.core.errors import listed
from tuner.core.stats import within
from tuner.reporting import diagnosis, findings, players, tabulate, words
from tuner.reporting.report import Report
from tuner.reporting.tabulate import Answer, Cell, Grid, change_cell
from tuner.reporting.words import NUMBER, SHARE

MOST_NAMED, NEARLY_ALL = 6, 0.9


def answer(result: Explained) -> Answer:
    result = as_shown(result)
    said = [*_settings(result), *_elements(result), *_skill(result), *_drama(result)]
    said += findings.expectations(result, result.points)
    tables = [_effects_table(result), _steps_table(result), tabulate.by_metric(result)]
    tables += players.table(result)
    against = words.against(result, result.points[0].skills, result.points[0].styles)
    played = f"{words.count(result.games_played, 'game')}, {against}".rstrip(", ")
    return Answer(played, said, [table for table in tables if table.rows])


def as_shown(result: Explained) -> Explained:
    """With the design's own settings first, and no rate taken below none or above all.

    A change comes from fewer games than the rate as written, and so may overshoot it.
    """
    metric, rate = result.metric(result.target), result.points[0].of(result.target).mean

    def possible(nudge: Nudge | None) -> Nudge | None:
        if nudge is None or rate is None or metric.unit == "number" or not metric.each_game:
            return nudge
        return nudge.model_copy(update={"change": within(nudge.change, -rate, 1 - rate)})

    effects = [
        each.model_copy(update={"down": possible(each.down), "up": possible(each.up)})
        for each in result.effects
    ]
    effects.sort(key=lambda each: (each.idle, not each.own))
    uses = [each.model_copy(update={"removed": possible(each.removed)}) for each in result.elements]
    return result.model_copy(update={"effects": effects, "elements": uses})


def _some(names: Sequence[str]) -> str:
    more = [f"{len(names) - MOST_NAMED:,} more"] * (len(names) > MOST_NAMED)
    return listed([*names[:MOST_NAMED], *more], "and")


def strongest(effect: Effect) -> Nudge:
    return max(effect.nudges, key=lambda n: (n.change.excludes_zero, abs(n.change.mean or 0)))


def _settings(result: Explained) -> Iterator[str]:
    metric, games = result.metric(result.target), words.count(result.games_each, "game")
    clear = [each for each in result.effects if strongest(each).change.excludes_zero]
    rest = [each for each in clear if result.design and not each.own]
    clear = [each for each in clear if each not in rest]
    whose = f"{result.design}'s own settings"

    def moved(effect: Effect) -> str:
        nudge = strongest(effect)
        return f"from {words.value(effect.value)} to {words.value(nudge.to)}"

    def briefly(effects: Sequence[Effect]) -> list[str]:
        return [
            f"{words.lower(e.title)} ({moved(e)}: {words.change(strongest(e).change, metric)})"
            for e in effects
        ]

    if clear:
        change = strongest(clear[0]).change
        yield (
            f"{f'Among {whose}, the' if result.design else 'The'} largest change in "
            f"“{metric.label}” comes from {words.lower(clear[0].title)}: "
            f"in {games}, going {moved(clear[0])} changes it by "
            f"{words.change(change, metric)}{words.likely(change, metric, True)}."
        )
    elif result.effects:
        none = f"None of {whose}" if result.design else "No setting"
        yield f"{none} clearly moves “{metric.label}” in {games}, when nudged a step."
    else:
        yield "This scenario has no numbers to nudge."
    if others := briefly(clear[1:4]):
        first, second = (strongest(each).change for each in clear[:2])
        close = abs(first.mean or 0) - abs(second.mean or 0) < first.margin + second.margin
        verb = "come" if others[1:] else "comes"
        yield f"{'Close behind' if close else 'Next'} {verb} {listed(others, 'and')}."
    yield words.upper(f"as written, {words.state(result.points[0].of(metric.name), metric)}.")
    yield from diagnosis.sentences(result)
    if rest:
        yield f"Outside {result.design}, what matters most is {listed(briefly(rest[:3]), 'and')}."
    if idle := idle_titles(result):
        yield f"A step either way made no difference in {games}: {_some(idle)}."


def idle_titles(result: Explained) -> list[str]:
    """A list or grid whose cells are all idle is named once."""

    def whole(effect: Effect) -> str:
        return effect.title.partition(" (")[0]

    lively = {whole(effect) for effect in result.effects if not effect.idle}
    idle = [each for each in result.effects if each.idle]
    idle.sort(key=lambda each: whole(each) in lively)
    return list(
        dict.fromkeys(words.lower(e.title if whole(e) in lively else whole(e)) for e in idle)
    )


def _elements(result: Explained) -> Iterator[str]:
    games, metric = words.count(result.points[0].games, "game"), result.metric(result.target)
    unused = [each for each in result.elements if not each.uses]
    if steps := [f"{each.name} (`{each.text}`)" for each in unused if each.step]:
        yield f"In {games}, {_some(steps)} never {'fire' if steps[1:] else 'fires'}."
    if cells := [each.name for each in unused if not each.step]:
        yield f"In {games}, {_some(cells)} never {'apply' if cells[1:] else 'applies'}."
    removals = [(each, each.removed.change) for each in result.elements if each.removed]
    if clear := [pair for pair in removals if pair[1].excludes_zero]:
        step, change = max(clear, key=lambda pair: abs(pair[1].mean or 0))
        yield (
            f"Of the steps, leaving out {step.name} (`{step.text}`) makes the largest change: "
            f"{words.change(change, metric)}{words.likely(change, metric, True)}."
        )


def _skill(result: Explained) -> Iterator[str]:
    if result.edge:
        said = [f"{words.figure(win, SHARE)} if {skill}" for skill, win in result.edge.items()]
        wins, seats = list(result.edge.values()), len(contest.wins(result.outcomes))
        verdict = "Skill counts" if wins[-1].above(wins[0]) else "Skill does not clearly count"
        others = words.skill(result.scenarios[0]["skill"])
        rivals = words.count(seats - 1, f"{others} rival")
        yield f"{verdict}. Against {rivals}, one player wins {listed(said, 'and')}."
    elif result.by_skill:
        flat = f"Skill makes no clear difference to “{result.metric(result.target).label}”."
        yield from list(findings.skill(result)) or [flat]
    yield from players.remarks(result)
    yield from players.style(result)


def _drama(result: Explained) -> Iterator[str]:
    drama: Drama | None = result.drama
    point = result.points[0]
    if any(point.of(outcome.metric).mean == 1 for outcome in result.outcomes):
        yield "Every game ends the same way, so the result is never in doubt."
    elif result.drama_needs:
        yield f"The drama curve needs `--budget {result.drama_needs}` or more."
    if drama is None:
        return
    turns = point.of("turns").mean
    still_open = within(drama.open_turns, 0, turns or 0)
    usual = max((point.of(each.metric) for each in result.outcomes), key=lambda e: e.mean or 0)
    if (usual.mean or 0) >= NEARLY_ALL:
        yield f"The result is seldom in doubt: {words.figure(usual, SHARE)} of games end one way."
    else:
        yield (
            f"The result stays open for {words.number(still_open.mean, NUMBER, 0.5)} of a game's "
            f"{words.number(turns, NUMBER, 0.5)} turns{words.likely(still_open, NUMBER)}."
        )
    yield (
        f"In {words.count(drama.games, 'game')}, the likeliest ending clearly changes "
        f"{words.figure(drama.lead_changes, NUMBER)} times a game, and "
        f"{words.figure(drama.comebacks, SHARE)} are clear comebacks"
        f"{words.likely(drama.comebacks, SHARE)}."
    )


def _effects_table(result: Explained) -> Grid:
    metric, rows = result.metric(result.target), []
    for effect in result.effects:
        row = [Cell(words.value(effect.title, 44)), Cell(words.value(effect.value))]
        for nudge in (effect.down, effect.up):
            row += (
                [Cell(words.value(nudge.to)), _change(nudge, result)] if nudge else [Cell("")] * 2
            )
        rows.append(row)
    note = f"Changes in “{metric.label}”. The ranges are widened so that all of them hold together."
    return Grid(
        ["Setting", "Now", "Down to", "Change", "Up to", "Change"],
        1,
        rows,
        (),
        "What matters",
        note,
        12,
    )


def _change(nudge: Nudge, result: Explained) -> Cell:
    if not nudge.differing and not nudge.change.mean:
        return Cell("no difference")
    return change_cell(nudge.change, result.metric(result.target))


def _steps_table(result: Explained) -> Grid:
    rows = [
        [
            Cell(words.upper(each.name)),
            Cell(each.text),
            Cell(f"{each.uses / result.points[0].games:.3g}" if each.uses else "never"),
            _change(each.removed, result) if each.removed else Cell(""),
        ]
        for each in result.elements
        if each.step or not each.uses
    ]
    headings = ["", "", "Times a game", "Change if left out"]
    return Grid(headings, 2, rows, title="Steps, and cells that never apply")


REPORT = Report(answer)
