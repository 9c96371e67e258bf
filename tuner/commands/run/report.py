"""A run's answer: how the games went, and why."""

from tuner.reporting import findings, players, tabulate
from tuner.reporting.report import Report
from tuner.reporting.tabulate import Answer
from tuner.results.types import Measured


def answer(result: Measured) -> Answer:
    return Answer(
        tabulate.played(result),
        findings.sentences(result),
        [tabulate.by_metric(result), *players.table(result)],
        cards=tabulate.cards(result, result.top),
    )


REPORT = Report(answer)
