import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from findings.blocks import Bar, Curve
from findings.formats.charts import chart


@given(st.tuples(*[st.integers(0, 300)] * 3).filter(any))
def test_a_bar_shows_every_side_that_has_anybody_and_no_other(counts):
    marks = str(Bar(*counts[:2], sum(counts)))
    assert len(marks) == min(16, sum(counts))
    assert [mark in marks for mark in "●×·"] == list(map(bool, counts))


@pytest.mark.parametrize(
    ("names", "legend", "caption"),
    [
        (["Ann", "Борис"], ["Ann", "Борис"], "Gold."),
        (["Ann", "李"], ["1", "2"], "Gold. 1: Ann. 2: 李."),
    ],
)
def test_a_chart_names_its_lines_unless_a_font_may_be_missing(names, legend, caption):
    curve = Curve("Round", {name: [(0, 0), (1, 1)] for name in names}, "Gold.")
    assert re.findall(r">([^<]+)</text>", chart(curve))[-3:] == ["Round", *legend]
    assert curve.caption == caption


def test_a_chart_leaves_room_for_its_longest_figure():
    svg = chart(Curve("Round", {"Gold": [(0, 0), (1, 400_000)]}, "Gold."))
    assert int(re.search(r'x="(\d+)"[^>]*>400,000', svg)[1]) >= 7 * len("400,000")
