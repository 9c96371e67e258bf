"""The expression language: text to a tree. Nothing here or elsewhere uses `eval`."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, NoReturn

from tuner.core.errors import shorten, suggest
from tuner.core.setting_types import mismatch, plain_number, read_decimal, typed

MAX_LENGTH = 1000
MAX_DEPTH = 40
KEYWORDS = frozenset({"and", "or", "not", "if", "else", "true", "false"})
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
MATH = {"min": (2, 100), "max": (2, 100), "abs": (1, 1)}
"""Functions that any expression may call, with the fewest and most values that each takes."""

NAME = re.compile(r"[^\W\d]\w*")
DICE = re.compile(r"(\d*)d(\d+)", re.ASCII)
_TOKEN = re.compile(
    # `40%` is a rate, while `10%3` and `turn % 2` are remainders.
    rf"\d+d\d+\b|(?:\d[\d_]*\.?\d*|\.\d+)(?:e[+-]?\d+)?(?:%(?![\w(]))?|{NAME.pattern}"
    r"|<=|>=|==|!=|//|\*\*|&&|\|\||\S",
    re.IGNORECASE,
)
_MEANT = {"=": "==", "&&": "and", "&": "and", "||": "or", "|": "or", "!": "not", "^": "**"}


@dataclass(frozen=True)
class Expression:
    """One node of a parsed expression.

    `kind` is number, name, call, compare, choice, negate, not, and, or, or an arithmetic sign.
    A choice's parts are its condition, then its two values.
    """

    kind: str
    text: str
    parts: tuple["Expression", ...] = ()
    name: str = ""
    value: float = 0.0
    signs: tuple[str, ...] = ()

    def walk(self) -> Iterator["Expression"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def names(self) -> list[str]:
        return list(dict.fromkeys(node.name for node in self.walk() if node.kind == "name"))

    def given(self, numbers: Mapping[str, float]) -> "Expression":
        """Return the same expression with these names replaced by their numbers."""
        if self.kind == "name" and self.name in numbers:
            return Expression("number", self.text, value=float(numbers[self.name]))
        if not numbers or not self.parts:
            return self
        return replace(self, parts=tuple(part.given(numbers) for part in self.parts))


class Parser:
    """A recursive descent parser with Python's precedence. A game's own syntax may build on it."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise ValueError(f"expected at most {MAX_LENGTH:,} letters, got {len(text):,}.")
        self.text = " ".join(text.split())
        self._tokens = list(_TOKEN.finditer(self.text))
        self._next = 0
        self._depth = 0.0

    def peek(self) -> str:
        at_end = self._next == len(self._tokens)
        return "" if at_end else self._tokens[self._next].group().casefold()

    def take(self, *tokens: str) -> str:
        """Consume the next token and return it, if it is one of these."""
        token = self.peek()
        if token and token in tokens:
            self._next += 1
            return token
        return ""

    def word(self, what: str) -> str:
        token = self.peek()
        if not NAME.fullmatch(token) or token in KEYWORDS:
            self.fail(what)
        return self.take(token)

    def finish(self) -> None:
        if self.peek():
            self.fail("the end")

    def fail(self, expected: str) -> NoReturn:
        token = self.peek()
        found = f"found `{token}` in" if token else "nothing follows"
        hint = f" Did you mean `{_MEANT[token]}`?" if token in _MEANT else ""
        raise ValueError(f"expected {expected}, but {found} `{shorten(self.text)}`.{hint}")

    def expression(self) -> Expression:
        start = self._next
        value = self.condition()
        if not self.take("if"):
            return value
        condition = self.condition()
        if not self.take("else"):
            self.fail("`else` and a second value")
        return self._node("choice", start, condition, value, self._deeper(self.expression))

    def condition(self) -> Expression:
        """Parse an expression that stops before a bare `if` or `else`."""
        return self._chain(("or",), lambda: self._chain(("and",), self._negation))

    def _negation(self) -> Expression:
        start = self._next
        if self.take("not"):
            return self._node("not", start, self._deeper(self._negation))
        parts, signs = [self._sum()], []
        while sign := self.take(*COMPARISONS):
            signs.append(sign)
            parts.append(self._sum())
        if not signs:
            return parts[0]
        return replace(self._node("compare", start, *parts), signs=tuple(signs))

    def _sum(self) -> Expression:
        return self._chain(("+", "-"), lambda: self._chain(("*", "/", "//", "%"), self._signed))

    def _signed(self) -> Expression:
        start = self._next
        if sign := self.take("-", "+"):
            value = self._deeper(self._signed)
            return self._node("negate", start, value) if sign == "-" else value
        base = self._atom()
        if self.take("**"):
            return self._node("**", start, base, self._deeper(self._signed))
        return base

    def _atom(self) -> Expression:
        start, token = self._next, self.peek()
        if self.take("("):
            inner = self._deeper(self.expression)
            self._close()
            return inner
        number = {"true": 1, "false": 0}.get(token, read_decimal(token))
        if number is not None:
            self.take(token)
            return replace(self._node("number", start), value=float(number))
        name = self.take(token) if DICE.fullmatch(token) else self.word("a number or a name")
        if not self.take("("):
            return replace(self._node("name", start), name=name)
        values = [] if self.peek() == ")" else [self._deeper(self.expression)]
        while self.take(","):
            values.append(self._deeper(self.expression))
        self._close()
        return replace(self._node("call", start, *values), name=name)

    def _close(self) -> None:
        if not self.take(")"):
            self.fail("`)`")

    def _chain(self, signs: tuple[str, ...], operand: Callable[[], Expression]) -> Expression:
        start, depth = self._next, self._depth
        left = operand()
        while sign := self.take(*signs):
            left = self._node(sign, start, left, self._deeper(operand))
            # Each link nests the ones before it, though far more cheaply than a bracket.
            self._depth += 0.25
        self._depth = depth
        return left

    def _deeper(self, rule: Callable[[], Expression]) -> Expression:
        if self._depth >= MAX_DEPTH:
            raise ValueError(f"`{shorten(self.text)}` is too deeply nested. Split it up.")
        self._depth += 1
        node = rule()
        self._depth -= 1
        return node

    def _node(self, kind: str, start: int, *parts: Expression) -> Expression:
        text = self.text[self._tokens[start].start() : self._tokens[self._next - 1].end()]
        return Expression(kind, text, parts)


