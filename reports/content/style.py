"""Colours and drawing helpers that the plots share.

Each helper takes a frame and the names of its columns, and shows the interval of column `x` if the frame
has `x_low` and `x_high`. `by` names a column that splits the rows into series. `spec` is a format spec for
the values: one that ends in `%` gives a percent axis. The caller labels the axes. A column `seat` is
drawn counting from 1.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from rich.cells import cell_len

from .text import printable
from .wording import number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
else:
    # So that whatever draws can name its argument's type, while matplotlib is imported only to draw.
    Axes = Axis = Any

#: Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000", "#F0E442")
INK = "#222222"
MUTED = "#767676"
GRID = "#E4E4E4"
_MARKERS = "osD^vPX"
_MOST_LABELLED_CELLS = 150
_LONGEST_LABEL = 48
_ROUNDING = 1e-9


def bars(
    ax: Axes,
    frame: pl.DataFrame,
    label: str,
    value: str,
    *,
    by: str | None = None,
    spec: str = "",
    reference: float | None = None,
) -> None:
    """A bar for each row, in the frame's order, and a dashed line at `reference`."""
    drawn = {}
    for index, name, rows, places, room in _side_by_side(ax, frame, label, by):
        errors: dict[str, Any] = {"xerr": _errors(rows, value), "error_kw": {"lw": 1, "ecolor": INK}}
        drawn[name] = ax.barh(places, _numbers(rows, value), room, color=colour(index), **errors)
    _finish(ax, ax.xaxis, spec, reference, drawn if by else {})


def dots(
    ax: Axes,
    frame: pl.DataFrame,
    label: str,
    value: str,
    *,
    by: str | None = None,
    spec: str = "",
    reference: float | None = None,
    margin: float | None = None,
) -> None:
    """A dot for each row, first at the top. A band shades `margin` on each side of `reference`."""
    drawn = {}
    for index, name, rows, places, _ in _side_by_side(ax, frame, label, by):
        look: dict[str, Any] = {"fmt": _marker(index), "color": colour(index), "markersize": 5}
        drawn[name] = ax.errorbar(_numbers(rows, value), places, xerr=_errors(rows, value), **look)
    if margin is not None:
        ax.axvspan((reference or 0) - margin, (reference or 0) + margin, color=GRID, alpha=0.7, zorder=0)
    ax.use_sticky_edges = False
    _finish(ax, ax.xaxis, spec, reference, drawn if by else {})


def curves(
    ax: Axes,
    frame: pl.DataFrame,
    x: str,
    y: str,
    *,
    by: str | None = None,
    spec: str = "",
    reference: float | None = None,
) -> None:
    """A line for each series, in a band that is its interval. `x` may hold numbers or names."""
    frame = seats_from_one(frame)
    if not frame[x].dtype.is_numeric():
        names = _names(frame, x)
        _name_columns(ax, names)
        frame = frame.with_columns(pl.Series(x, [names.index(str(name)) for name in frame[x]]))
    elif frame[x].dtype.is_integer():
        ax.locator_params(axis="x", integer=True)
    drawn = {}
    for index, (name, rows) in enumerate(_series(frame.sort(x, maintain_order=True), by).items()):
        marker = _marker(index) if rows.height <= 25 else ""
        places = _numbers(rows, x)
        (drawn[name],) = ax.plot(places, _numbers(rows, y), marker=marker, ms=4, color=colour(index))
        if f"{y}_low" in rows.columns:
            ends = _numbers(rows, f"{y}_low"), _numbers(rows, f"{y}_high")
            ax.fill_between(places, *ends, color=colour(index), alpha=0.18, linewidth=0)
    _finish(ax, ax.yaxis, spec, reference, drawn if by else {})


