"""Which column of a card sheet has the cards' names."""

import re
from collections.abc import Mapping, Sequence

from tuner.core.errors import listed, suggest
from tuner.core.setting_types import printable, read_decimal
from tuner.core.sheets import folded

_NAMES = (("name", "card_name", "cardname", "names"), ("title", "card_title"), ("card", "cards"))
"""Headings for the names, the surest first."""
_KEYS = ("id", "card_id", "key", "code", "slug")
COUNTS = ("count", "qty", "quantity", "copies", "duplication", "amount")
_NEVER_NAMES = re.compile(
    r"(card_)?(type|kind|category|class|suit|faction|colou?r|rarity|deck|set|group|era|cost|text"
    r"|effect|ability|description|desc|rule|flavou?r|note|comment|image|img|art|icon|file)s?(_.*)?"
)


def is_usual(heading: str) -> bool:
    """Tell whether card sheets often have this heading."""
    word = folded(heading)
    return any(word in each for each in (*_NAMES, _KEYS, COUNTS)) or word in ("cost", "type")


def column_of_names(
    headings: Mapping[int, str], rows: Sequence[Sequence[str]], asked: str | None
) -> int:
    """Find the column whose heading is `asked` for, or else the likeliest. Raises ValueError."""
    words = {column: folded(heading) for column, heading in headings.items()}
    if asked is not None:
        if folded(asked) not in words.values():
            hint = suggest(asked, map(printable, headings.values()))
            raise ValueError(f"`names` is `{asked}`, but no column has that heading. {hint}")
        return next(column for column, word in words.items() if word == folded(asked))
    cells = {column: [row[column].casefold() for row in rows] for column in headings}
    texts = [c for c, own in cells.items() if 2 * sum(map(_is_text, own)) > len(own)]
    distinct = [c for c, own in cells.items() if all(own) and len(set(own)) == len(own)]
    likely = [c for c in texts if not _NEVER_NAMES.fullmatch(words[c])]
    # Under "Card", numbers may only count the cards. Under "Name" they are names, as in 2 to 10.
    headed = [c for c in headings if words[c] in _NAMES[0]]
    headed += [c for names in _NAMES[1:] for c in texts if words[c] in names]
    first = min(headings)
    if words[first] in _NAMES[0] or (first in texts and words[first] in _KEYS):
        return first
    if headed and first in likely and first in distinct:
        # "Card" before "Name", or "Monster" before "Title": either might be meant.
        found = list(dict.fromkeys([first, headed[0]]))
    elif headed or first in likely:
        found = headed[:1] or [first]
    else:
        found = [c for c in likely if c in distinct] or likely[:1]
        if not found and first in distinct and words[first] not in COUNTS:
            return first
    if len(found) == 1:
        return found[0]
    options = [printable(headings[column]) for column in found or texts or headings]
    raise ValueError(
        f"the cards' names could be under {listed(f'`{each}`' for each in options[:6])}. Say "
        f'which, as in `tuner.table(..., names="{options[0]}")`.'
    )


def _is_text(cell: str) -> bool:
    return cell not in ("", "yes", "no", "true", "false") and read_decimal(cell) is None
