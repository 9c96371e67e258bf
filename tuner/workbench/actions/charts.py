"""A chart as the page shows it."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.text import Annotation, Text

from tuner.reporting.charts.alternative import described
from tuner.reporting.charts.style import Chart
from tuner.reporting.pictures import as_svg


def for_the_page(chart: Chart) -> dict[str, Any]:
    """Draw a chart. The page's style recolours its text in dark mode, but for text on a colour."""
    on_colour = (t for axes in chart.figure.axes for t in axes.texts if _on_colour(axes, t))
    for number, text in enumerate(on_colour):
        text.set_gid(f"on-colour-{chart.name}-{number}")
    about = {key: getattr(chart, key) for key in ("name", "title", "caption")}
    return about | {"svg": as_svg(chart.figure), "alt": described(chart.title, chart.figure)}


def _on_colour(axes: Axes, text: Text) -> bool:
    if axes.images or any(isinstance(each, QuadMesh) for each in axes.collections):
        return True
    if isinstance(text, Annotation) or text.get_horizontalalignment() != "center":
        return False
    at = text.get_transform().transform(text.get_unitless_position())
    seen = (each for each in axes.patches if each.get_fill() and each.get_alpha() in (None, 1))
    return text.get_verticalalignment() == "center" and any(e.contains_point((*at,)) for e in seen)