def heat_map(
    ax: Axes,
    frame: pl.DataFrame,
    x: str,
    y: str,
    value: str,
    *,
    spec: str = ".2f",
    centre: float | None = None,
    label: str = "",
    limits: tuple[float, float] | None = None,
) -> None:
    """A cell for each row. With `centre`, colours diverge from it. `label` names the colour bar.

    The bar stays within `limits`, the values that are possible. Shares that are not signed have 0 and 1.
    """
    frame = seats_from_one(frame)
    columns, rows = _names(frame, x), _names(frame, y)
    grid = np.full((len(rows), len(columns)), np.nan)
    for across, down, cell in zip(frame[x], frame[y], _numbers(frame, value), strict=True):
        grid[rows.index(str(down)), columns.index(str(across))] = cell
    limits = limits or _limits_of(grid, spec)
    scale: dict[str, Any] = {"cmap": "YlGnBu"}
    if limits and np.isfinite(limits).all() and np.unique(grid[np.isfinite(grid)]).size == 1:
        scale |= {"vmin": limits[0], "vmax": limits[1]}
    if centre is not None:
        reach = np.nanmax(np.abs(grid - centre), initial=0) or 1
        scale = {"cmap": "PuOr_r", "vmin": centre - reach, "vmax": centre + reach}
    image = ax.imshow(grid, aspect="auto", interpolation="nearest", **scale)
    _name_columns(ax, columns)
    ax.set_yticks(range(len(rows)), labels(rows))
    ax.grid(False)
    bar = ax.figure.colorbar(image, ax=ax, label=label).ax
    _format_axis(bar.yaxis, spec)
    if limits:
        low, high = bar.get_ylim()
        bar.set_ylim(max(low, limits[0]), min(high, limits[1]))
    if grid.size <= _MOST_LABELLED_CELLS:
        brightness = np.asarray(image.to_rgba(grid))[..., :3] @ (0.3, 0.59, 0.11)
        size = 9.5 if len(columns) <= 5 else 8
        for down, across in np.argwhere(np.isfinite(grid)):
            ink = INK if brightness[down, across] > 0.5 else "white"
            ax.text(
                across, down, number(grid[down, across], spec), ha="center", va="center", c=ink, size=size
            )


def stacked(frame: pl.DataFrame, key: str, series: Mapping[str, str]) -> pl.DataFrame:
    """Several columns and their intervals as the one column `value`. `series` names each, for `by`."""
    parts = (
        frame.select(
            key, pl.col(f"^{column}(_low|_high)?$").name.replace(column, "value"), series=pl.lit(name)
        )
        for name, column in series.items()
    )
    return pl.concat(parts, how="diagonal")


def seats_from_one(frame: pl.DataFrame) -> pl.DataFrame:
    """The frame as people count. Stored seats count from 0."""
    numbered = "seat" in frame.columns and frame["seat"].dtype.is_integer()
    return frame.with_columns(pl.col("seat").cast(pl.Int64) + 1) if numbered else frame


def colour(index: int) -> str:
    """The colour of series number `index`."""
    return PALETTE[index % len(PALETTE)]


def percent_axis(axis: Axis) -> None:
    """Show shares from 0 to 1 as percentages."""
    axis.set_major_formatter(_percent)


def keep_shares_possible(ax: Axes) -> None:
    """End each percent axis where a share, or a difference of two, must."""
    for axis, set_limits in ((ax.xaxis, ax.set_xlim), (ax.yaxis, ax.set_ylim)):
        is_percent = getattr(axis.get_major_formatter(), "func", None) is _percent
        if not is_percent or not (limits := _limits_of(np.array(axis.get_data_interval()), "%")):
            continue
        before = np.array(axis.get_view_interval())
        after = before.clip(*limits)
        if after[0] != after[1] and (after != before).any():
            set_limits(*after)
            for line in ax.lines:
                # A dot at the very end would lose its half.
                line.set_clip_on(line.get_linestyle() != "None")


def _percent(share: float, _: object) -> str:
    return f"{round(100 * share, 6) + 0:g}%"


