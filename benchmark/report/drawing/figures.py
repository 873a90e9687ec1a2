"""Drawing a chart with its heading and caption, and keeping users' text as text in it."""

import functools
import io
import textwrap
from dataclasses import dataclass

import matplotlib.backends.backend_pdf  # a run imports this module while it waits for its cells
import matplotlib.style
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.transforms import Bbox

from benchmark.report.document import Chart
from benchmark.support.text import printable

DPI = 150
MIN_TEXT_INCHES = 6.0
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


def draw(chart: Chart) -> Drawn:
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
        width = max(box.width, MIN_TEXT_INCHES)
        boxes = [box]
        texts = [
            (chart.heading, box.y1 + 0.12, "bottom", 10.5, "black"),
            (" ".join([chart.caption, *chart.cautions]), box.y0 - 0.12, "top", 8.5, "0.25"),
        ]
        for words, y, anchor, size, colour in texts:
            lines = textwrap.fill(drawable(words), int(width * 132 / size))
            # As shares of the figure, since a place in inches would not follow when the figure is cut to fit.
            x, y = ((box.x0 + box.x1) / 2, y) / figure.get_size_inches()
            text = figure.text(x, y, lines, ha="center", va=anchor, size=size, color=colour)
            boxes.append(text.get_window_extent(renderer).transformed(figure.dpi_scale_trans.inverted()))
        whole = Bbox.union(boxes).padded(0.1)
        png, pdf = io.BytesIO(), io.BytesIO()
        figure.savefig(png, format="png", dpi=DPI, bbox_inches=whole)
        figure.savefig(pdf, format="pdf", bbox_inches=whole, metadata={"CreationDate": None})
    return Drawn(png.getvalue(), pdf.getvalue(), whole.width)
