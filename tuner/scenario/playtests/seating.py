"""Who played each logged game, and in which seat."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches

from tuner.core.errors import listed
from tuner.scenario.playtests.headings import Heading, folded, is_a_guest, seat_number
from tuner.scenario.playtests.log import GUEST
from tuner.scenario.playtests.measures import Measures
from tuner.scenario.playtests.plays import Fields, Play
from tuner.scenario.playtests.sheet import YES, Cell, Sheet
from tuner.scenario.playtests.spellings import alike_pairs

DRAWS = ("draw", "tie", "tied", "drawn")
NOBODY = ("nobody", "no_one", "none", "timeout", "unfinished")
ABSENT = ("absent", "away", "dnp", "did_not_play")
RESULTS = ("score", "rank")
ENDS = (Heading("winner"), Heading("last"))
RARE = 2
"""A name in no more games than this, beside a commoner one like it, is likely a slip."""
_FIRST = re.compile(r"(the_)?(start(ing|ed|er|s)?|first|1st)(_?player)?")


@dataclass
class Person:
    name: str
    """Empty if the log and the scenario have none."""
    fields: Fields = field(default_factory=dict)


def names_in(cell: Cell, known: Iterable[str] = ()) -> list[str]:
    """Split a cell such as "Ann, Bob and Cy" into names."""
    if cell.empty or folded(cell.name) in known:
        return [cell.name] * (not cell.empty)
    names = (name.strip() for name in re.split(r"[,;&/+]| and ", cell.name))
    return [name for name in names if name and folded(name) not in (*DRAWS, *NOBODY)]


def _filled(fields: Fields) -> bool:
    return any(not cell.empty for cell in fields.values())


class Seating:
    def __init__(
        self, sheet: Sheet, headings: Iterable[Heading], measures: Measures, plays: list[Play]
    ) -> None:
        self._sheet, self._measures = sheet, measures
        self._own = {folded(name): name for name in measures.names if name}
        self._spellings = dict(self._own)
        of_players = [h for h in headings if h.kind == "player"]
        self._lists_names = any(h.what in ("name", "username") for h in of_players)
        numbered = [h for h in of_players if isinstance(h.who, int) and h.what in RESULTS]
        most = max((h.who for h in numbered if isinstance(h.who, int)), default=0)
        self._counts_vary = most > measures.seats or any(not h.exact for h in numbered)
        named = [h for h in of_players if isinstance(h.who, str)]
        heads = [self._spelled(str(h.who)) for h in named]
        self._scored = {str(h.who) for h in named if h.what in RESULTS}
        if all(h.exact for h in named):
            # Under a metric's own label, an empty cell is only a gap.
            self._scored = set()
        cells = [cell for play in plays for end in ENDS if (cell := play.given(end))]
        ends = [name for cell in cells for name in names_in(cell, self._spellings)]
        ends = [self._spelled(n) for n in ends if folded(n) in self._own or not seat_number(n)]
        self._usual = self._usual_players(list(dict.fromkeys(heads)), sorted(set(ends)))
        if not sheet.is_from_an_app:
            self._check_spellings(plays, {*heads, *self._own.values()})

    def _check_spellings(self, plays: list[Play], sure: set[str]) -> None:
        """Refuse a slip of the pen, which would otherwise be rated as one more player."""
        tables = []
        for play in plays:
            listing = [cell for h in (Heading("players"), *ENDS) if (cell := play.given(h))]
            named = [(name, cell) for cell in listing for name in names_in(cell, self._spellings)]
            cells = (fields["name"] for fields in play.numbered.values() if "name" in fields)
            named += ((cell.name, cell) for cell in cells if not cell.empty)
            tables.append({own: cell for name, cell in named if (own := self._spelled(name))})
        for usual, rare, games in alike_pairs(tables):
            if games <= RARE and rare not in sure:
                self._sheet.refuse(
                    f"is `{rare}` a slip for `{usual}`? If so, spell them alike. If they are two "
                    "people, add an initial, or name them under `players` in the scenario.",
                    next(table[rare] for table in tables if rare in table),
                )

    def _spelled(self, name: str) -> str:
        if folded(name) not in self._own and re.fullmatch(r"Seat \d", name):
            return ""
        if folded(name) not in self._own and is_a_guest(name):
            return GUEST
        return self._spellings.setdefault(folded(name), name)

    def _usual_players(self, heads: list[str], ends: list[str]) -> list[str]:
        """Return who plays, in a game that does not list its players."""
        own, mentioned = self._measures.names, list(dict.fromkeys([*heads, *ends]))
        guests = [name for name in heads if name not in own]
        if not mentioned or (not guests and all(own) and set(own) & set(mentioned)):
            return own
        if not guests:
            guests = [name for name in ends if name not in own]
        elif not self._scored:
            guests += [n for n in ends if n not in (*own, *guests) and not self._near(n, heads)]
        if self._scored:
            return [name for name in own if name in mentioned] + guests
        # Guests take the seats that the log gives nobody else.
        seats = [name if name in mentioned or not guests else "" for name in own]
        seats = [name or (guests.pop(0) if guests else "") for name in seats]
        return seats + [name for name in guests if heads]

    @staticmethod
    def _near(name: str, names: Iterable[str]) -> str:
        spelled = {each.casefold(): each for each in names if each}
        return "".join(
            spelled[each] for each in get_close_matches(name.casefold(), spelled, 1, 0.7)
        )

    def people(self, play: Play, count: int | None) -> tuple[list[Person], bool]:
        """List the players in seat order, and say whether the log gives that order."""
        people = self._listed(play, count)
        for name, fields in play.named.items():
            if person := next((p for p in people if p.name == self._spelled(name)), None):
                person.fields |= {key: cell for key, cell in fields.items() if not cell.empty}
                person.fields = fields | person.fields
        # BoardGameGeek's start position is free text.
        texts = [p.fields["seat"].text if "seat" in p.fields else "" for p in people]
        numbers = [re.fullmatch(r"([0-9]{1,3})(\.0+|st|nd|rd|th)?", text) for text in texts]
        order = [int(found[1]) for found in numbers if found]
        if len(set(order)) == len(people) > 0 and sorted(order) != [0, 1]:
            return [people[order.index(seat)] for seat in sorted(order)], True
        firsts = [
            seat
            for seat, (text, number) in enumerate(zip(texts, numbers, strict=True))
            if (int(number[1]) == 1 if number else _FIRST.fullmatch(folded(text)))
            or text.casefold() in YES
        ]
        if cell := play.given(Heading("first")):
            firsts = self.named_by(cell, people)
        if len(firsts) == 1:
            return people[firsts[0] :] + people[: firsts[0]], True
        return people, bool(play.numbered) and not self._lists_names

    def _listed(self, play: Play, count: int | None) -> list[Person]:
        filled = [number for number, fields in sorted(play.numbered.items()) if _filled(fields)]
        if self._lists_names and filled:
            people = [self._person(play.numbered[number]) for number in filled]
        else:
            names = self._names(play, count, filled)
            people = [
                Person(name, dict(play.numbered.get(n, {}))) for n, name in enumerate(names, 1)
            ]
        names = [person.name for person in people]
        for index, name in enumerate(names):
            if name not in ("", GUEST) and name in names[:index]:
                cell = people[index].fields.get("name") or play.given(Heading("players"))
                self._sheet.refuse(f"`{name}` is in this game twice. Tell them apart.", cell)
        return people + [Person("") for _ in range((count or 0) - len(people))]

    def _person(self, fields: Fields) -> Person:
        cells = [fields[key] for key in ("name", "username") if key in fields]
        name = next((cell.name for cell in cells if not cell.empty), GUEST if cells else "")
        return Person(name and self._spelled(name), dict(fields))

    def _names(self, play: Play, count: int | None, filled: list[int]) -> list[str]:
        if cell := play.given(Heading("players")):
            self._check_is_a_list(cell, play)
            return [self._spelled(name) for name in names_in(cell)]
        if count is None and self._counts_vary and filled:
            count = filled[-1]
        absent, ends = set(), [c for end in ENDS if (c := play.given(end))]
        ended = {folded(name) for cell in ends for name in names_in(cell, self._spellings)}
        scored = any(_filled(play.named[name]) for name in self._scored)
        for name, fields in play.named.items():
            guest = (
                bool(self._own.keys() & map(folded, self._usual)) and folded(name) not in self._own
            )
            blank = (guest or (scored and name in self._scored)) and folded(name) not in ended
            blank = blank and not any(cell.text not in ("", "-", "–") for cell in fields.values())
            if blank or any(folded(cell.text) in ABSENT for cell in fields.values()):
                absent.add(self._spelled(name))
        names = [name for name in self._usual if name not in absent]
        if count is None or count == len(names):
            return names
        return names[:count] + [""] * (count - len(names)) if play.named or ends else [""] * count

    def _check_is_a_list(self, cell: Cell, play: Play) -> None:
        """Refuse names with only spaces between them, since "Mary Ann Lee" may be any number."""
        names, winner = names_in(cell), play.given(Heading("winner"))
        alone = winner is not None and folded(winner.name) == folded(cell.name)
        if len(names) == 1 and " " in names[0] and not alone and self._measures.seats > 1:
            example = " & ".join(names[0].split()[:6])
            message = f"expected a comma or & between the names, as in `{example}`."
            self._sheet.refuse(message, cell)

    def named_by(self, cell: Cell, people: list[Person]) -> list[int]:
        """Find the seats, from 0, that a `Winner` or `Last` cell names."""
        seats = {folded(person.name): n for n, person in [*enumerate(people)][::-1] if person.name}
        found = []
        for name in names_in(cell, seats):
            name = GUEST if folded(name) not in seats and is_a_guest(name) else name
            number = seat_number(name)
            if folded(name) not in seats and not (number and number <= len(people)):
                self._sheet.refuse(self._stranger(name, people), cell)
            found.append(seats.get(folded(name), (number or 0) - 1))
        return found

    def _stranger(self, name: str, people: list[Person]) -> str:
        names = [person.name or f"Seat {n}" for n, person in enumerate(people, 1)]
        near = self._near(name, names)
        hint = f"Did you mean `{near}`?" if near else "List each game's names under `Players`."
        return (
            f"`{name}` is not among this game's players, taken to be {listed(names, 'and')}. {hint}"
        )
