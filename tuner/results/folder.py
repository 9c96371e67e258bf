"""The run folder: naming it, writing it without harm to anything else, and reading it back."""

import csv
import io
import json
import os
import re
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import yaml
from pydantic import TypeAdapter, ValidationError

from tuner.core.errors import InputError, Mistake, Place
from tuner.core.files import as_bytes, encodable, replacing, sheet_encoding, try_writing
from tuner.results import tables
from tuner.results.types import FORMAT, Stored

RESULTS = "results.json"
REPORT = "report.html"
FIGURES = "figures"
GAMES = "games.csv"
TUNED = "tuned.yaml"
CALIBRATED = "calibrated.yaml"
SHEET = "sheet.html"
CARD = "card.html"
_OURS = re.compile(
    rf"{RESULTS}|results\.csv|{REPORT}|{FIGURES}|{GAMES}|{TUNED}|{SHEET}|{CARD}|{CALIBRATED}"
    r"|(scenario|tuned)(-\d+)?\.yaml|tuned-.*\.csv"
)


def choose(wanted: str | PathLike[str] | None, name: str, command: str, run_id: str) -> Path:
    slug = re.sub(r"[\W_]+", "-", encodable(name.casefold()))[:40].strip("-") or "scenario"
    return Path("reports", f"{slug}-{command}-{run_id[:8]}") if wanted is None else Path(wanted)


def check_free(folder: Path, run_id: str, files: Mapping[str, str]) -> None:
    """Refuse a folder where writing this run would replace anything but this same run."""
    for name in filter(_OURS.fullmatch, (Path(name).parts[0] for name in files)):
        raise refusal(Path(name), "a run's folder needs this name for itself. Rename the game's.")
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        try_writing(nearest)
        names = [path.name for path in folder.iterdir()] if nearest == folder else []
        # A game's copy may have been edited since, even in this run's own folder.
        edited = [
            name
            for name, text in files.items()
            if (folder / name).exists() and not _holds(folder / name, text)
        ]
    except OSError as error:
        raise refusal(folder, f"cannot write here: {error.strerror}.") from None
    stored = _stored_id(folder)
    clashes = edited + sorted(name for name in names if _OURS.fullmatch(name) and stored != run_id)
    if clashes:
        other = stored not in (None, run_id)
        held = "a different run" if other else f"a `{clashes[0]}` that would be lost"
        raise refusal(folder, f"this folder holds {held}. Choose another, or clear it yourself.")


def _holds(path: Path, text: str) -> bool:
    same_text = path.read_text(encoding="utf-8-sig", errors="replace") == text
    return same_text or path.read_bytes() == as_bytes(text)


def clear_drafts(folder: Path) -> None:
    """Those that a killed run left."""
    for path in (*folder.glob(".*"), *folder.glob(f"{FIGURES}/.*")):
        if re.match(r"\.tuner-draft-[0-9a-f]{8}-", path.name):
            path.unlink()


def _stored_id(folder: Path) -> Any:
    try:
        return json.loads((folder / RESULTS).read_bytes())["run_id"]
    except (OSError, ValueError, KeyError, TypeError):
        return None


def refusal(path: Path, message: str) -> InputError:
    return InputError(Mistake(message, place=Place(str(path))))


def write_text(path: Path, text: str) -> None:
    encoding = sheet_encoding(text) if path.suffix == ".csv" else "utf-8"
    with replacing(path) as draft, draft.open("w", encoding=encoding, newline="") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())


def scenario_files(result: Stored) -> dict[str, str]:
    """Each scenario's file name and text."""
    return {
        "scenario.yaml" if number == 1 else f"scenario-{number}.yaml": to_yaml(scenario)
        for number, scenario in enumerate(result.scenarios, 1)
    }


def write(result: Stored, folder: Path) -> None:
    # This one goes first, since it is what marks the others as this run's.
    write_text(folder / RESULTS, to_json(result))
    for name, text in scenario_files(result).items():
        write_text(folder / name, text)
    for name, text in result.files.items():
        # A `results.json` from elsewhere could name any path.
        inside = not Path(name).anchor and ".." not in Path(name).parts
        if not (path := folder / (name if inside else Path(name).name)).exists():
            with replacing(path) as draft:
                draft.write_bytes(as_bytes(text))
    for name, scenario in result.written_scenarios().items():
        write_text(folder / name, to_yaml(scenario))
    for name, cards in result.written_sheets().items():
        text_of = io.StringIO()
        csv.writer(text_of, lineterminator="\n").writerows(map(tables.csv_cell, c) for c in cards)
        write_text(folder / name, text_of.getvalue())
    rows = result.rows()
    table = io.StringIO()
    writer = csv.DictWriter(table, list({key: None for row in rows for key in row}))
    writer.writeheader()
    writer.writerows({key: tables.csv_cell(value) for key, value in r.items()} for r in rows)
    write_text(folder / "results.csv", table.getvalue())


def read(folder: Path, type_of: Callable[[str], Any]) -> Stored:
    """Read a stored run. `type_of` gives the type of a command's result, from its name."""
    path = folder if folder.name == RESULTS else folder / RESULTS
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            newer = f"this run has format {data['format']}, and this tuner reads up to {FORMAT}."
            raise refusal(path, f"{newer} Update tuner to open it.")
        result: Stored = TypeAdapter(type_of(data["command"])).validate_python(data)
    except InputError:
        raise
    except OSError:
        raise refusal(folder, f"expected a run's folder, with a {RESULTS} in it.") from None
    except (ValidationError, ValueError, KeyError, TypeError):
        raise refusal(path, "this file is damaged, or tuner did not write it.") from None
    return result.model_copy(update={"folder": str(path.parent)})


def to_json(result: Stored) -> str:
    data = json.loads(result.model_dump_json())
    # The bulky replays go last, where they hide nothing from a reader.
    ordered = {key: data[key] for key in sorted(data, key="examples".__eq__)}
    return json.dumps(ordered, ensure_ascii=False, indent=1) + "\n"


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    if "\n" in text:
        return dumper.represent_scalar("tag:yaml.org,2002:str", text, style="|")
    if text.startswith(tuple("\u201c\u201d\u201e\u2018\u2019")):
        # Bare, it would be read back without its curly quotes.
        return dumper.represent_scalar("tag:yaml.org,2002:str", text, style="'")
    # tuner reads by key, so a number kept as text needs no quotes.
    tag = "int" if re.fullmatch(r"0|[1-9]\d*", text, re.ASCII) else "str"
    return dumper.represent_scalar(f"tag:yaml.org,2002:{tag}", text)


def _list(dumper: _Dumper, items: list[Any]) -> yaml.Node:
    short = all(not isinstance(item, list | dict) and " " not in str(item) for item in items)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=short)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(list, _list)


def to_yaml(data: dict[str, Any]) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1000)