@lru_cache(maxsize=4096)
def parse(text: str) -> Expression:
    parser = Parser(text)
    tree = parser.expression()
    parser.finish()
    return replace(tree, text=parser.text) if tree.kind in ("number", "name") else tree


def check_words(
    tree: Expression, names: Collection[str], functions: Mapping[str, tuple[int, int]] = MATH
) -> None:
    """Raise ValueError at the first name or function that is not on offer here."""
    for node in tree.walk():
        if node.kind == "name" and node.name not in names:
            if node.name in functions:
                raise ValueError(f"`{node.name}` needs values in brackets: `{node.name}(…)`.")
            raise ValueError(f"unknown name `{node.name}`. {suggest(node.name, names)}")
        if node.kind != "call":
            continue
        if node.name in names and node.name not in functions:
            raise ValueError(f"`{node.name}` takes no brackets.")
        if node.name not in functions:
            raise ValueError(f"unknown function `{node.name}`. {suggest(node.name, functions)}")
        fewest, most = functions[node.name]
        if not fewest <= len(node.parts) <= most:
            count = f"{fewest}" if fewest == most else f"{fewest} to {most}"
            raise ValueError(f"`{node.name}` takes {count} value{'s' * (most > 1)}: `{node.text}`.")


def check_new_name(name: str, taken: Collection[str]) -> None:
    """Raise ValueError unless a user may give this name to something of their own."""
    if not NAME.fullmatch(name):
        raise ValueError("a name starts with a letter, and has only letters, digits and `_`.")
    if name in taken or name in KEYWORDS or name in MATH or DICE.fullmatch(name):
        raise ValueError(f"`{name}` already means something. Choose another name.")


def is_yes_or_no(tree: Expression, rates: Collection[str]) -> bool:
    """Tell whether an expression can only be 0 or 1, given the names that can."""
    if tree.kind == "number":
        return tree.value in (0, 1)
    if tree.kind == "name":
        return tree.name in rates
    if tree.kind == "choice":
        return all(is_yes_or_no(part, rates) for part in tree.parts[1:])
    if tree.kind in ("*", "call"):
        return all(is_yes_or_no(part, rates) for part in tree.parts)
    return tree.kind in ("compare", "not", "and", "or")


def _read(value: Any) -> Expression:
    if isinstance(value, Expression):
        return value
    if isinstance(value, list | dict) or not str(value).strip():
        raise mismatch("a number or an expression", value)
    return parse(str(value))


def _write(tree: Expression) -> str | float:
    number = read_decimal(tree.text)
    return tree.text if number is None else plain_number(number)


Formula = Annotated[Expression, typed(_read, {"type": ["string", "number", "boolean"]}, _write)]
"""A setting that holds an expression."""
