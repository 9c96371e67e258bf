"""Filling the templates. Users' text is escaped wherever it goes."""

from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from tuner.reporting import shapes, words

MOST_ROWS = 300


def _with_code(sentence: str) -> Markup:
    parts = [escape(part) for part in sentence.split("`")]
    if len(parts) % 2 == 0:
        return escape(sentence)
    return Markup().join(Markup("<code>%s</code>") % p if i % 2 else p for i, p in enumerate(parts))


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("tuner.reporting"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["with_code"] = _with_code
_TEMPLATES.globals |= {"most_rows": MOST_ROWS, "words": words, "colour_of": shapes.colour_of}


def render(template: str | Path, **values: Any) -> str:
    """Fill one of `templates/`, by its name, or a command's own, by its path."""
    if isinstance(template, Path):
        return _TEMPLATES.from_string(template.read_text(encoding="utf-8")).render(values)
    return _TEMPLATES.get_template(template).render(values)


def viewer_html(shown: dict[str, Any]) -> str:
    """Return a game to step through, for a page that has the report's style and scripts."""
    parts: Any = _TEMPLATES.get_template("parts.html").module
    return str(parts.viewer(shown))


def printed(title: str, pages: list[tuple[str, Any, str]]) -> str:
    """Return a file for the printer. Each page comes with whose it is, and a sentence on that."""
    return render("sheet.html", title=title, pages=pages)
