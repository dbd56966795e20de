"""The expected figures are those of SciPy's `ttest_1samp`, `ttest_rel` and `binomtest`, and of NumPy."""

from fractions import Fraction
from math import inf
from random import Random

import pytest
from pytest import approx

from daybreak.lab.sweep.statistics import SIGNIFICANCE, compare, holm_adjusted, summarise

A = [12, 15, 9, 20, 17, 11, 14, 30, 13, 16]
B = [14, 15, 13, 22, 16, 15, 19, 31, 12, 21]


def test_a_summary_is_exact():
    summary = summarise(A)
    assert (summary.count, summary.least, summary.most) == (10, 9, 30)
    assert (summary.mean, summary.median) == (Fraction("15.7"), 14.5)
    expected = "9.9 10.8 12.25 14.5 16.75 21 25.5".split()
    assert list(summary.percentiles.values()) == list(map(Fraction, expected))


@pytest.mark.parametrize(
    ("sample", "interval"),
    [
        ([1, 4], (-16.559307, 21.559307)),
        ([1, 4, 6], (-2.584943, 9.918276)),
        ([1, 4, 6, 6], (0.490086, 8.009914)),
        (A, (11.460509, 19.939491)),
        ([*A, 3], (9.975536, 19.115373)),
        ([n * n % 101 for n in range(5000)], (49.151172, 50.838828)),
        ([7, 7, 7], (7, 7)),
    ],
)
def test_the_interval_of_a_mean(sample, interval):
    assert summarise(sample).interval == approx(interval, abs=1e-6)


@pytest.mark.parametrize(
    ("true", "runs", "interval"),
    [(0, 20, (0, 0.161125)), (3, 20, (0.052369, 0.360419)), (20, 20, (0.838875, 1))],
)
def test_the_interval_of_a_share_stays_between_none_and_all(true, runs, interval):
    sample = [1] * true + [0] * (runs - true)
    assert summarise(sample, is_switch=True).interval == approx(interval, abs=1e-6)


def test_one_seed_gives_no_interval_and_proves_nothing():
    assert (summarise([5]).median, summarise([5]).interval) == (5, None)
    difference = compare([5], [900])
    assert (difference.mean, difference.interval, difference.p_value) == (895, None, 1)


def test_a_wait_that_never_ended_is_longer_than_all_the_others():
    summary = summarise([inf, 1, 2, 9, inf])
    assert (summary.median, summary.percentiles[75], summary.percentiles[25]) == (9, inf, 2)
    assert (summary.mean, summary.interval) == (None, None)
    assert summarise([1, inf]).median == inf
    difference = compare([1] * 7 + [inf, inf], [inf] * 7 + [5, inf])
    assert (difference.higher, difference.lower, difference.mean) == (7, 1, None)
    assert difference.p_value == 0.0703125


@pytest.mark.parametrize(
    ("seeds", "p_value", "interval"),
    [
        (2, 0.5, (-11.706205, 13.706205)),
        (3, 0.225403, (-2.968275, 6.968275)),
        (9, 0.043278, (0.068559, 3.486996)),
        (10, 0.019122, (0.432538, 3.767462)),
    ],
)
def test_a_paired_comparison(seeds, p_value, interval):
    difference = compare(A[:seeds], B[:seeds])
    assert (difference.p_value, *difference.interval) == approx((p_value, *interval), abs=1e-6)


def test_switches_are_compared_by_the_seeds_on_which_they_differ():
    difference = compare([0] * 9 + [1] * 11, [1] * 9 + [0] * 2 + [1] * 9, is_switch=True)
    assert (difference.mean, difference.p_value) == (Fraction(7, 20), 0.0654296875)
    assert difference.interval[0] < 0.35 < difference.interval[1]


def test_a_gap_that_never_varies():
    assert (compare(A, A).p_value, compare(A, A).interval) == (1, (0, 0))
    assert [compare([1] * seeds, [2] * seeds).p_value < SIGNIFICANCE for seeds in (2, 3)] == [False, True]


@pytest.mark.parametrize("seeds", [2, 3, 5, 20])
@pytest.mark.parametrize(("sides", "is_switch"), [(2, True), (2, False), (6, False), (1000, False)])
def test_equal_sides_are_seldom_called_different(seeds, sides, is_switch):
    chance = Random(1)

    def rolls():
        return chance.choices(range(sides), k=seeds)

    assert sum(compare(rolls(), rolls(), is_switch).p_value < SIGNIFICANCE for _ in range(1000)) < 70


def test_many_comparisons_are_each_held_to_more():
    assert holm_adjusted([0.04, 0.01, 0.03, 0.9]) == approx([0.09, 0.04, 0.09, 0.9])
