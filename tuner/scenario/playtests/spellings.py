"""Names that are so alike that they may be one person's."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from itertools import combinations

MOST_COMPARED = 200


def are_alike(one: str, other: str) -> bool:
    """Tell whether one could be the other with a letter dropped, added or swapped."""
    one, other = one.casefold(), other.casefold()
    swapped = sorted(one) == sorted(other) and sum(map(str.__ne__, one, other)) == 2
    return (swapped and one[0] == other[0]) or bool(get_close_matches(one, [other], 1, 0.85))


def alike_pairs(tables: Sequence[Collection[str]]) -> Iterator[tuple[str, str, int]]:
    """Yield each two alike names that never meet: the commoner, the rarer, and the rarer's
    games."""
    counts = Counter(name for table in tables for name in table if not name[-1].isdigit())
    distinct = {frozenset(table) for table in tables}
    for (one, _), (other, games) in combinations(counts.most_common(MOST_COMPARED), 2):
        if are_alike(one, other) and not any({one, other} <= table for table in distinct):
            yield one, other, games
