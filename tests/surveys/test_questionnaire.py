from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake.errors import BadInput
from intake.typed.closed import read_closed, write_closed
from intake.typed.prices import read_price
from interviews.questionnaire import SurveySpec, as_stored
from interviews.reading import read_study


def parse(*questions):
    lines = "".join(f"  - {{ask: Q, {question}}}\n" for question in questions)
    return read_study(f"title: T\ngoal: G\naudience: A\nsurvey:\n{lines}".encode(), "s.yaml").survey


@pytest.mark.parametrize(
    ("questions", "message"),
    [
        (["one_of: [Yes, No, yes]"], "line 5: .* has “yes” twice"),
        (["scale: [Good]"], "needs two options"),
        (["scale: 3-3"], "needs two options"),
        (["scale: [Poor, Good, Don't know]"], "no point on it"),
        (["gabor_granger: [900, 5k]"], "written out in digits"),
        (["scale: lovely"], "must be likely, agree"),
        (["id: a"], "needs exactly one of"),
        (["rank: [a, b], number: any"], "needs exactly one of"),
        (["number: 9 to 1"], "from low to high"),
        (["id: a, scale: 1-5", "one_of: [x, y], skip: {x: a}"], "line 6: .* would loop"),
        (["id: a, one_of: [x, y], skip: {x: a}"], "would loop"),
        (["one_of: [x, y], skip: {x: b}"], "the `id` of a later question"),
        (["one_of: [x, y], skip: {z: end}"], "is no option"),
        (["gabor_granger: [$5, -$9]"], "is negative"),
        (["gabor_granger: [$5, $-9]"], "is negative"),
        (["gabor_granger: [900, 1.200]"], "Is “1.200” 1200, or does it have decimals"),
        (["gabor_granger: [5, 9,99]"], "splits it in two"),
        (["gabor_granger: [$9, $5]"], "each higher than the last"),
        (["gabor_granger: [$5, €9]"], "same currency"),
        (["scale: likely, show: concept"], "there is no `concept`"),
    ],
)
def test_a_bad_survey_is_refused_with_the_place_and_the_cause(questions, message):
    with pytest.raises(BadInput, match=message):
        parse(*questions)


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        *(("$9.99", "9.99"), ("9,99 €", "9.99"), ("1,200", "1200"), ("1.200,50 €", "1200.5")),
        *(("£1,200.5 a year", "1200.5"), ("CHF 1'200", "1200"), ("1 200 kr", "1200"), ("0", "0")),
    ],
)
def test_a_price_reads_as_it_was_meant(typed, amount):
    assert read_price(typed).amount == Decimal(amount)


@given(st.decimals(0, 10**7, places=2), st.booleans())
def test_any_price_with_cents_reads_in_either_convention(amount, european):
    typed = f"{amount:,.2f}".translate(str.maketrans(",.", ".,") if european else {})
    assert read_price(f"{typed} €").amount == amount


def test_a_survey_typed_in_the_admin_is_the_one_in_a_study_file():
    typed = """1. Q [id first]
    a. Yes
    b. No [skip to end]
Q [any]
- x
- y
Q [Scale 0-10]
Q [number]
Q [price range euros]
Q [prices]
    9,99 €
    12 €"""
    survey = parse(
        *("id: first, one_of: [Yes, No], skip: {No: end}", "any_of: [x, y]", "scale: 0-10"),
        *("number: any", "van_westendorp: euros", "gabor_granger: ['9,99 €', 12 €]"),
    )
    for text in (typed, write_closed(as_stored(survey)["questions"])):
        assert as_stored(SurveySpec(questions=read_closed(text))) == as_stored(survey)
