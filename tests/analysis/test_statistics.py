"""The statistics, against figures worked out by hand or by another library."""

import math

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from gamesim.reports.statistics import (
    Estimate,
    balance_by,
    blocks,
    difference,
    distribution,
    estimate,
    estimate_table,
    holm,
    mean,
    quantiles,
    share,
    spread,
    verdict,
    verdicts,
    winner_changes,
)

VALUES = [3.0, 7.0, 4.0, 12.0, 9.0, 5.0]


def rows(values, per_deal=1, **columns):
    return pl.LazyFrame({"deal": np.arange(len(values)) // per_deal, "x": values, **columns})


def ends(found):
    return pytest.approx((found.low, found.high))


def test_a_mean_of_one_row_per_deal_gets_students_interval():
    assert tuple(stats.ttest_1samp(VALUES, 0).confidence_interval()) == ends(
        estimate(rows(VALUES), mean("x"))
    )


@pytest.mark.parametrize("yes", [0, 1, 7, 20])
def test_a_yes_or_no_per_deal_gets_wilsons_interval(yes):
    expected = tuple(stats.binomtest(yes, 20).proportion_ci(method="wilson"))
    assert expected == ends(estimate(rows([True] * yes + [False] * (20 - yes)), share("x")))


def test_copies_of_a_deals_row_add_no_certainty():
    once, often = (estimate(rows(np.repeat(VALUES, copies), copies), mean("x")) for copies in (1, 50))
    assert (once.low, once.high) == ends(often)
    assert often.deals == 6


def test_a_ratio_is_of_sums_and_leaves_out_missing_and_unwanted_rows():
    table = rows([1.0, 9.0, None, math.nan, 100.0], tries=[10, 30, 5, 5, 1])
    found = estimate(table, share("x", where=pl.col("tries") > 1, per="tries"))
    assert (found.value, found.deals) == (0.25, 2)


def test_a_spread_is_the_standard_deviation():
    assert estimate(rows(VALUES), spread("x")).value == pytest.approx(np.std(VALUES))


def test_a_share_less_its_even_value_may_reach_below_zero():
    found = estimate(rows([0.75] * 3 + [-0.25] * 8), share("x"))
    assert found.low < 0 < found.value


@pytest.mark.parametrize("quantity", [mean("x"), share("x"), spread("x")])
@pytest.mark.parametrize("value", [0.0, 0.25, 1.0])
@pytest.mark.parametrize("deals", [1, 2, 500])
def test_a_sample_without_variety_never_looks_exact(quantity, value, deals):
    same = rows([value] * deals)
    for found in (estimate(same, quantity), difference(same, same, quantity)):
        assert found.low <= found.value <= found.high
        assert found.half_width > 0.3 / deals


def test_no_rows_give_no_figure():
    assert not estimate(rows(VALUES), mean("x", where=pl.col("x") < 0)).known
    assert estimate_table(rows(VALUES).head(0), {"x": mean("x")}, by="deal").is_empty()


def test_a_paired_difference_cancels_what_the_deals_share_and_uses_only_common_deals():
    luck = np.random.default_rng(0).normal(0, 10, 3000)
    found = difference(rows(luck), rows(luck[:1000] + 1), mean("x"))
    assert (found.value, found.deals) == (pytest.approx(1), 1000)
    assert found.half_width < 0.05


def test_tables_have_a_row_for_each_group():
    before = rows(VALUES, 2, side=["b", "a"] * 3)
    table = estimate_table(before, {"x": mean("x")}, by="side")
    assert table.select("side", "x", "deals").rows() == [("a", 8, 3), ("b", pytest.approx(16 / 3), 3)]


def test_a_distribution_agrees_with_shares_estimated_one_by_one():
    table = rows(np.random.default_rng(1).integers(0, 3, 90), 3)
    for row in distribution(table, "x").iter_rows(named=True):
        assert (row["share_low"], row["share_high"]) == ends(estimate(table, share(pl.col("x") == row["x"])))


def test_quantiles_do_not_claim_to_know_the_tails_of_a_small_sample():
    median, top = quantiles(rows(list(range(1, 21))), "x", [0.5, 0.95])
    assert (median.value, top.value, top.high) == (10, 19, math.inf)
    assert 4 <= median.low < 10 < median.high <= 16


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


@pytest.mark.parametrize(
    ("value", "low", "high", "expected"),
    [
        (3, 2, 4, "imbalanced"),
        (-3, -4, -2, "imbalanced"),
        (0.5, 0.4, 0.6, "balanced"),
        (3, -1, 7, "undecided"),
        (0.9, 0.5, 1.3, "undecided"),
        (math.nan, -math.inf, math.inf, "undecided"),
    ],
)
def test_a_verdict_needs_evidence_and_size(value, low, high, expected):
    assert verdict(Estimate(value, low, high), margin=1) == expected


def test_evidence_that_would_do_alone_does_not_do_among_ten():
    slight, nothing = Estimate(3, 0.3, 5.7, p_value=0.03), Estimate(0, -3, 3)
    assert verdicts([slight], 1) == ["imbalanced"]
    assert verdicts([slight] + [nothing] * 9, 1)[0] == "undecided"


def two_seats(wins):
    games = np.arange(len(wins)) // 2
    return pl.LazyFrame({"deal": games, "game": games, "seat": [0, 1] * (len(wins) // 2), "win": wins})


def test_a_winner_has_changed_when_the_set_of_winners_has():
    before, after = two_seats([1.0, 0, 1, 0, 0, 1, 1, 0]), two_seats([1.0, 0, 0.5, 0.5, 1, 0, 1, 0])
    assert winner_changes(before, after).value == 0.5


def test_balance_is_measured_from_an_even_share_and_from_the_tables_mean():
    players = two_seats([1.0, 0, 1, 0, 1, 0, 0, 1]).with_columns(score=pl.col("win") * 4 + pl.col("game"))
    table = balance_by(players, "seat")
    assert table.select("win_rate", "win_edge", "score_edge").rows() == [(0.75, 0.25, 1), (0.25, -0.25, -1)]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.floats(0, 1).map(lambda x: round(x, 3)), min_size=1, max_size=30), st.integers(1, 4))
def test_the_size_of_a_block_changes_nothing(values, per_deal):
    table = rows(values, per_deal, odd=[place % 2 for place in range(len(values))])
    quantities = {"mean": mean("x"), "share": share("x"), "spread": spread("x")}
    whole = estimate_table(table, quantities, by="odd")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "ROWS_PER_BLOCK", 7)
        in_blocks = estimate_table(table, quantities, by="odd")
    np.testing.assert_allclose(in_blocks.to_numpy(), whole.to_numpy(), atol=1e-6)
    assert whole.select(((0 <= pl.col("share_low")) & (pl.col("share_high") <= 1)).all()).item()
