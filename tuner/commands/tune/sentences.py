"""What a tuning run found, in sentences and tables."""

import math
from collections.abc import Iterator
from typing import Any

from tuner.commands.tune import at_other_tables
from tuner.commands.tune.result import Alternative, Check, Tuned
from tuner.core.bots import MIXED
from tuner.core.contest import AGAINST, SHARE
from tuner.core.errors import listed
from tuner.core.evaluate import evaluate
from tuner.core.expressions import parse
from tuner.core.metrics import Metric
from tuner.reporting import matchups, players, words
from tuner.reporting.tabulate import Cell, Grid
from tuner.results.types import PointResult

MOST_POINTS_SAID = 8


def metric_of(result: Tuned, text: str, name: str) -> Metric:
    """A metric by its name, or a stand-in for an expression."""
    if name in [metric.name for metric in result.glossary]:
        return result.metric(name)
    return Metric(text, text, f"`{text}`", "number", each_game=False)


def sentences(result: Tuned) -> Iterator[str]:
    if failed := [check for check in result.checks if not check.met]:
        missed = listed((_wanted(result, check) for check in failed), "and")
        verdict = "is out of reach" if any(c.sure for c in failed) else "was narrowly missed"
        found = f"the search found no design with {missed}"
        if any(check.usual and check.met for check in result.checks):
            found += " that also keeps the other limits"
        yield f"The target {verdict}: {found}. This is the nearest."
    outcome = [_evenness(result) if is_about_evenness(result) else _outcome(result)]
    leads = _is_for_strangers(result)
    forecast = list(at_other_tables.sentences(result, leads))
    yield from forecast + outcome if leads else outcome + forecast
    yield from _second_design(result)
    yield from _other_styles(result)
    if result.across and not is_about_evenness(result):
        yield from _across(result)
    yield from players.remarks(result)
    yield from _usual_limits(result)
    yield from (_check(result, check) for check in result.checks if not (check.usual and check.met))
    yield from _changes(result)
    if result.ties:
        tied = [_params(result, tie.params) for tie in result.ties]
        opening = "As good for this goal" if result.aim.kind == "target" else "Tied with it"
        yield f"{opening}, within the noise: {'; '.join(tied)}."
    yield from _fragility(result)
    yield from _designs(result)
    if not result.games_played:
        yield f"No search was needed. This is measured on {words.count(result.best.games, 'game')}."
        return
    tried = f"{'all ' * result.exhaustive}{words.count(result.designs_tried, 'design')}"
    yield (
        f"The search tried {tried} in {words.count(result.games_played, 'game')}. "
        f"Before and after are measured on {result.best.games:,} others, which it never saw."
    )


def _is_for_strangers(result: Tuned) -> bool:
    """Whether a new design was sought for tables in general, and not for a known one or a level."""
    changed = any(change.before != change.after for change in result.changes)
    return changed and set(result.best.styles) == {MIXED} and result.aim.kind != "target"


def is_about_evenness(result: Tuned) -> bool:
    """Then the goal's own figure averages 50% whatever the design, and says nothing."""
    over_matchups = bool(result.across) and AGAINST in result.across[0].params
    return over_matchups and result.aim.name == SHARE.name and result.aim.kind == "target"


def _evenness(result: Tuned) -> str:
    shares = sorted((point.of(SHARE.name) for point in result.across), key=lambda s: s.mean or 0)
    low, high = (words.figure(share, SHARE) for share in (shares[0], shares[-1]))
    now = f"every side of every matchup takes {low} to {high} of the wins"
    if all(change.before == change.after for change in result.changes):
        why = "Your settings already meet the target" if result.met else "Nothing helped"
        return f"{why}, so nothing changed. As it stands, {now}."
    before = f" Before, {matchups.worst(result.matchups[0])}." if result.matchups else ""
    return f"After tuning, {now}.{before}"


def _outcome(result: Tuned) -> str:
    aim = result.aim
    metric = metric_of(result, aim.text, aim.name)
    before, after = words.figure(aim.before, metric), words.figure(aim.after, metric)
    now = words.state(aim.after, metric)
    if result.styles and result.best.styles:
        now = f"{words.against(result, result.best.skills, result.best.styles)}, {now}"
    if all(change.before == change.after for change in result.changes):
        if result.met and aim.kind == "target":
            return (
                f"Your settings already meet the target, so nothing changed. As it stands, {now}."
            )
        found = result.passed_over and words.figure(result.passed_over, metric)
        tried = f" The best that the search found gives {found}." * bool(found)
        return f"Nothing helped, so your settings stay. As it stands, {now}.{tried}"
    if aim.before.mean is None:
        return f"After tuning, {now}. Before, it had no value."
    if result.improved:
        return f"After tuning, {now}. Before, it was {before}."
    if result.met or any(check.wanted is None for check in result.checks):
        return f"After tuning, {now}. Before, it was {before}, but further from your conditions."
    # A run that an earlier release stored may have changes that did not help.
    return f"The best design found gives {after}, which is not clearly better than your {before}."


