"""A scenario's figures and charts as its games come in, and the game behind a bar."""

import contextlib
from collections.abc import Iterator
from typing import Any

from tuner.commands.replay.report import replay_html
from tuner.commands.replay.study import Replay, find_game, find_in_bin
from tuner.core import contest
from tuner.core.errors import InputError
from tuner.core.expressions import parse
from tuner.reporting import words
from tuner.reporting.charts import boards, distributions, endings, styled
from tuner.reporting.charts.narrow import fit
from tuner.reporting.charts.style import Chart, tones
from tuner.results.types import Measured
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.workbench.actions import pins
from tuner.workbench.actions.bench import Bench
from tuner.workbench.actions.charts import for_the_page
from tuner.workbench.actions.outline import differences, outline
from tuner.workbench.actions.pins import Pin
from tuner.workbench.actions.preview import Preview
from tuner.workbench.actions.wording import Wording
from tuner.workbench.limits import Text

MOST_FIGURES = 8
_trained: dict[str, Point] = {}
"""The last point that was played, by its game's name."""


def figures(
    bench: Bench,
    file: str,
    text: Text,
    pinned: Pin | None,
    narrow: bool = False,
    lead: tuple[str, ...] = (),
) -> dict[str, Any]:
    """Send the figures and then each chart, since drawing takes longer than playing.

    `lead` names measures to show first, such as the goal of a study whose design was taken.
    """
    scenario = bench.load(file, text)
    runner, told = bench.runner(scenario), _Figures(bench, file, text, scenario, pinned, lead)
    preview = Preview(scenario, told.replayed)
    if (last := _trained.get(scenario.game.name)) and (
        early := preview.before_training(last, runner)
    ):
        bench.tell(told.of(early) | {"borrowed": True})
    for found in preview.rounds(runner):
        _trained.clear()
        _trained[scenario.game.name] = scenario.base
        bench.tell(told.of(found) | {"pace": preview.pace})
        own, names = found.model_copy(update={"points": found.points[:1]}), []
        with styled(narrow):
            for chart in _charts(own, settled=own.top.games == scenario.base.games):
                names.append(chart.name)
                if narrow:
                    fit(chart.figure)
                bench.tell({"chart": _drawn(chart, own)})
    return {"charts": names}


class _Figures:
    """The tiles of figures, each with its change from the pinned design."""

    def __init__(
        self,
        bench: Bench,
        file: str,
        text: str,
        scenario: Scenario,
        pin: Pin | None,
        lead: tuple[str, ...],
    ) -> None:
        self._bench, self._file, self._text = bench, file, text
        self._scenario, self._pin, self._lead = scenario, pin, lead
        self._outline = outline(scenario)
        self.replayed: Scenario | None = None
        """The pinned design, if it can be played again as it was."""
        if pin and bench.folder.stamp(pin.uses) == pin.stamp:
            with contextlib.suppress(InputError):
                if (pinned := bench.load(file, pin.text)).game.name == scenario.game.name:
                    self.replayed = pinned

    def of(self, found: Measured) -> dict[str, Any]:
        now, pin = found.points[0], self._pin
        first = [name for name in self._lead if name in now.metrics]
        names = list(dict.fromkeys([*first, *found.show, *found.leading]))
        # Every player has a tile, and those stand together.
        wins = contest.wins(found.outcomes)
        at = next((n for n, name in enumerate(names) if name in wins), 0)
        others = [name for name in names if name not in wins][: max(MOST_FIGURES - len(wins), 3)]
        uses = [name for name in self._bench.files_read if name != self._file]
        stamp = self._bench.folder.stamp(uses)
        return {
            "figures": [self._tile(found, name) for name in (*others[:at], *wins, *others[at:])],
            "games": now.games,
            "of": self._scenario.base.games,
            "against": words.against(found, now.skills, now.styles),
            "remarks": [Wording()(f"{each}.") for each in now.remarks],
            "changed": pin and differences(pin.outline, self._outline),
            "files_changed": bool(pin and not self.replayed),
            "pin": {"text": self._text, "uses": uses, "stamp": stamp}
            | {"outline": self._outline, "figures": now.metrics},
        }

    def _tile(self, found: Measured, name: str) -> dict[str, Any]:
        metric, figure = found.metric(name), found.points[0].of(name)
        tone = next((each.tone for each in found.outcomes if each.metric == name), None)
        settings, meaning = self._scenario.settings, Wording()(metric.meaning)
        if name in settings.metrics | settings.summary:
            meaning = f"This design's own measure: `{metric.meaning}`."
        tile = {"name": name, "label": metric.label, "meaning": meaning}
        tile |= {"figure": words.figure(figure, metric), "span": words.span(figure, metric)}
        tile |= {"colour": tones(found)[tone]} if tone else {}
        if found.differences and name in (paired := found.differences[0]).metrics:
            was, change, same = found.points[1].of(name), paired.metrics[name], paired.identical
            return tile | pins.against(self._scenario, metric, was, change, same)
        if self._pin and (kept := self._pin.figures.get(name)):
            change_of = pins.unpaired(figure, kept)
            return tile | pins.against(self._scenario, metric, kept, change_of, kept == figure)
        return tile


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
    return for_the_page(chart) | {"bars": bars}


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
