"""A scenario's figures and charts as its games come in, and the game behind a bar."""

from collections.abc import Iterator
from typing import Any

from tuner.commands.replay.report import replay_html
from tuner.commands.replay.study import Replay, find_game, find_in_bin
from tuner.core.errors import InputError
from tuner.core.expressions import parse
from tuner.reporting import words
from tuner.reporting.charts import boards, distributions, endings, styled
from tuner.reporting.charts.alternative import described
from tuner.reporting.charts.narrow import fit
from tuner.reporting.charts.style import Chart
from tuner.reporting.pictures import as_svg
from tuner.results.types import Measured
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.workbench.actions.bench import Bench, Text
from tuner.workbench.actions.preview import Preview

MOST_FIGURES = 8
_trained: dict[str, Point] = {}
"""The last point that was played, by its game's name."""


def figures(
    bench: Bench, file: str, text: Text, pinned: Text | None, narrow: bool = False
) -> dict[str, Any]:
    """The figures go first, and then each chart, since drawing takes longer than playing."""
    scenario = bench.load(file, text)
    preview, runner = (
        Preview(scenario, _pinned(bench, file, pinned, scenario)),
        bench.runner(scenario),
    )
    if (last := _trained.get(scenario.game.name)) and (
        early := preview.before_training(last, runner)
    ):
        bench.tell(_figures(early, scenario) | {"borrowed": True})
    for found in preview.rounds(runner):
        _trained.clear()
        _trained[scenario.game.name] = scenario.base
        bench.tell(_figures(found, scenario))
        own, names = found.model_copy(update={"points": found.points[:1]}), []
        with styled(narrow):
            for chart in _charts(own, settled=own.top.games == scenario.base.games):
                names.append(chart.name)
                if narrow:
                    fit(chart.figure)
                bench.tell({"chart": _drawn(chart, own)})
    return {"charts": names}


def _pinned(bench: Bench, file: str, text: str | None, now: Scenario) -> Scenario | None:
    pinned = None if text is None else bench.load(file, text)
    return pinned if pinned and pinned.game.name == now.game.name else None


def _figures(found: Measured, scenario: Scenario) -> dict[str, Any]:
    now, *pinned = found.points
    rows = []
    for name in list(dict.fromkeys([*found.show, *found.leading]))[:MOST_FIGURES]:
        metric, figure = found.metric(name), now.of(name)
        row = {"name": name, "label": metric.label, "meaning": metric.meaning, "mean": figure.mean}
        row |= {"figure": words.figure(figure, metric), "span": words.span(figure, metric)}
        if pinned and (change := found.differences[0].metrics.get(name)):
            said = words.change(change, metric) if change.excludes_zero else "no clear change"
            said = "the same" if found.differences[0].identical else said
            row |= {"pinned": words.figure(pinned[0].of(name), metric), "change": said}
        rows.append(row)
    return {
        "figures": rows,
        "games": now.games,
        "of": scenario.base.games,
        "against": words.against(found, now.skills, now.styles),
        "remarks": [f"{words.upper(each)}." for each in now.remarks],
    }


def _charts(found: Measured, settled: bool) -> Iterator[Chart]:
    yield from endings.histogram_bars(found)
    if settled or not found.top.histograms:
        yield from endings.outcome_mix(found)
    if settled:
        yield from distributions.histograms(found)
        yield from boards.heat_maps(found)


def _drawn(chart: Chart, found: Measured) -> dict[str, Any]:
    bars = {f"ending-{n}": found.metric(o.metric).label for n, o in enumerate(found.outcomes)}
    for n, each in enumerate(found.top.histograms):
        labels = (f"{each.axis} {name}" if name.isdigit() else name for name in each.bins)
        bars |= {f"bin-{n}-{index}": label for index, label in enumerate(labels)}
    about = {key: getattr(chart, key) for key in ("name", "title", "caption")}
    return about | {
        "svg": as_svg(chart.figure),
        "alt": described(chart.title, chart.figure),
        "bars": bars,
    }


def watch(bench: Bench, file: str, text: Text, bar: str) -> str:
    """The first game that a bar counts, as the report's own replay."""
    scenario = bench.load(file, text)
    point, runner, (kind, *places) = scenario.base, bench.runner(scenario), bar.split("-")
    if kind == "ending":
        number = find_game(point, parse(point.match.outcomes[int(places[0])].metric), runner)
    else:
        number = find_in_bin(point, int(places[0]), int(places[1]), runner)
    if number is None:
        raise InputError("No game ends that way any more.")
    return replay_html(Replay(scenario, number, None).play(runner))
