import pytest

from intake.errors import BadInput
from intake.typed.lines import read_facts, read_questions, read_quotas


@pytest.mark.parametrize("bullet", ["", "- ", "• ", "1. ", "12)\t", "Q3: ", "  *\u00a0"])
def test_a_pasted_list_loses_only_its_bullets(bullet):
    assert read_questions(f"{bullet}Why?\r\n\r\n{bullet}10:30 or 2.5 [x]?") == [
        {"ask": "Why?"},
        {"ask": "10:30 or 2.5 [x]?"},
    ]


def test_marks_are_read_wherever_they_stand():
    assert read_questions("[Show concept] Well? [probes: 2]") == [
        {"ask": "Well?", "show": "concept", "probes": "2"}
    ]


@pytest.mark.parametrize(
    ("line", "groups"),
    [
        ("25-44 50%, 45-70 50%", {"25-44": "50", "45-70": "50"}),
        ("25-44: 50 %; 45+ = 50%.", {"25-44": "50", "45+": "50"}),
        ("under $50,000 (37,5%), more (62.5%)", {"under $50,000": "37.5", "more": "62.5"}),
        ("free 50%,paid 50%", {"free": "50", "paid": "50"}),
    ],
)
def test_quotas_are_read_as_people_type_them(line, groups):
    assert read_quotas(f"\nname: {line}\n") == {"name": groups}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("young 50%, old 50%", "with a colon"),
        ("age: 25-44 50, 45-70 50", "a name and a per cent"),
        ("age: 50% young, 50% old", "a name and a per cent"),
        ("age: a 50%, a 50%", "same group twice"),
        ("age: a 100%\nAge: b 100%", "there twice"),
    ],
)
def test_an_unclear_quota_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_quotas(text)


def test_a_fact_may_hold_a_colon():
    assert read_facts("starts at: 10:30") == {"starts at": "10:30"}


def test_a_mark_on_its_own_line_goes_with_the_next_question():
    questions = read_questions("● How?\n[show concept]\n● And this?")
    assert questions == [{"ask": "How?"}, {"ask": "And this?", "show": "concept"}]
