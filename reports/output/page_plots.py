"""A plot as the page shows it: as SVG whose text is text, so that the reader's own fonts draw it.

Each is laid out twice, for a desk or paper and for a phone. The page gives the title and the footnote.
"""

import io
import re
import textwrap
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.text import Annotation
from matplotlib.ticker import AutoLocator, FixedLocator
from rich.cells import cell_len

from ..content.text import printable
from .figures import PLAIN_TEXT, quietly
from .fonts import ARIAL_AND_ALIKE, lend_cjk_fonts

#: All in inches.
NARROW = 3.8
_LEAST_DATA_WIDTH, _LABELLED_DOTS_WIDTH, _CELL_WIDTH, _LINE = 1.5, 5.8, 0.42, 0.155
_LEAST_HEIGHT, _HEADLINE_HEIGHT, _ROOM_OF_ROW_LABELS, _GAP = 2.4, 3.1, 1, 0.05
#: In letters.
_ROW_LABEL, _COLUMN_LABEL, _AXIS_LABEL, _LEGEND_LABEL = 24, 20, 44, 46
_FONT_SIZE = 9.5
_PIXELS_PER_INCH, _POINTS_PER_INCH = 96, 72
_SVG: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": "gamesim", "svg.image_inline": True}
_FONTS = ", ".join(f"'{name}'" for name in (*ARIAL_AND_ALIKE, "Helvetica"))


@dataclass(frozen=True)
class Drawing:
    svg: bytes
    #: In CSS pixels.
    width: int
    height: int

    @property
    def fits_a_phone(self) -> bool:
        return self.width <= 1.2 * NARROW * _PIXELS_PER_INCH


@dataclass(frozen=True)
class Drawings:
    wide: Drawing
    narrow: Drawing


def drawings_of(figure: Figure, is_headline: bool = False) -> Drawings:
    """Both layouts of a figure from `figure_of`, which they use up: drawing it anew would be slower."""
    ax, [footnote] = figure.axes[0], figure.texts
    with quietly(PLAIN_TEXT | _SVG):
        top = ax.title.get_window_extent().y0 / figure.dpi
        bottom = footnote.get_window_extent().y1 / figure.dpi if footnote.get_text() else 0
        ax.set_title("")
        footnote.remove()
        wide = _drawing(figure, bottom, top)
        _make_narrow(figure, ax, is_headline)
        return Drawings(wide, _drawing(figure, 0, figure.get_figheight()))


def _drawing(figure: Figure, bottom: float, top: float) -> Drawing:
    """The figure between two heights."""
    file, canvas, dpi = io.StringIO(), figure.canvas, figure.dpi
    FigureCanvasSVG(figure).print_svg(file, metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    figure.set_canvas(canvas)
    figure.set_dpi(dpi)
    body = re.sub(r">\s+<(?!/text)", "><", file.getvalue().partition("<svg")[2].partition(">")[2])
    sizes = figure.get_figwidth(), top - bottom
    width, height = (round(size * _PIXELS_PER_INCH) for size in sizes)
    view = " ".join(f"{size * _POINTS_PER_INCH:.1f}" for size in (0, figure.get_figheight() - top, *sizes))
    opening = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" viewBox="{view}">'
        f"<style>text {{font-family: {_FONTS}, sans-serif !important; white-space: pre}}</style>"
    )
    return Drawing(printable(opening + body).encode(), width, height)


