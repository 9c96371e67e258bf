"""From a log's file, or its pages, to the table that holds its games."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tuner.core.errors import InputError, Mistake, Place, listed
from tuner.scenario.playtests import bg_stats, geek_xml, titles
from tuner.scenario.playtests.headings import Headings
from tuner.scenario.playtests.measures import Measures
from tuner.scenario.playtests.sheet import Sheet, quoted, several, sheets_of
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.spreadsheets import readings_of

MAX_BYTES = 50_000_000


def contents(paths: Sequence[Path]) -> dict[str, bytes]:
    """Read each file's bytes, by its name. A folder stands for the XML pages in it."""
    found, room = {}, MAX_BYTES
    for path in (page for each in paths for page in sorted(each.glob("*.xml")) or [each]):
        try:
            with path.open("rb") as file:
                found[str(path)] = data = file.read(room + 1)
        except OSError as error:
            raise _refusal(f"cannot read this file: {error.strerror}.", str(path)) from None
        if (room := room - len(data)) < 0:
            raise _refusal(f"a log holds at most {MAX_BYTES:,} bytes.", str(path))
    return found


def sheet_of(files: Mapping[str, bytes], shown: str, scenario: Scenario, most: int) -> Sheet:
    """Read the log's table, as far as its first `most` rows or exported plays."""
    others = [name for name, data in files.items() if not geek_xml.is_xml(data)]
    if not others:
        return geek_xml.read_pages(files, shown, most)
    if len(files) > 1:
        message = "only BoardGameGeek's XML may come in several files. Put these games in one."
        raise _refusal(message, others[-1])
    (data,), measures = files.values(), Measures(scenario)
    is_json = shown.casefold().endswith((".json", ".bgsplay"))
    if is_json or data[:1000].lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{"):
        return bg_stats.read_export(data, shown, most, measures.has_teams)
    sheets = sheets_of(readings_of(data, Place(shown), most), shown, Headings(measures))
    if sheets:
        return sheets[0] if len(sheets) == 1 else _one_of(sheets, shown, scenario)
    if measures.seats:
        wanted = "says who won, such as `Players` and `Winner`, or `Ann score` and `Bob score`"
    else:
        wanted = f"names a metric: {listed(f'`{name}`' for name in measures.metrics)}"
    raise _refusal(f"found no row of headings that {wanted}.", shown)


def _one_of(sheets: list[Sheet], shown: str, scenario: Scenario) -> Sheet:
    found = titles.matching({sheet.name: 1 for sheet in sheets}, scenario)
    if len(found) != 1:
        raise _refusal(f"{several(sheets)} {titles.HOW}", shown)
    (chosen,) = (sheet for sheet in sheets if sheet.name in found)
    others = (sheet.name for sheet in sheets if sheet is not chosen)
    chosen.left_out += ((f"the sheet {quoted(name)}", "as another game") for name in others)
    return chosen


def _refusal(message: str, shown: str) -> InputError:
    return InputError(Mistake(message, place=Place(shown)))
