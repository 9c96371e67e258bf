"""Running a study, as its command does."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from tuner.api import requests
from tuner.api.execute import carry_out
from tuner.api.result import stored_of
from tuner.core import contest
from tuner.core.errors import InputError
from tuner.results import folder as folders
from tuner.scenario.scenario import Scenario
from tuner.workbench.actions.bench import Bench, Text
from tuner.workbench.actions.table import for_table
from tuner.workbench.folder import LOGS

FOR_THE_TABLE = "tune for this table"
STUDIES: dict[str, tuple[Callable[..., requests.Request], str, tuple[str, ...]]] = {
    "run": (requests.RunRequest, "How does it go, and why?", ()),
    "sweep": (requests.SweepRequest, "What changes as its settings change?", ("vary", "values")),
    "tune": (requests.TuneRequest, "Which design comes nearest to its goal?", ("budget",)),
    "explain": (requests.ExplainRequest, "Which settings matter most?", ()),
    "fairness": (requests.FairnessRequest, "What is each handicap worth?", ()),
    "handicaps": (
        requests.HandicapsRequest,
        "Who gets which handicap?",
        ("log", "tonight", "ladder"),
    ),
    "tournament": (requests.TournamentRequest, "Who beats whom?", ()),
    "cards": (requests.CardsRequest, "Which cards are too strong, or never taken?", ()),
}
"""Each with its question, and what the page may ask along with it."""


def offered(scenario: Scenario) -> list[dict[str, Any]]:
    """Those that make sense for this game, and what each still needs."""
    game, settings = scenario.game, scenario.settings
    rivals = len(contest.wins(scenario.base.match.outcomes)) > 1
    ladder = game.ladder(settings.rules) or settings.fairness
    suits = {
        "fairness": rivals and ladder,
        "handicaps": rivals and ladder,
        "tournament": rivals,
        "cards": rivals and game.cards,
    }
    tunes = settings.tune or game.usual_tune
    needs = {} if tunes else {"tune": "Give the scenario a `tune` key first, under Text."}
    return [
        {"command": name, "question": question, "options": options, "needs": needs.get(name)}
        for name, (_, question, options) in STUDIES.items()
        if suits.get(name, True)
    ]


def study(
    bench: Bench, command: str, file: str, text: Text, options: dict[str, str]
) -> dict[str, Any]:
    scenario = bench.load(file, text).checked()
    if command == FOR_THE_TABLE:
        scenario, command = for_table(bench, file, scenario).checked(), "tune"
    if command not in STUDIES or options.keys() - {*STUDIES[command][2]}:
        raise InputError(f"the workbench has no such study as `{command}` with those options.")
    asked: dict[str, Any] = {key: value for key, value in options.items() if value.strip()}
    if (values := asked.pop("values", "")) or "vary" in asked:
        asked["vary"] = {asked.get("vary", ""): values}
    if "log" in asked:
        asked["log"] = bench.folder.inside(asked["log"], LOGS)
    planned = STUDIES[command][0](sources=[scenario], **asked).study()

    def named() -> Path:
        return folders.choose(None, planned.name, planned.command, planned.run_id)

    result = carry_out(
        planned, None, None, lambda: bench.folder.inside(str(named())), bench.progress
    )
    stored, folder = stored_of(result), named().as_posix()
    pages = {
        "Open the report": folders.REPORT,
        "Print": folders.SHEET,
        "Print the card": folders.CARD,
    }
    return {
        "findings": result.findings,
        "warnings": stored.warnings,
        "run": folder,
        "pages": {
            k: f"{folder}/{page}" for k, page in pages.items() if Path(folder, page).exists()
        },
        "designs": list(folders.written_scenarios(stored)),
    }
