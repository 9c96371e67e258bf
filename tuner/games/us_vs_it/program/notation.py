"""An expression written as a person would: with no needless bracket, `not` or sum."""

from dataclasses import replace

from tuner.core.expressions import Expression, parse

OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_LOOSEST_FIRST = (
    *(("choice",), ("or",), ("and",), ("not",), ("compare",), ("+", "-")),
    *(("*", "/", "//", "%"), ("negate",), ("**",), ("number", "name", "call")),
)
_RANK = {kind: rank for rank, kinds in enumerate(_LOOSEST_FIRST) for kind in kinds}


def tidied(tree: Expression, least: int = 0) -> str:
    """Write an expression, in brackets if it binds more loosely than the rank `least`."""
    tree = _simpler(tree)
    rank, parts = _RANK[tree.kind], tree.parts
    if tree.kind in ("number", "name"):
        text = tree.name or tree.text.strip("() ")
    elif tree.kind == "call":
        text = f"{tree.name}({', '.join(map(tidied, parts))})"
    elif tree.kind == "choice":
        text = f"{tidied(parts[1], 1)} if {tidied(parts[0], 1)} else {tidied(parts[2])}"
    elif tree.kind in ("not", "negate"):
        text = ("not " if tree.kind == "not" else "-") + tidied(parts[0], rank)
    else:
        left = tidied(parts[0], rank + (tree.kind in ("compare", "**")))
        right = rank + (tree.kind not in ("and", "or"))
        links = zip(tree.signs or [tree.kind], parts[1:], strict=True)
        text = " ".join([left, *(f"{sign} {tidied(part, right)}" for sign, part in links)])
    return f"({text})" if rank < least else text


def _simpler(tree: Expression) -> Expression:
    first, last = (tree.parts or (tree,))[0], (tree.parts or (tree,))[-1]
    if tree.kind == "not" and len(first.signs) == 1:
        return replace(first, signs=(OPPOSITES[first.signs[0]],))
    if tree.kind == "*" and first.text in ("1", "-1"):
        return _simpler(last) if first.text == "1" else Expression("negate", "", (last,))
    if tree.kind == "-" and first.text.isdecimal() and last.text == "1":
        return parse(str(int(first.text) - 1))
    return tree
