"""A word processor curls quotes. They count as quotes round a whole value or key.

YAML sees them as plain text. So the punctuation between them is masked before YAML reads it, one
character for one, which moves no place in the file. The mask and the quotes then come off.
"""

import re

import yaml

QUOTES = "\u201c\u201d\u201e\u2018\u2019"
_QUOTED = (
    r"(?:[\u201c\u201d\u201e]([^\u201c\u201d\n]{0,2000})[\u201c\u201d]"
    r"|[\u2018\u2019](.{0,2000}?)\u2019)(?= *(?:[,\]}]|:\s|(?<= )#|$))"
)
_AT_A_START = re.compile(rf"(?:^|[\[{{,]|[-:?] )(?: *&\S+)? *{_QUOTED}", re.MULTILINE)
_PUNCTUATION = ":#,?[]{}\t"
# Unicode keeps these code points for a program's own use, so no text has them.
_MASK = {ord(mark): 0xFDD0 + number for number, mark in enumerate(_PUNCTUATION)}
_UNMASK = {mask: mark for mark, mask in _MASK.items()}

Scalar = yaml.ScalarNode | yaml.ScalarEvent


def masked(text: str) -> str:
    """Hide the punctuation inside curly quotes that open where a value or key may start."""

    def mask(found: re.Match[str]) -> str:
        start = found.start(found.lastindex or 0) - found.start()
        return found[0][:start] + found[0][start:].translate(_MASK)

    return _AT_A_START.sub(mask, text) if any(quote in text for quote in QUOTES) else text


def is_quoted(scalar: Scalar) -> bool:
    """Tell whether a value of the masked text has quotes of either kind round it."""
    found = re.match(_QUOTED, scalar.value)
    return bool(scalar.style or (found and found[0] == scalar.value))


def value_of(scalar: Scalar) -> str:
    """Give a value of the masked text as it was meant."""
    value: str = scalar.value
    if value.isascii():
        return value
    return (value[1:-1] if is_quoted(scalar) and not scalar.style else value).translate(_UNMASK)