def _make_narrow(figure: Figure, ax: Axes, is_headline: bool) -> None:
    """Wrap the labels and put the legend on top. A plot that still needs more width gets it."""
    if ax.images and ax.texts:
        # Every cell has its figure, so the colour bar has only its label to add.
        bar = ax.images[0].colorbar
        if bar is not None:
            ax.set_title(_wrapped(bar.ax.get_ylabel(), _AXIS_LABEL), size=_FONT_SIZE, weight="normal", pad=6)
            ax.title.set(x=1, horizontalalignment="right")
            bar.remove()
    ax.tick_params(labelsize=_FONT_SIZE)
    ax.xaxis.label.set(text=_wrapped(ax.get_xlabel(), _AXIS_LABEL), size=_FONT_SIZE)
    if isinstance(locator := ax.xaxis.get_major_locator(), AutoLocator):
        locator.set_params(nbins=5)
    height = _HEADLINE_HEIGHT if is_headline else max(0.8 * figure.get_figheight() - 0.3, _LEAST_HEIGHT)
    width = NARROW
    if any(isinstance(text, Annotation) for text in ax.texts):
        # Labels beside dots were placed for the room that they had.
        width, height = _LABELLED_DOTS_WIDTH, figure.get_figheight() - 0.5
    needed = _wrap_rows(ax) + 0.65
    height = max(height, needed)
    ax.yaxis.label.set(text=_wrapped(ax.get_ylabel(), int(12 * height)), size=_FONT_SIZE)
    figure.set_size_inches(width, height)
    above = _legend_on_top(figure, ax)
    # Headline plots stand in a row, and keep to one height where they can.
    height = max(height, max(needed, _LEAST_HEIGHT) + above) if is_headline else height + above
    lend_cjk_fonts(figure)

    def lay_out(width: float, height: float) -> None:
        figure.set_size_inches(width, height)
        TightLayoutEngine(pad=0.5, rect=(0, 0, 1, 1 - above / height)).execute(figure)

    taller, least = _turn_columns(ax, width - _ROOM_OF_ROW_LABELS)
    lay_out(width, height := height + taller)
    least = max(least, _CELL_WIDTH * len(ax.get_xticks()) if ax.images and ax.texts else _LEAST_DATA_WIDTH)
    if (lacking := least - ax.get_position().width * width) > 0:
        lay_out(width := width + lacking, height)
    if (beyond := ax.xaxis.label.get_window_extent().x1 / figure.dpi - width) > -0.05:
        ax.xaxis.label.set_x(0.5 - (beyond + 0.05) / (ax.get_position().width * width))


def _wrap_rows(ax: Axes) -> float:
    """Wrap the names of rows, if it has any. Returns the height that they need."""
    if not isinstance(ax.yaxis.get_major_locator(), FixedLocator):
        return 0
    names = [_wrapped(label.get_text(), _ROW_LABEL) for label in ax.get_yticklabels()]
    limits = ax.get_ylim()
    ax.set_yticks(ax.get_yticks(), names)
    ax.set_ylim(limits)
    return _room_for(names)


def _legend_on_top(figure: Figure, ax: Axes) -> float:
    """Move the legend above the plot, in as many columns as fit. Returns its height."""
    if (old := ax.get_legend()) is None:
        return 0
    names = [_wrapped(text.get_text(), _LEGEND_LABEL) for text in old.get_texts()]
    # A legend's own handle for a dot with error bars is only the bar.
    whole = {container.get_label(): container for container in ax.containers}
    pairs = zip(old.get_texts(), old.legend_handles, strict=True)
    handles: list[Any] = [whole.get(text.get_text(), handle) for text, handle in pairs]
    family = old.get_texts()[0].get_fontfamily() if names else None
    title = old.get_title().get_text() or None
    old.remove()
    look: dict[str, Any] = {"frameon": False, "columnspacing": 1, "handlelength": 1.3, "handletextpad": 0.4}
    for columns in range(min(len(names), 4), 0, -1):
        prop = {"family": family, "size": 9}
        legend = figure.legend(
            handles, names, loc="upper left", ncols=columns, prop=prop, title=title, borderaxespad=0, **look
        )
        lend_cjk_fonts(legend)
        extent = legend.get_window_extent()
        if extent.width <= figure.bbox.width or columns == 1:
            return extent.height / figure.dpi
        legend.remove()
    return 0


def _turn_columns(ax: Axes, room: float) -> tuple[float, float]:
    """Stand the names of columns upright, unless they fit side by side in `room`.

    Returns the height that this adds, and the width that the names need.
    """
    labels = ax.get_xticklabels() if isinstance(ax.xaxis.get_major_locator(), FixedLocator) else []

    def longest() -> float:
        for label in ax.get_xticklabels():
            label.set(rotation=0, horizontalalignment="center")
        return max(label.get_window_extent().width for label in ax.get_xticklabels()) / ax.figure.dpi

    if not labels or (level := (longest() + _GAP) * len(labels)) <= room:
        return 0, level if labels else 0
    names, limits = [_wrapped(label.get_text(), _COLUMN_LABEL) for label in labels], ax.get_xlim()
    ax.set_xticks(ax.get_xticks(), names)
    ax.set_xlim(limits)
    taller = longest()
    for label in ax.get_xticklabels():
        label.set(rotation=90, multialignment="right")
    return taller - _LINE, _room_for(names)


def _room_for(names: list[str]) -> float:
    """What evenly spaced names need across their lines, so that no two neighbours touch."""
    lines = [name.count("\n") + 1 for name in names]
    return len(names) * (_GAP + _LINE * max(((a + b) / 2 for a, b in pairwise(lines)), default=1))


def _wrapped(text: str, room: int) -> str:
    """In lines of so many places, of which some letters take up two."""
    letters = max(room * len(text) // max(cell_len(text), 1), 1)
    return textwrap.fill(text, letters) if cell_len(text) > room else text
