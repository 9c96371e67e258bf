"""The day of each logged game, however the dates are written."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise

NO_YEAR = 1904
"""Stands in for a year that is not written. It is a leap year, and older than any log."""
_DAY_AND_MONTH = re.compile(r"(?<![\d:/.-])(\d\d?)[/.-](\d\d?)(?!\d)")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_SPREADSHEET_DAYS = range(30_000, 70_000)


def days_of(texts: Sequence[str]) -> tuple[list[date] | None, list[str]]:
    """Read a day from each text, with any guess that it took. Give None unless most are dates.

    A game with no date of its own is on the day of the one above.
    """
    pairs = [tuple(map(int, m.groups())) for text in texts if (m := _DAY_AND_MONTH.search(text))]
    orders = [first for first in (True, False) if all(pair[first] <= 12 for pair in pairs)]
    readings = {first: _read(texts, first) for first in (orders or [True])[: 2 if pairs else 1]}
    found = {first: days for first, days in readings.items() if days}
    if not found:
        return None, []
    # Games follow each other more closely in the right reading.
    first = min(found, key=lambda way: sum(abs(a - b).days for a, b in pairwise(found[way])))
    guessed = found[first] != found.get(not first, found[first])
    order = "day before the month" if first else "month before the day"
    return found[first], [f"The dates are taken to have the {order}."] if guessed else []


def written(day: date) -> str:
    """Write a day as text that reads back the same."""
    return day.isoformat() if day.year > NO_YEAR + 50 else f"{day.day} {_MONTHS[day.month - 1]}"


def _read(texts: Sequence[str], day_first: bool) -> list[date] | None:
    known = {text: _parsed(text, day_first) for text in set(texts) if text}
    own = [known[text] for text in texts if text]
    if 2 * sum(day is not None for day in own) <= len(own):
        return None
    dated = [day for day in own if day]
    days = [next((day for day in dated if day.year != NO_YEAR), dated[0])]
    for text in texts:
        day = known.get(text) or days[-1]
        days.append(_nearest(day, days[-1]) if day.year == NO_YEAR else day)
    return days[1:]


def _nearest(day: date, to: date) -> date:
    """Return the same day and month, in the year that puts it nearest to another day."""
    years = (date(to.year + n, day.month, 1) + timedelta(day.day - 1) for n in (-1, 0, 1))
    return min(years, key=lambda each: abs(each - to))


def _parsed(text: str, day_first: bool) -> date | None:
    from dateutil import parser

    if re.fullmatch(r"\d{1,5}(\.\d{3,})?", text):
        number = int(float(text))
        return date(1899, 12, 30) + timedelta(number) if number in _SPREADSHEET_DAYS else None
    year_first = bool(re.match(r"\d{4}", text))
    plain = re.sub(r"^(\d\d?)\.(\d\d?)\.?$", r"\1/\2", text[:60])
    try:
        day = parser.parse(
            plain,
            default=datetime(NO_YEAR, 1, 1),
            dayfirst=day_first and not year_first,
            ignoretz=True,
        ).date()
    except (ValueError, OverflowError):
        return None
    # A weekday or a time alone is no date.
    has_a_day = re.search(r"(?<![:\d])\d+(?![:\d])", text)
    return day if has_a_day and NO_YEAR <= day.year < 3000 else None
