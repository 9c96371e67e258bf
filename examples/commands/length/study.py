from tuner.commands.request import Request
from tuner.runner.pool import Runner
from tuner.scenario.scenario import Scenario
from tuner.studies.estimates import point_result
from tuner.studies.measuring import measure
from tuner.studies.study import Study

from .result import Length


class LengthStudy(Study):
    def __init__(self, scenario: Scenario, pace: int) -> None:
        flags = ["--pace", str(pace)]  # Whatever decides the result, beyond the scenario.
        super().__init__("length", [scenario], flags, scenario.warnings(swept=False))
        self._pace = pace

    def play(self, runner: Runner) -> Length:
        point = self.scenario.base
        (tally,) = measure([[point]], runner)
        found = point_result({}, point, tally)
        minutes = (found.of("turns").mean or 0) * self._pace
        return Length(**self.heading([point]), axes=[], points=[found], minutes=minutes)


def plan(request: Request) -> Study:
    return LengthStudy(request.load(), request.count("pace", most=60) or 2)


def suits(scenario: Scenario) -> bool:
    return any(metric.name == "turns" for metric in scenario.base.metrics)