def _lead(result: Tuned) -> Metric:
    return result.metric(result.show[0])


def _meets(result: Tuned, value: float) -> bool | None:
    """Whether this value of the leading metric meets the conditions on it. None if it has none."""
    name = result.show[0]
    trees = [parse(check.text) for check in result.checks if check.uses == [name]]
    plain = [tree for tree in trees if tree.names() == [name]]
    if result.aim.kind != "target" or not plain:
        return None
    return all(evaluate(tree, {name: value}) == 1 for tree in plain)


def _better(result: Tuned) -> int:
    """1 if more of the leading metric is only better, -1 if less is, and otherwise 0."""
    if result.aim.kind == "target":
        return bool(_meets(result, math.inf)) - bool(_meets(result, -math.inf))
    return (1 if result.aim.kind == "maximize" else -1) * (result.aim.name == result.show[0])


def _worst(result: Tuned, points: list[PointResult]) -> PointResult:
    lead = _lead(result)
    ranked = players.ranked(points, lead)
    if better := _better(result):
        return ranked[0 if better > 0 else -1]
    if wanted := next((c.wanted for c in result.checks if c.name == lead.name), None):
        return max(ranked, key=lambda p: abs((p.of(lead.name).mean or 0) - sum(wanted) / 2))
    here = result.best.of(lead.name).mean or 0
    return max(ranked, key=lambda point: abs((point.of(lead.name).mean or 0) - here))


def _other_styles(result: Tuned) -> Iterator[str]:
    if result.by_style is None:
        return
    lead, points = _lead(result), result.by_style.points
    worst = _worst(result, [*points, *result.held_out])
    yield f"At its worst style, “{lead.label}” is {players.at(worst, lead)}."
    if warning := players.for_few(points, [p for p in points if _holds(result, p, lead)]):
        yield warning


def cards(result: Tuned) -> list[tuple[str, str, str]]:
    """The leading metric against strangers, as tuned, at its worst style, and as it was before."""
    assert result.by_style
    lead, worst = _lead(result), _worst(result, [*result.by_style.points, *result.held_out])
    table = "at the mixed table" if set(result.best.styles) == {MIXED} else "at your table"
    figures = {
        f"{lead.label}, {table}": result.best.of(lead.name),
        "The same, before tuning": result.baseline.of(lead.name),
        f"Worst style: {words.style(worst.params['style'])}": worst.of(lead.name),
    }
    found = [(name, words.figure(f, lead), words.span(f, lead)) for name, f in figures.items()]
    if result.strangers:
        card = (
            f"{lead.label}, at a new table",
            at_other_tables.figure(result.strangers.mean, lead),
            "",
        )
        found.insert(0 if _is_for_strangers(result) else len(found), card)
    return found


def _second_design(result: Tuned) -> Iterator[str]:
    aim = result.aim
    for design in (each for each in result.designs if each.changes):
        changes = words.count(design.changes or 0, "change")
        said = f"To stay nearer to your own design, take tuned-2.yaml, which makes {changes}"
        now, lead = design.point.of(result.show[0]), _lead(result)
        said += f". With it, “{lead.label}” is {words.figure(now, lead)}"
        ends = aim.before.mean, now.mean, aim.after.mean
        if aim.name == lead.name and result.improved and None not in ends:
            before, smallest, best = (end or 0 for end in ends)
            said += f", which is {(smallest - before) / (best - before):.0%} of the gain"
        yield f"{said}."


def _usual_limits(result: Tuned) -> Iterator[str]:
    """Those that are kept, in one sentence. One that is missed gets a sentence of its own."""

    def figures(everywhere: bool) -> list[str]:
        return [
            f"“{metric.label}” is "
            + words.figure((check.worst or result.best).of(metric.name), metric)
            for check in result.checks
            if check.usual and check.met and check.everywhere == everywhere
            for metric in map(result.metric, check.uses)
        ]

    overall, at_worst = figures(everywhere=False), figures(everywhere=True)
    if overall:
        worst = f" At the worst for any one team, {listed(at_worst, 'and')}." if at_worst else ""
        yield f"It keeps the limits for a lively game: {listed(overall, 'and')}.{worst}"


