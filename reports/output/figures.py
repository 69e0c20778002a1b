"""A plot as a matplotlib figure or a PNG. Nothing here uses pyplot or leaves its settings changed."""

import io
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.rcsetup import cycler
from matplotlib.ticker import LogFormatter, NullFormatter

from ..content.document import Plot
from ..content.style import GRID, INK, MUTED, PALETTE, keep_shares_possible
from ..content.text import one_line
from .fonts import lend_cjk_fonts, plain_fonts

DOTS_PER_INCH = 130
# A `$` in a user's name is a dollar sign.
PLAIN_TEXT: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
}
_LOOK: dict[Any, Any] = {
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "figure.facecolor": "white",
    "axes.facecolor": "white",
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": MUTED,
    "axes.axisbelow": True,
    "axes.titlesize": 12,
    "axes.titleweight": "bold",
    "axes.titlepad": 12,
    # A title at a fixed height spares matplotlib from measuring every label again.
    "axes.titley": 1.0,
    "grid.color": GRID,
    "legend.frameon": False,
    "font.size": 10,
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK),
}
_TITLE_LETTERS_PER_INCH, _FOOTNOTE_LETTERS_PER_INCH = 9, 16
_NARROWEST_AXES = 0.25
_EDGE_INCHES, _FOOTNOTE_LINE_INCHES = 0.12, 0.15


class NotebookFigure(Figure):
    """A figure that shows in a notebook even though pyplot has never heard of it."""

    def _repr_png_(self) -> bytes:
        return png_bytes(self)


def draw_on(plot: Plot, ax: Axes) -> None:
    """Draw the plot on axes that somebody else has made and styled."""
    with quietly(PLAIN_TEXT):
        plot.draw(ax)
        keep_shares_possible(ax)
        letters = _TITLE_LETTERS_PER_INCH * ax.figure.bbox.width / ax.figure.dpi
        ax.set_title(textwrap.fill(one_line(plot.title), max(int(letters), 20)), parse_math=False)
        for axis in (ax.xaxis, ax.yaxis):
            # The usual labels of a logarithmic axis are mathtext.
            if isinstance(axis.get_major_formatter(), LogFormatter):
                axis.set_major_formatter("{x:,g}")
                axis.set_minor_formatter(NullFormatter())
            # These may be older than the settings above.
            for label in [axis.label, *(tick.label1 for tick in axis.get_major_ticks())]:
                label.set_parse_math(False)
        lend_cjk_fonts(ax)


def figure_of(plot: Plot, basis: str) -> Figure:
    """The plot as a figure of its own, with what it rests on as a footnote."""
    width, height = plot.size
    with quietly(_LOOK | PLAIN_TEXT | {"font.family": plain_fonts()}):
        figure = NotebookFigure(figsize=plot.size, dpi=DOTS_PER_INCH)
        FigureCanvasAgg(figure)
        ax = figure.add_subplot()
        draw_on(plot, ax)
        ax.set_xlabel(textwrap.fill(ax.get_xlabel(), int(width * _TITLE_LETTERS_PER_INCH)))
        footnote = textwrap.wrap(one_line(basis), int(width * _FOOTNOTE_LETTERS_PER_INCH), max_lines=3)
        lend_cjk_fonts(figure)
        _lay_out(figure, ax, _FOOTNOTE_LINE_INCHES * len(footnote) / height)
        edge, place = _EDGE_INCHES / figure.get_figwidth(), ax.get_position()
        lend_cjk_fonts(figure.text(edge, 0.08 / height, "\n".join(footnote), size=8, c=MUTED, va="bottom"))
        ax.title.set(x=(edge - place.x0) / place.width, horizontalalignment="left")
    return figure


def _lay_out(figure: Figure, ax: Axes, bottom: float) -> None:
    """Done once, since an engine left on the figure would draw everything twice when saving."""
    engine = TightLayoutEngine(rect=(0, bottom, 1, 1))
    before = ax.get_position().bounds
    engine.execute(figure)
    # Long names beside a legend can leave the data little room, or none, and then nothing moves.
    if ax.get_position().bounds == before or ax.get_position().width < _NARROWEST_AXES:
        figure.set_figwidth(figure.get_figwidth() * 1.7)
        engine.execute(figure)


def png_bytes(figure: Figure) -> bytes:
    """The figure as a PNG file."""
    file = io.BytesIO()
    with quietly(PLAIN_TEXT):
        FigureCanvasAgg(figure).print_png(file, metadata={"Software": None}, pil_kwargs={"compress_level": 3})
    return file.getvalue()


@contextmanager
def quietly(settings: dict[Any, Any]) -> Iterator[None]:
    """These settings for a while, and no warning about a name that the font or the page cannot hold."""
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not|Tight layout not")
        yield