def legend(ax: Axes, drawn: dict[str, Any] | None = None) -> None:
    """A legend beside the plot, where it hides no data: of `drawn` by name, or of all that has a label."""
    entries = (list(drawn.values()), labels(drawn)) if drawn else ()
    for artist, name in zip(*entries, strict=True):
        artist.set_label(name)
    ax.legend(*entries, frameon=False, loc="upper left", bbox_to_anchor=(1, 1), fontsize=9)


def _limits_of(values: NDArray[np.float64], spec: str) -> tuple[float, float] | None:
    """What a share, or a difference of two, cannot pass."""
    if not spec.endswith("%") or (np.abs(values) > 1 + _ROUNDING).any():
        return None
    return (-1 if "+" in spec or (values < -_ROUNDING).any() else 0), 1


def _name_columns(ax: Axes, names: list[str]) -> None:
    crowded = len(names) * max(map(cell_len, names), default=0) > 60
    slant: dict[str, Any] = {"rotation": 30, "ha": "right"} if crowded else {}
    ax.set_xticks(range(len(names)), labels(names), **slant)


def _marker(index: int) -> str:
    return _MARKERS[index % len(_MARKERS)]


def _names(frame: pl.DataFrame, column: str) -> list[str]:
    return list(dict.fromkeys(map(str, frame[column])))


def labels(names: Iterable[str]) -> list[str]:
    """A long name loses its middle, since names that start alike differ at the end."""
    half = _LONGEST_LABEL // 2
    texts = map(printable, names)
    return [f"{text[:half]}…{text[-half:]}" if len(text) > _LONGEST_LABEL + 1 else text for text in texts]


def _numbers(frame: pl.DataFrame, column: str) -> NDArray[np.float64]:
    values = frame[column].cast(pl.Float64).to_numpy()
    return np.where(np.isfinite(values), values, np.nan)


def _errors(frame: pl.DataFrame, column: str) -> list[list[float]] | None:
    if f"{column}_low" not in frame.columns:
        return None
    value, low, high = (_numbers(frame, column + end) for end in ("", "_low", "_high"))
    # Lists, because matplotlib 3.9 warns of an array with one column.
    return np.nan_to_num([value - low, high - value]).clip(min=0).tolist()


def _series(frame: pl.DataFrame, by: str | None) -> dict[str, pl.DataFrame]:
    if by is None:
        return {"": frame}
    return {str(name): rows for (name,), rows in frame.group_by(by, maintain_order=True)}


def _side_by_side(
    ax: Axes, frame: pl.DataFrame, label: str, by: str | None
) -> Iterator[tuple[int, str, pl.DataFrame, list[float], float]]:
    """Name the categories on their axis. Yields each series with its rows' places and the room for each."""
    frame = seats_from_one(frame)
    names = _names(frame, label)
    ax.yaxis.set_ticks(range(len(names)), labels(names))
    ax.grid(False, axis="y")
    ax.set_ylim(len(names) - 0.4, -0.6)
    series = _series(frame, by)
    # Where `by` only colours the rows, each has its category to itself.
    shared = frame.height > len(names)
    room = 0.76 / len(series) if shared else 0.76
    for index, (name, rows) in enumerate(series.items()):
        shift = (index - (len(series) - 1) / 2) * room * shared
        yield index, name, rows, [names.index(str(category)) + shift for category in rows[label]], room


def _format_axis(axis: Axis, spec: str) -> None:
    if spec.endswith("%"):
        percent_axis(axis)


def _finish(ax: Axes, values: Axis, spec: str, reference: float | None, drawn: dict[str, Any]) -> None:
    _format_axis(values, spec)
    values.grid(True, color=GRID)
    if reference is not None:
        line = ax.axvline if values is ax.xaxis else ax.axhline
        line(reference, color=MUTED, linestyle="--", linewidth=1)
    if drawn:
        legend(ax, drawn)
