"""Plots as figures and PNG files."""

import io
from xml.etree import ElementTree

import matplotlib
import polars as pl
import pytest
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from sample_report import AWKWARD_NAMES, estimates, sample_report

from gamesim.reports.content import style
from gamesim.reports.content.document import Plot
from gamesim.reports.output.figures import draw_on, figure_of, png_bytes
from gamesim.reports.output.page_plots import drawings_of

WINS = estimates(["a", "b"], [0.3, 0.7], reach=0.1)
AWKWARD_PLOT = sample_report(AWKWARD_NAMES, AWKWARD_NAMES[4]).sections[0].plots[0]


def drawn(draw):
    return figure_of(Plot("name", "Title", "", draw), "10 games")


@pytest.mark.filterwarnings("error")
def test_awkward_names_are_drawn_as_text_and_no_setting_changes():
    before = matplotlib.rcParams.copy()
    figure = figure_of(AWKWARD_PLOT, AWKWARD_NAMES[4])
    assert png_bytes(figure).startswith(b"\x89PNG")
    assert [text.get_text() for text in figure.axes[0].get_legend().get_texts()][4:7] == AWKWARD_NAMES[4:7]
    assert dict.items(matplotlib.rcParams) == dict.items(before)


@pytest.mark.filterwarnings("ignore:Glyph")
def test_names_stay_text_when_the_user_saves_their_own_figure():
    figure = Figure()
    draw_on(AWKWARD_PLOT, figure.add_subplot())
    figure.savefig(io.BytesIO())
    assert figure.axes[0].get_title() == f"How often {AWKWARD_NAMES[4]} wins"


@pytest.mark.parametrize("by", [None, "strategy"])
def test_labels_legend_and_title_lie_inside_the_picture(by):
    wins = estimates(["long name " * 20], [0.5])
    figure = drawn(lambda ax: style.dots(ax, wins, "strategy", "win_rate", by=by))
    extent = figure.get_tightbbox()
    assert 0 <= extent.x0 and extent.x1 <= figure.get_figwidth()
    assert 0 <= extent.y0 and extent.y1 <= 4.2


@pytest.mark.parametrize("helper", [style.bars, style.dots])
def test_intervals_are_drawn_from_low_to_high(helper):
    [ax] = drawn(lambda ax: helper(ax, WINS, "strategy", "win_rate", spec=".0%")).axes
    ends = [x for segment in ax.collections[0].get_segments() for x, _ in segment]
    assert ends == pytest.approx([0.2, 0.4, 0.6, 0.8])
    assert [label.get_text() for label in ax.get_yticklabels()] == ["a", "b"]
    assert ax.xaxis.get_major_formatter()(0.25) == "25%"


def test_a_curve_runs_in_order_of_x():
    frame = pl.DataFrame({"x": [2, 1], "y": [20, 10]})
    [ax] = drawn(lambda ax: style.curves(ax, frame, "x", "y")).axes
    assert ax.lines[0].get_xydata().tolist() == [[1, 10], [2, 20]]


def test_a_heat_map_puts_each_value_in_its_cell():
    frame = pl.DataFrame({"x": [1, 2, 1], "y": ["a", "a", "b"], "value": [1.0, 2.0, 3.0]})
    ax = drawn(lambda ax: style.heat_map(ax, frame, "x", "y", "value", centre=0)).axes[0]
    assert ax.images[0].get_array().tolist() == [[1, 2], [3, None]]


def test_a_logarithmic_axis_has_plain_labels():
    [ax] = drawn(lambda ax: ax.semilogx([10, 1000], [1, 2])).axes
    assert "100" in [label.get_text() for label in ax.get_xticklabels()]


@pytest.mark.parametrize("helper", [style.bars, style.dots])
def test_seats_are_drawn_from_one(helper):
    frame = pl.DataFrame({"seat": [0, 1], "wins": [3, 4]})
    [ax] = drawn(lambda ax: helper(ax, frame, "seat", "wins")).axes
    assert [label.get_text() for label in ax.get_yticklabels()] == ["1", "2"]


@pytest.mark.parametrize(
    "values, possible",
    [([0.0, 1.0], (0, 1)), ([-1.0, 1.0], (-1, 1)), ([0.0, 0.0], (0, 1)), ([1.0, 1.0], (0, 1))],
)
def test_no_scale_of_shares_leaves_what_is_possible(values, possible):
    frame = pl.DataFrame({"x": [1, 2], "y": ["a", "b"], "share": values})
    scales = [
        drawn(lambda ax: style.dots(ax, frame, "y", "share", spec=".0%")).axes[0].get_xlim(),
        drawn(lambda ax: style.curves(ax, frame, "x", "share", spec=".0%")).axes[0].get_ylim(),
        drawn(lambda ax: style.heat_map(ax, frame, "x", "y", "share", spec=".0%")).axes[1].get_ylim(),
        drawn(lambda ax: style.heat_map(ax, frame, "x", "y", "share", spec=".0%", centre=0.25))
        .axes[1]
        .get_ylim(),
    ]
    for low, high in scales:
        assert possible[0] <= low <= min(values) and max(values) <= high <= possible[1] and low < high


def texts_in(drawing):
    return [text.text for text in ElementTree.fromstring(drawing.svg).iterfind(".//{*}text")]


@pytest.mark.filterwarnings("error")
def test_names_are_text_in_the_pages_plots():
    drawings = drawings_of(figure_of(AWKWARD_PLOT, "10 games"))
    assert {*AWKWARD_NAMES[:2], *AWKWARD_NAMES[3:7]} <= set(texts_in(drawings.wide))
    assert set(AWKWARD_NAMES[3:7]) <= set(texts_in(drawings.narrow))
    assert drawings.narrow.fits_a_phone and not drawings.wide.fits_a_phone


def cjk_figure(names):
    return drawn(lambda ax: style.bars(ax, estimates(names, [0.3, 0.5, 0.7]), "strategy", "win_rate"))


def test_cjk_names_get_their_room_on_the_page_without_a_font_for_them(monkeypatch):
    own = [font for font in fontManager.ttflist if font.fname.startswith(matplotlib.get_data_path())]
    monkeypatch.setattr(fontManager, "ttflist", own)
    names = ["黄金の林檎と秋の収穫祭", "红烧狮子头", "김치찌개"]
    drawings = drawings_of(cjk_figure(names))
    for drawing in (drawings.wide, drawings.narrow):
        labels = {text.text: text for text in ElementTree.fromstring(drawing.svg).iterfind(".//{*}text")}
        # A label ends at its x, and each of these letters is as wide as the font is high.
        assert all(float(labels[name].get("x")) >= 9.5 * len(name) for name in names)


@pytest.mark.skipif(not any("Sans CJK" in font.name for font in fontManager.ttflist), reason="no CJK font")
def test_a_png_uses_an_installed_cjk_font():
    # Without one, all the letters of a script are the same box.
    assert png_bytes(cjk_figure(["林", "狮", "김"])) != png_bytes(cjk_figure(["檎", "头", "치"]))
