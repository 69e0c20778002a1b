"""Worth against how often a choice is taken, and against a card's cost."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from ...content import style, wording
from ...content.document import Plot
from .flags import DEAD, ESSENTIAL, FLAGS, SITUATIONAL, STRONG, UNDECIDED, Rated
from .worth import Scale

_LOOKS = {
    ESSENTIAL: ("D", style.colour(3)),
    STRONG: ("^", style.colour(1)),
    SITUATIONAL: ("s", style.colour(0)),
    DEAD: ("X", style.INK),
    UNDECIDED: ("o", style.MUTED),
}
#: With more dots than this, only the outliers are named.
_MOST_NAMED = 20
_NAMES_IN_A_LABEL = 3
#: In parts of the axes: how near two dots are to share a label, and the size of a label's letter.
_NEAR, _LETTER, _LINE = 0.02, 0.0125, 0.04
_SIZE = (7.5, 5.0)


def worth_plots(
    choices: Sequence[Rated], costs: Mapping[str, float], scale: Scale, summary: str
) -> list[Plot]:
    """`choices` come highest worth first."""
    known = [one for one in choices if one.worth.loss.known]
    priced = [one for one in known if one.is_main and one.name in costs]

    def by_taken(ax: style.Axes) -> None:
        ax.set(xlim=(-0.04, 1.04), xlabel="Share of its offers that are taken")
        style.percent_axis(ax.xaxis)
        _scatter(ax, known, lambda one: one.taken.value, scale)

    def by_cost(ax: style.Axes) -> None:
        ax.set_xlabel("Cost")
        ax.margins(x=0.08)
        ax.locator_params(axis="x", integer=True)
        _scatter(ax, priced, lambda one: costs[one.name], scale)

    plot = partial(Plot, size=_SIZE)
    plots = [
        plot(
            "choices",
            "How often each is taken, and what it is worth",
            f"A scatter plot. {summary}",
            by_taken,
            headline=True,
        )
    ]
    if priced:
        alt = "; ".join(
            f"{one.name} costs {costs[one.name]:g} and is {one.flag}" for one in priced[:_MOST_NAMED]
        )
        plots.append(
            plot(
                "worth_by_cost",
                "What each card costs, and what it is worth",
                f"A scatter plot: {alt}.",
                by_cost,
            )
        )
    return plots if known else []


def _scatter(
    ax: style.Axes, choices: Sequence[Rated], across: Callable[[Rated], float], scale: Scale
) -> None:
    drawn = {}
    for flag in FLAGS:
        if some := [one for one in choices if one.flag == flag]:
            losses = [one.worth.loss for one in some]
            marker, colour = _LOOKS[flag]
            sides = [[one.value - one.low for one in losses], [one.high - one.value for one in losses]]
            reach = np.nan_to_num(sides, posinf=0).tolist()
            places = [across(one) for one in some], [loss.value for loss in losses]
            ax.errorbar(*places, yerr=reach, fmt="none", ecolor=colour, elinewidth=1, alpha=0.45)
            (drawn[flag],) = ax.plot(*places, marker, color=colour, markersize=6)
    ax.axhspan(-scale.margin, scale.margin, color=style.GRID, alpha=0.7, zorder=0)
    ax.use_sticky_edges = False
    ax.margins(y=0.08)
    ax.set_ylabel(f"Worth: {scale.words} lost without it\n(the band is too little to matter)")
    if scale.in_wins:
        bottom, top = ax.get_ylim()
        ax.set_ylim(max(bottom, -1), min(top, 1))
        style.percent_axis(ax.yaxis)
    style.legend(ax, drawn)
    _name_dots(ax, {one.name: (across(one), one.worth.loss.value) for one in _outliers(choices)})


def _outliers(choices: Sequence[Rated]) -> Sequence[Rated]:
    if len(choices) <= _MOST_NAMED:
        return choices
    high = [one for one in choices if one.flag in (ESSENTIAL, STRONG)][: _MOST_NAMED // 2]
    return [*high, *(one for one in choices if one.flag == DEAD or one.is_overrated)]


def _name_dots(ax: style.Axes, dots: Mapping[str, tuple[float, float]]) -> None:
    """Dots that touch share a label. A label moves up until it is clear of the others."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    groups: dict[tuple[float, float], list[str]] = {}
    for name, (x, y) in dots.items():
        place = (x - left) / (right - left), (y - bottom) / (top - bottom)
        near = (other for other in groups if np.hypot(*np.subtract(other, place)) < _NEAR)
        groups.setdefault(next(near, place), []).append(name)
    taken = [(x - _NEAR / 2, x + _NEAR / 2, y) for x, y in groups]
    for (x, y), names in sorted(groups.items(), key=lambda group: group[0][1]):
        shown = style.labels(names[:_NAMES_IN_A_LABEL])
        text = wording.listed([*shown, *[f"{len(names) - len(shown)} more"] * (len(names) > len(shown))])
        width = _LETTER * len(text)
        start, height = (x + _NEAR if x + _NEAR + width < 1 else x - _NEAR - width), y
        while any(
            start < end and begin < start + width and abs(height - at) < _LINE * 0.8
            for begin, end, at in taken
        ):
            height += _LINE / 2
        taken.append((start, start + width, height))
        line = {"arrowstyle": "-", "color": style.MUTED, "linewidth": 0.5, "relpos": (start < x, 0.5)}
        ax.annotate(
            text,
            (x, y),
            (start if start > x else start + width, height),
            xycoords="axes fraction",
            ha="left" if start > x else "right",
            va="center",
            size=8,
            arrowprops=line if height > y else None,
        )
