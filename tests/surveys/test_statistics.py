"""Each expected value was worked out on paper, from the definition."""

import numpy as np
import pytest

from interviews.questionnaire import ClosedSpec
from surveys import pricing
from surveys.ratings import points
from surveys.statistics import distance, favoured_position, interval_of_mean, spread, winner


def test_the_interval_of_a_share_is_the_binomials():
    # Binomial(12, 1/2) has 1.9% at or under 2, and 7.3% at or under 3.
    assert interval_of_mean([0, 12] * 6) == (3, 9)
    assert interval_of_mean([1]) is None


def test_the_interval_of_a_mean_is_near_the_normal_one():
    # 1 to 5, eighty times each: 3 ± 1.96 * √2 / 20.
    assert interval_of_mean([1, 2, 3, 4, 5] * 80) == pytest.approx((2.861, 3.139), abs=0.012)


@pytest.mark.parametrize(("ahead", "expected"), [(7, None), (8, None), (11, 0)])
def test_a_winner_is_named_only_when_the_difference_excludes_zero(ahead, expected):
    # A resample ties or reverses 8 to 4 in 18% of cases, and 11 to 1 in 0.02%.
    first = np.arange(12) < ahead
    assert winner([first * 1.0, ~first * 1.0], paired=True) == expected


def test_four_people_name_no_winner_however_they_agree():
    assert winner([[1.0] * 4, [0.0] * 4], paired=True) is None


def test_pairing_finds_a_small_steady_difference():
    first = np.arange(10.0)
    assert [winner([first, first + 0.5], paired) for paired in (True, False)] == [1, None]


@pytest.mark.parametrize(("last", "expected"), [(8, None), (9, 2)])
def test_a_position_is_favoured_beyond_chance(last, expected):
    # Of Binomial(12, 1/3), 1.88% reach 8 and 0.39% reach 9. Any of three places might.
    orders = [[0, 1, 2], [1, 2, 0], [2, 0, 1]] * 4
    picks = [(order, order[2 if n < last else 0]) for n, order in enumerate(orders)]
    assert favoured_position(picks, 3) == expected


def test_a_favourite_option_is_no_bias_however_unevenly_it_was_placed():
    assert favoured_position([([0, 1, 2], 0)] * 11 + [([1, 2, 0], 0)], 3) is None


def test_distance_and_spread():
    assert distance([0.5, 0.3, 0.2], [0.2, 0.3, 0.5]) == pytest.approx(0.3)
    assert [spread(s) for s in ([1, 0], [0.5, 0.5], [0.5, 0.5, 0, 0])] == pytest.approx([0, 1, 0.5])


def test_van_westendorps_curves_cross_where_they_should():
    answers = np.array([[1, 2, 3, 4], [2, 3, 5, 6], [3, 5, 6, 8], [5, 6, 8, 10]], float)
    # At      1    2    3    4    5    6    8   10, in quarters of the people:
    curves = [
        [4, 3, 2, 1, 1, 0, 0, 0],
        [4, 4, 3, 2, 2, 1, 0, 0],
        [0, 0, 1, 1, 2, 3, 4, 4],
        [0, 0, 0, 1, 1, 2, 3, 4],
    ]
    assert (4 * pricing.sensitivity(answers, np.unique(answers))).tolist() == curves
    # Too cheap less not a bargain falls from 1 to -1 between 3 and 4; too cheap and too expensive
    # are level from 4 to 5; not expensive less too expensive falls from 1 to -1 between 5 and 6.
    assert pricing.crossings(answers).tolist() == [3.5, 4.5, 5, 5.5]


def test_two_alike_concepts_seldom_have_a_winner_among_a_dozen_people():
    rng = np.random.default_rng(0)
    winners = [winner(list(rng.normal(3, 1, (2, 6))), paired=False) for _ in range(300)]
    assert sum(best is not None for best in winners) <= 0.05 * 300


@pytest.mark.parametrize(
    ("scale", "expected"),
    [
        (["0 - no", "5 - maybe", "10 - yes"], [0, 5, 10]),
        (["15 minutes", "30 minutes", "1 hour"], [1, 2, 3]),
        (["1 day", "1 week", "1 month"], [1, 2, 3]),
    ],
)
def test_a_scales_own_numbers_count_only_in_even_steps(scale, expected):
    assert points(ClosedSpec(ask="How long?", scale=scale)) == expected