def _where(point: PointResult) -> str:
    params, pairing = dict(point.params), ""
    style = params.pop("style", None) if list(params)[-2:] != ["style", AGAINST] else None
    if AGAINST in params:
        other, one = (words.value(params.popitem()[1]) for _ in range(2))
        pairing = f"for {one} against {other}"
    said = [f"`{path}` at {words.value(v)}" for path, v in params.items()]
    parts = [
        pairing,
        f"with {listed(said, 'and')}" if said else "",
        style and f"against {words.team(style)}",
    ]
    return " ".join(filter(None, parts))


def _figures(result: Tuned, point: PointResult, names: list[str], sure: bool = True) -> str:
    said = [f"{n} is {words.judged(point.of(n), result.metric(n), sure)}" for n in names]
    return listed(said or ["it uses no metric"], "and")


def _across(result: Tuned) -> Iterator[str]:
    """An average must never hide a point that fails."""
    lead, worst, paths = _lead(result), _worst(result, result.across), [*result.across[0].params]
    # The sentence on skills has those figures.
    if not (paths == ["skill"] and result.by_skill):
        over = listed((f"`{path}`" for path in paths), "and")
        yield f"Those are averages over {words.count(len(result.across), 'point')} of {over}."
        if len(result.across) <= MOST_POINTS_SAID:
            each = (f"{words.figure(p.of(lead.name), lead)} {_where(p)}" for p in result.across)
            yield f"“{lead.label}” is {listed(each, 'and')}."
        said = f"{_where(worst)}, “{lead.label}” is {words.figure(worst.of(lead.name), lead)}"
        if not _holds(result, worst, lead):
            yield f"Take care: {said}."
        elif len(result.across) > MOST_POINTS_SAID:
            yield f"At the worst point, {said}."
    for index, check in enumerate(result.checks):
        failing = [p for p in result.across if index < len(p.expect) and not p.expect[index].met]
        if failing and check.met and not check.usual:
            first, count = failing[0], f"{len(failing)} of the {len(result.across)} points"
            because = _figures(result, first, first.expect[index].uses)
            yield (
                f"Take care: {_wanted(result, check)} is met on average, but not at {count}: "
                f"{_where(first)}, {because}. Under `every`, a condition must hold at each."
            ) + _pairings_hint(list(first.params))


def _pairings_hint(paths: list[str]) -> str:
    keys = [path.split(".")[-1] for path in paths if path.startswith("players.")]
    twice = next((key for key in keys if keys.count(key) > 1), None)
    return f" To even out every pairing, use `matchups: {twice}` too." if twice else ""


def _designs(result: Tuned) -> Iterator[str]:
    if result.designs_asked > 1 and len(result.designs) > 1:
        for number, design in enumerate(result.designs, 1):
            figure = words.figure(design.point.of(result.show[0]), _lead(result))
            yield f"Design {number}, “{_lead(result).label}” {figure}. {character(result, design)}"
    if 0 < len(result.designs) < result.designs_asked:
        found = f"{len(result.designs)} of the {result.designs_asked} designs asked for"
        yield f"That is {found}: the search found no more that are good and play differently."


def character(result: Tuned, design: Alternative) -> str:
    """The game's own line, and the metric on which it stands furthest from all the others."""

    def apart(metric: Metric) -> float:
        own = design.point.of(metric.name)
        others = [d.point.of(metric.name) for d in result.designs if d is not design]
        if own.mean is None or not others or any(other.mean is None for other in others):
            return 0
        gaps = [(own.mean - (o.mean or 0)) / (own.margin + o.margin + 1e-12) for o in others]
        return min(gaps, key=abs) if min(gaps) * max(gaps) > 0 else 0

    metric = max(result.glossary, key=lambda each: abs(apart(each)))
    if abs(gap := apart(metric)) < 1:
        return design.character or f"It has {_params(result, design.point.params)}."
    figure = words.figure(design.point.of(metric.name), metric)
    most = f"“{metric.label}” is {'highest' if gap > 0 else 'lowest'} with this one, at {figure}."
    return f"{design.character} {most}".strip()


def _wanted(result: Tuned, check: Check) -> str:
    if check.wanted is None:
        return f"`{check.text}`"
    metric, (low, high) = metric_of(result, check.text, check.name), check.wanted
    ends = " to ".join(words.number(end, metric, (high - low) / 2) for end in (low, high))
    return f"“{metric.label}” of {ends}{'%' * (metric.unit != 'number')}"


