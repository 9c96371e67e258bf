"""English into the language of steps. What has no one meaning is refused, never guessed at."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import TypeVar

from tuner.core.errors import listed, shorten
from tuner.core.expressions import DICE, NAME, Expression, parse
from tuner.games.us_vs_it.program import examples
from tuner.games.us_vs_it.program.grammar import Word, grammar
from tuner.games.us_vs_it.program.notation import tidied
from tuner.games.us_vs_it.program.steps import Step, parse_step

T = TypeVar("T")
MAX_WORDS = 400

_SPELLINGS = (
    (r"[\u2018\u2019`]", "'"),
    (r"^\s*(step\s*)?\d+[.):]\s", ""),
    (r"\bcan't\b|\bcannot\b", "can not"),
    (r"\bwon't\b", "will not"),
    (r"\b(is|are|was|were|do|does|did|has|have|would)n'?t\b", r"\1 not"),
    (r"\b(it|he|she|there)'s\b", r"\1 is"),
    (r"\bi'm\b", "i am"),
    (r"\byou're\b", "you are"),
    (r"'s\b", "s"),
    (r"°", " degrees "),
    (r"\bdegree\b", "degrees"),
    (r"\s*per ?cent\b", "%"),
    (r"(?<=\w)-(?=[a-z])", " "),
    (r"[\u2013\u2212]", "-"),
    (r"(\s-+>?|\u2014|\u2192)\s*(?=[a-z])", " : "),
    (r"&", " and "),
)
_CALL = r"(?:[a-z]+_\w+|chance|min|max|abs)\([^()]*\)"
_NUMBER = r"\d*\.?\d+(?:e[+-]?\d+)?"
_WORD = re.compile(rf"{_CALL}|\d+(?:d\d+|st|nd|rd)\b|{_NUMBER}%?|\w+|[<>=!]=|[^\s,.;!\"]")
_PARTING = re.compile(
    r"[,.;:]|\b(?:if|when|whenever|unless|then|otherwise|else|and|or(?! \d| more| less| fewer))\b"
)
_THAT_TANK = {
    **dict.fromkeys(("damage_last_turn", "facing_attacker"), "attacker"),
    **dict.fromkeys(("tank_adjacent", "nearest_tank", "tanks_within"), "nearest"),
    **dict.fromkeys(("has_target", "facing_target", "target_range"), "target"),
    **dict.fromkeys(("tank_ahead", "range_ahead", "would_hit"), "ahead"),
    **dict.fromkeys(("tank_at", "tank_behind", "tank_beside", "tanks_in_line", "tank_damaged"), ""),
}
"""Which tank a condition speaks of, by its senses."""


class NotUnderstood(ValueError):
    """The error when no wording fits. Any other ValueError says what is wrong with one that
    does."""


@dataclass(frozen=True)
class Reader:
    weapons: tuple[str, ...] = ()
    in_a_mine: bool = False
    """Then "it" is the mine."""

    def step(self, text: str) -> Step:
        return self._only(text, "step", self._step, str)

    def expression(self, text: str, start: str) -> Expression:
        return self._only(text, start, self._expression, lambda tree: tree.text)

    def _only(
        self, text: str, start: str, build: Callable[[str], T], show: Callable[[T], str]
    ) -> T:
        meanings = sorted(self._meanings(text, start))
        if not meanings:
            raise NotUnderstood(self._nearest(text, start))
        refusals = [re.search(r"!([^!=][^!]*)!", meaning) for meaning in meanings]
        if all(refusals) and refusals[0]:
            raise ValueError(f"in `{shorten(text)}`, {refusals[0][1]}.")
        self._check_who_is_meant(text.casefold(), " ".join(meanings))
        built = (build(m) for m, refusal in zip(meanings, refusals, strict=True) if not refusal)
        found = {show(each): each for each in built}
        if len(found) > 1:
            readings = listed(f"`{reading}`" for reading in list(found)[:3])
            raise ValueError(f"`{shorten(text)}` could mean {readings}. Write the one you mean.")
        return found.popitem()[1]

    def _check_who_is_meant(self, text: str, meaning: str) -> None:
        if re.search(r"\btank\b.*\b(and|but) it('s| is)? (not )?(damaged|hurt|wounded)", text):
            raise ValueError("say who is damaged: `a tank is damaged` or `the robot is damaged`.")
        names_it = re.search(r"robot|_|\b(i|me|my|you|your|he|him|his|she|her)\b", text)
        if self.in_a_mine and "damage_last_turn" in meaning and not names_it:
            raise ValueError("a mine cannot be attacked. Did you mean `the robot got hit`?")

    def _meanings(self, text: str, start: str) -> set[str]:
        tries = (grammar().meanings(words, start) for words in self._with_weapons(self._cut(text)))
        return next(filter(None, tries), set())

    def _cut(self, text: str) -> list[str]:
        text = text.casefold()
        for spelling, usual in _SPELLINGS:
            text = re.sub(spelling, usual, text)
        if self.in_a_mine:
            text = re.sub(r"\b((the|this|a|its own|its) mines?|its?)\b", "THIS", text)
        words = _WORD.findall(text)
        if len(words) > MAX_WORDS:
            raise ValueError(f"expected at most {MAX_WORDS} words, got {len(words):,}.")
        return words

    def _with_weapons(self, words: list[str]) -> Iterator[list[Word]]:
        """Yield readings in which a weapon's name wins over other meanings: everywhere, or in one
        place."""
        places = {
            (at, at + len(spelling)): name
            for name in sorted(self.weapons, key=len)
            for spelling in ([name], name.split("_"))
            for at in range(len(words))
            if words[at : at + len(spelling)] == spelling
        }
        longest = [
            p for p in places if not any(q != p and q[0] <= p[0] < q[1] >= p[1] for q in places)
        ]
        for chosen in dict.fromkeys([tuple(longest), *((place,) for place in longest), ()]):
            kinds = [_kind(word) for word in words]
            for start, end in sorted(chosen, reverse=True):
                kinds[start:end] = [("WEAPON", places[start, end])]
            yield kinds

    def _expression(self, meaning: str) -> Expression:
        """Build an expression. In a mine's trigger, distances are from the mine unless they say
        not."""
        if self.in_a_mine and "around_robot" in meaning:
            raise ValueError("a mine counts the tanks around itself, and not around the robot.")
        adjacent = "(nearest_tank <= 1)" if self.in_a_mine else "tank_adjacent"
        meaning = meaning.replace("robot_adjacent", adjacent)
        return parse(tidied(parse(meaning.replace("around_robot", "tanks_within"))))

    def _step(self, meaning: str) -> Step:
        clauses = []
        for clause in meaning.split(" ; "):
            deed, _, test = clause.partition(" ? ")
            condition = self._expression(test) if test else None
            if deed.endswith(" that"):
                deed = _with_that_tank(deed.removesuffix(" that"), condition)
            clauses.append(replace(parse_step(deed).clauses[0], condition=condition))
        return parse_step(str(Step(tuple(clauses))))

    def _nearest(self, text: str, start: str) -> str:
        """Quote the part that is not understood, and the wordings most like it that are."""
        known = [*grammar().terminals, *self.weapons]
        strange = [w for w in self._cut(text) if _kind(w)[0] == "NAME" and w not in self.weapons]
        for word in strange[:3]:
            for near in get_close_matches(word, known, cutoff=0.7):
                mended = near.join(re.split(rf"\b{re.escape(word)}\b", text.casefold()))
                if self._meanings(mended, start):
                    return f"cannot read `{word}` in `{shorten(text)}`. Did you mean `{near}`?"
        deeds = [*examples.DEEDS, *(f"use the {w.replace('_', ' ')}" for w in self.weapons)]
        tests = examples.MINE_TESTS if self.in_a_mine else examples.TESTS
        parts = [part.strip() for part in _PARTING.split(text.casefold()) if part.strip()]
        starts = {"step": ("step", "trigger"), "amount": ("amount", "trigger")}.get(start, (start,))
        unread = [p for p in parts[:20] if not any(self._meanings(p, each) for each in starts)]
        offered: Collection[str] = tests
        if start == "step":
            has_deed = any(self._meanings(part, "deed") for part in parts[:20])
            offered = tests if has_deed else [*deeds, *examples.STEPS]
            if not has_deed and len(unread) > 1 and re.match(r"\s*(if|when|unless)", text, re.I):
                offered = tests
        if not unread:
            offered = {"step": examples.STEPS, "amount": examples.AMOUNTS}.get(start, tests)
        part = unread[0] if unread else text
        nearest = listed((f"`{w}`" for w in examples.nearest(part, offered)), "and")
        return (
            f"cannot read `{shorten(part)}`. The nearest wordings that can be read are {nearest}."
        )


def _kind(word: str) -> Word:
    word = {"(": "OPEN", ")": "CLOSE"}.get(word, word)
    if word in grammar().terminals:
        return word, word
    if re.fullmatch(f"{_NUMBER}%?", word):
        return "PERCENT" if word.endswith("%") else "NUMBER", word.rstrip("%")
    if DICE.fullmatch(word):
        return "DICE", word
    if "_" in word or "(" in word:
        return "SENSE", word
    return "NAME" if NAME.fullmatch(word) else word, word


def _with_that_tank(deed: str, condition: Expression | None) -> str:
    """Resolve "that tank": in "If a tank hit it, turn toward that tank" it is the attacker."""
    senses = {node.name for node in condition.walk()} if condition else set()
    tank, *others = sorted({_THAT_TANK[sense] for sense in senses & _THAT_TANK.keys()}) or [""]
    strikes = not {"rotate", "face", "lock"} & set(deed.split())
    if others or not tank or (tank == "ahead" and not strikes):
        raise ValueError(
            "say which tank: `the nearest tank`, `the tank that hit it last` or `its target`."
        )
    return deed if tank == "ahead" else f"{deed} {tank}"
