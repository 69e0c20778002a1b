"""Plots as figures and PNG files."""

import io

import matplotlib
import polars as pl
import pytest
from matplotlib.figure import Figure
from sample_report import AWKWARD_NAMES, estimates, sample_report

from gamesim.reports.content import style
from gamesim.reports.content.document import Plot
from gamesim.reports.output.figures import draw_on, figure_of, png_bytes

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
