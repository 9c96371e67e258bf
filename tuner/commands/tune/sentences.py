"""These sentences say what a search found, in the order in which the report gives them."""

from collections.abc import Iterator
from typing import Any

from tuner.commands.tune import at_other_tables, conditions
from tuner.commands.tune.reading import is_about_evenness, is_for_strangers, leading, metric_of
from tuner.commands.tune.result import Alternative, Tuned
from tuner.core.contest import SHARE
from tuner.core.errors import listed
from tuner.core.metrics import Metric
from tuner.reporting import matchups, players, words


def sentences(result: Tuned) -> Iterator[str]:
    if failed := [check for check in result.checks if not check.met]:
        missed = listed((conditions.wanted(result, check) for check in failed), "and")
        verdict = "is out of reach" if any(c.sure for c in failed) else "was narrowly missed"
        found = f"the search found no design with {missed}"
        if any(check.usual and check.met for check in result.checks):
            found += " that also keeps the other limits"
        yield f"The target {verdict}: {found}. This is the nearest."
    outcome = [_evenness(result) if is_about_evenness(result) else _outcome(result)]
    leads = is_for_strangers(result)
    forecast = list(at_other_tables.forecast(result, leads))
    yield from forecast + outcome if leads else outcome + forecast
    yield from _second_design(result)
    yield from at_other_tables.at_each_style(result)
    if result.across and not is_about_evenness(result):
        yield from conditions.at_each_point(result)
    yield from players.remarks(result)
    yield from conditions.usual_limits(result)
    yield from (
        conditions.checked(result, check)
        for check in result.checks
        if not (check.usual and check.met)
    )
    yield from _changes(result)
    if result.ties:
        tied = [_params(result, tie.params) for tie in result.ties]
        opening = "As good for this goal" if result.aim.kind == "target" else "Tied with it"
        yield f"{opening}, within the noise: {'; '.join(tied)}."
    yield from at_other_tables.at_each_skill(result)
    yield from _designs(result)
    if not result.games_played:
        yield f"No search was needed. This is measured on {words.count(result.best.games, 'game')}."
        return
    tried = f"{'all ' * result.exhaustive}{words.count(result.designs_tried, 'design')}"
    yield (
        f"The search tried {tried} in {words.count(result.games_played, 'game')}. "
        f"Before and after are measured on {result.best.games:,} others, which it never saw."
    )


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


def _second_design(result: Tuned) -> Iterator[str]:
    aim = result.aim
    if result.most_changes and not any(each.changes for each in result.designs):
        yield (
            "No small change to your own design helps much: the search tried up to "
            f"{words.count(result.most_changes, 'change')}."
        )
    for design in (each for each in result.designs if each.changes):
        changes = words.count(design.changes or 0, "change")
        said = f"To stay nearer to your own design, take tuned-2.yaml, which makes {changes}"
        now, lead = design.point.of(result.show[0]), leading(result)
        said += f". With it, “{lead.label}” is {words.figure(now, lead)}"
        ends = aim.before.mean, now.mean, aim.after.mean
        if aim.name == lead.name and result.improved and None not in ends:
            before, smallest, best = (end or 0 for end in ends)
            said += f", which is {(smallest - before) / (best - before):.0%} of the gain"
        yield f"{said}."


def _designs(result: Tuned) -> Iterator[str]:
    if result.designs_asked > 1 and len(result.designs) > 1:
        for number, design in enumerate(result.designs, 1):
            figure = words.figure(design.point.of(result.show[0]), leading(result))
            said = f"Design {number}, “{leading(result).label}” {figure}."
            yield f"{said} {character(result, design)}"
    if 0 < len(result.designs) < result.designs_asked:
        found = f"{len(result.designs)} of the {result.designs_asked} designs asked for"
        yield f"That is {found}: the search found no more that are good and play differently."


def character(result: Tuned, design: Alternative) -> str:
    """Describe a design in the game's words, and by the metric that most sets it apart."""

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
