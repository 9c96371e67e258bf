"""A page's charts as pictures: one for a wide screen, one for a phone, and words for neither."""

import base64
import io
from collections.abc import Callable, Iterable
from pathlib import Path

from matplotlib.figure import Figure

from tuner.core.files import encodable, replacing
from tuner.reporting.charts import narrow, styled
from tuner.reporting.charts.alternative import described
from tuner.reporting.charts.style import Chart, lay_out


def as_svg(figure: Figure) -> str:
    svg = io.StringIO()
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator")))
    return svg.getvalue()


def _source(svg: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def pictures(draw: Callable[[], Iterable[Chart]], folder: Path) -> list[dict[str, str]]:
    """Draw each chart at both widths. The wide one is also written to the folder."""
    with styled():
        wide = [_wide(chart, folder) for chart in draw()]
    with styled(narrow=True):
        for picture, chart in zip(wide, draw(), strict=True):
            narrow.fit(chart.figure)
            picture["narrow"] = _source(as_svg(chart.figure))
    return wide


def _wide(chart: Chart, folder: Path) -> dict[str, str]:
    lay_out(chart.figure)
    svg = as_svg(chart.figure)
    with replacing(folder / f"{encodable(chart.name)}.svg") as draft:
        draft.write_bytes(svg.encode())
    about = {"title": chart.title, "caption": chart.caption}
    return about | {"source": _source(svg), "alt": described(chart.title, chart.figure)}


def write_pngs(charts: Iterable[Chart], folder: Path) -> None:
    with styled():
        for chart in charts:
            with replacing(folder / f"{encodable(chart.name)}.png") as draft:
                chart.figure.savefig(draft, dpi=130)
