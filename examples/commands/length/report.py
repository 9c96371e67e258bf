from tuner.reporting import tabulate
from tuner.reporting.report import Report
from tuner.reporting.tabulate import Answer

from .result import Length


def answer(result: Length) -> Answer:
    said = f"A game takes about {result.minutes:.0f} minutes."
    return Answer(tabulate.played(result), [said], [tabulate.by_metric(result)])


REPORT = Report(answer)
