"""`wordings.txt` as a parser, which gives every meaning that some English could have."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain, product
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import Lexer

STARTS = ("step", "deed", "trigger", "amount")
CARRIED = ("NUMBER", "PERCENT", "DICE", "NAME", "SENSE", "WEAPON")
"""The kinds of word that mean their own text. Any other only helps to choose a wording."""
_INNERMOST = re.compile(r"([(\[])([^()\[\]]*)[)\]]")

Word = tuple[str, str]
"""Its kind, which is the word itself if a wording has it, and its text."""
Meanings = set[tuple[str, ...]]


class _Part(str):
    """A part of a wording. In a meaning, `{0:x}` puts x in place of this part's #."""

    def __format__(self, spec: str) -> str:
        return self.replace("#", spec) if spec else str(self)


class _Given(Lexer):
    """The text arrives already cut into tokens."""

    def __init__(self, _: object) -> None:
        return

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        yield from tokens


class Grammar:
    def __init__(self, text: str) -> None:
        self.terminals: dict[str, str] = {}
        """Lark's name for each word and each kind of word."""
        self._meanings: dict[str, str] = {}
        self._groups: dict[str, str] = {}
        self._rules: dict[str, list[str]] = {}
        rule = ""
        for line in text.splitlines():
            if line.startswith(" "):
                wording, _, meaning = line.partition(" => ")
                self._add(rule, wording, meaning)
            elif line and not line.startswith("#"):
                rule = line.removesuffix(":")
        lines = [f"{name}: {' | '.join(options)}" for name, options in self._rules.items()]
        source = "\n".join([*lines, f"%declare {' '.join(self.terminals.values())}"])
        self._parser = Lark(
            source, start=list(STARTS), lexer=_Given, ambiguity="explicit", keep_all_tokens=True
        )

    def _add(self, rule: str, wording: str, meaning: str = "") -> None:
        # Lark would multiply a wording out into every way of taking its choices.
        while _INNERMOST.search(wording):
            wording = _INNERMOST.sub(self._group, wording)
        alias = f"meaning_{len(self._meanings)}"
        if meaning:
            self._meanings[alias] = meaning
        for option in wording.split("|"):
            symbols = " ".join(map(self._symbol, option.split()))
            self._rules.setdefault(rule, []).append(f"{symbols} -> {alias}" if meaning else symbols)

    def _group(self, found: re.Match[str]) -> str:
        wording = found[2] + " |" * (found[1] == "[")
        if wording not in self._groups:
            self._groups[wording] = f"group_{len(self._groups)}"
            self._add(self._groups[wording], wording)
        return f"<{self._groups[wording]}>"

    def _symbol(self, word: str) -> str:
        if rule := re.fullmatch(r"<(\w+)>", word):
            return rule[1]
        name = word if word in CARRIED else f"WORD_{len(self.terminals)}"
        return self.terminals.setdefault(word, name)

    def meanings(self, words: Sequence[Word], start: str) -> set[str]:
        if any(kind not in self.terminals for kind, _ in words):
            return set()
        tokens: Any = [Token(self.terminals[kind], text) for kind, text in words]
        try:
            tree = self._parser.parse(tokens, start=start)
        except UnexpectedInput:
            return set()
        return {meaning for (meaning,) in self._meant(tree, {})}

    def _meant(self, node: Tree[Token] | Token, known: dict[int, Meanings]) -> Meanings:
        if isinstance(node, Token):
            return {(str(node),) if node.type in CARRIED else ()}
        if id(node) not in known:
            children = [self._meant(child, known) for child in node.children]
            if node.data == "_ambig":
                found = set(chain(*children))
            else:
                found = {tuple(chain(*parts)) for parts in product(*children)}
            if meaning := self._meanings.get(node.data):
                found = {(meaning.format(*map(_Part, parts)),) for parts in found}
            known[id(node)] = found
        return known[id(node)]


@cache
def grammar() -> Grammar:
    return Grammar(files(__package__).joinpath("wordings.txt").read_text(encoding="utf-8"))
