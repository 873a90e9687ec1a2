"""Drawing a chart for a manuscript, and keeping users' text as text in it."""

import functools
import io
from dataclasses import dataclass

import matplotlib.backends.backend_pdf  # a run imports this module while it waits for its cells
import matplotlib.style
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.transforms import Bbox

from benchmark.report.document import Chart, Source
from benchmark.support.text import printable

DPI = 150
# matplotlib's own font has Latin, Greek and Cyrillic. These cover more scripts, where they are installed.
FALLBACK_FONTS = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "WenQuanYi Micro Hei",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Hiragino Sans",
    "Arial Unicode MS",
)


@dataclass(frozen=True)
class Drawn:
    png: bytes
    pdf: bytes
    inches: float  # wide


@functools.cache
def _fonts() -> list[str]:
    installed = set(font_manager.get_font_names())
    return ["DejaVu Sans", *(name for name in FALLBACK_FONTS if name in installed)]


@functools.cache
def _has_glyph(character: str) -> bool:
    paths = (font_manager.findfont(name) for name in _fonts())
    return any(font_manager.get_font(path).get_char_index(ord(character)) for path in paths)


def drawable(text: str) -> str:
    """A character that no font has is given by its code, since empty boxes would make different names look alike."""
    return "".join(c if _has_glyph(c) else f"[U+{ord(c):04X}]" for c in printable(text))


def draw(chart: Chart, as_pdf: bool = True) -> Drawn:
    """Its heading and caption go into the files' metadata."""
    style = {
        "font.family": _fonts(),
        "font.size": 9,
        "text.parse_math": False,
        "pdf.fonttype": 42,  # journals refuse the Type 3 fonts that matplotlib embeds by default
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
    }
    with matplotlib.style.context(["default", style]):
        figure = chart.draw()
        renderer = FigureCanvasAgg(figure).get_renderer()
        box = figure.get_tightbbox(renderer)
        if words := _label(chart):
            # As shares of the figure, since a place in inches would not follow when the figure is cut to fit.
            x, y = (box.x0, box.y0 - 0.08) / figure.get_size_inches()
            text = figure.text(x, y, words, va="top", size=7.5, color="0.25")
            box = Bbox.union([box, text.get_window_extent(renderer).transformed(figure.dpi_scale_trans.inverted())])
        whole = box.padded(0.1)
        png, pdf = io.BytesIO(), io.BytesIO()
        heading, caption = printable(chart.heading), printable(" ".join([chart.caption, *chart.cautions]))
        figure.savefig(
            png, format="png", dpi=DPI, bbox_inches=whole, metadata={"Title": heading, "Description": caption}
        )
        if as_pdf:
            metadata = {"Title": heading, "Subject": caption, "CreationDate": None}
            figure.savefig(pdf, format="pdf", bbox_inches=whole, metadata=metadata)
    return Drawn(png.getvalue(), pdf.getvalue(), whole.width)


def _label(chart: Chart) -> str:
    """A figure has no title, but must never pass for a fair measurement if it is none."""
    is_measured = chart.source is Source.MEASURED or chart.source.has_leaderboard
    labels = [] if is_measured else [f"{chart.source.value}."]
    warning = ["OPTIMISTIC: tuned on the test folds."] if "OPTIMISTIC" in chart.title else []
    return " ".join([*labels, *warning])