def _check(result: Tuned, check: Check) -> str:
    if check.worst and (check.worst.params or MIXED in check.worst.styles):
        where = _where(check.worst) or "at the mixed table"
        figures = f"{where}, {_figures(result, check.worst, check.uses, check.sure)}"
        verdict = "holds everywhere" if check.met else "does not hold everywhere"
        doubt = words.doubt(check, "That is close enough for luck to decide.")
        return f"The condition `{check.text}` {verdict}. At its worst, {figures}.{doubt}"
    if check.after is None:
        kind, because = "requirement", _figures(result, result.best, check.uses, check.sure)
    else:
        metric = metric_of(result, check.text, check.name)
        kind = "target for"
        because = f"it is {words.figure(check.after, metric)}{words.likely(check.after, metric)}"
    doubt = words.doubt(check, "That is close enough for luck to decide.")
    verdict = "met" if check.met else "not met"
    return f"The {kind} {_wanted(result, check)} is {verdict}: {because}.{doubt}"


def _params(result: Tuned, params: dict[str, Any]) -> str:
    said = [f"{words.lower(c.title)} {words.value(params[c.path], 200)}" for c in result.changes]
    return listed(said, "and")


def _changes(result: Tuned) -> Iterator[str]:
    said = []
    for change in (change for change in result.changes if change.before != change.after):
        values = f" from {words.value(change.before)} to {words.value(change.after)}"
        said.append(words.lower(change.title) + values * (not isinstance(change.after, list)))
    if said:
        yield f"What changed: {listed(said, 'and')}."


def _fragility(result: Tuned) -> Iterator[str]:
    """The result at each skill, with a warning if it is good at one of them only."""
    if result.by_skill is None:
        return
    lead, points = result.metric(result.show[0]), result.by_skill.points
    figures = {str(point.params["skill"]): point.metrics[lead.name] for point in points}
    said = listed(
        (
            f"{words.figure(f, lead)} {words.against(result, [skill])}"
            for skill, f in figures.items()
        ),
        "and",
    )
    holding = [str(point.params["skill"]) for point in points if _holds(result, point, lead)]
    if len(holding) == len(points):
        yield f"At each skill, “{lead.label}” is {said}."
        return
    only = (
        f"for {listed(holding, 'and')} {result.players_noun} only"
        if holding
        else "at none of the named skills"
    )
    mixed = len(set(result.best.skills)) > 1
    advice = "" if mixed else " To tune for several, add `across: {skill: [novice, casual]}`."
    yield f"Take care: this holds {only}. “{lead.label}” is {said}.{advice}"


def _holds(result: Tuned, point: PointResult, lead: Metric) -> bool:
    there, here = point.metrics[lead.name], result.best.metrics[lead.name]
    if there.low is None or there.high is None or here.mean is None:
        return True
    for check in result.checks:
        if check.wanted and check.name == lead.name and check.met:
            return there.low <= check.wanted[1] and there.high >= check.wanted[0]
    if _meets(result, here.mean):
        return any(_meets(result, end) for end in (there.low, there.mean or 0, there.high))
    return players.holds(point, result.best, lead, _better(result))


def as_lines(value: Any) -> list[str]:
    """A setting for the table of changes: a line for each step of a program or row of a grid."""
    if not isinstance(value, list) or not any(isinstance(v, list | str | dict) for v in value):
        return [words.value(value, 500)]
    # A grid's side is odd, so rows of two are squares.
    if all(isinstance(item, list) and len(item) != 2 for item in value):
        return [" ".join(map(str, row)) for row in value]
    return [f"{number}. {words.value(item, 1100)}" for number, item in enumerate(value, 1)]


def designs_table(result: Tuned) -> Grid:
    """Each design by its file. Their settings are on their sheets, if the game has any."""
    if not result.sheet:
        titles = [change.title for change in result.changes]
        return points_table(result, [design.point for design in result.designs], titles)
    files = zip(result.written_scenarios(), result.designs, strict=True)
    points = [design.point.model_copy(update={"params": {"file": name}}) for name, design in files]
    return points_table(result, points, ["File"])


def smallest_change(result: Tuned) -> dict[str, list[str]]:
    """The lines of each setting that the smallest change alters, by its path."""
    return {
        change.path: as_lines(design.point.params[change.path])
        for design in result.designs
        for change in result.changes
        if design.changes and design.point.params[change.path] != change.before
    }


def points_table(result: Tuned, points: list[PointResult], titles: list[str]) -> Grid:
    metrics = [result.metric(name) for name in result.show[:5]]
    rows = [
        [Cell(words.value(value, 200)) for value in point.params.values()]
        + [
            Cell(words.figure(point.metrics[m.name], m), words.span(point.metrics[m.name], m))
            for m in metrics
        ]
        for point in points
    ]
    return Grid([*titles, *(metric.label for metric in metrics)], len(titles), rows)
