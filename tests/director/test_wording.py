import pytest
from hypothesis import given
from hypothesis import strategies as st

from director.wording import check, mended

LEADING = {
    "Don't you think it is slow?": "How true is this for you, if at all: it is slow?",
    "Wouldn’t it be great if it ran?": "What difference would it make, if any, if it ran?",
    "How much do you love the new app?": "How do you feel about the new app?",
    "Don't you think it is, right?": "How true is this for you, if at all: it is?",
    "It saves time, right?": "How true is this for you, if at all: It saves time?",
    "Isn't the price fair?": "Is the price fair, or not?",
    "How frustrating was the wait?": "How would you describe the wait?",
    "What do you think of our amazing checkout?": "What do you think of our checkout?",
}
DOUBLE = {
    "How do you book, and what does it cost?": ["How do you book?", "What does it cost?"],
    "Where do you shop? How often do you go?": ["Where do you shop?", "How often do you go?"],
    "When and where did you book?": ["When did you book?", "Where did you book?"],
    "Was it fast and cheap?": ["Was it fast?", "Was it cheap?"],
    "How happy are you with the price and the staff?": [
        "How happy are you with the price?",
        "How happy are you with the staff?",
    ],
}
SOUND = [
    "Tell me about the last time you booked.",
    "What interests you about energy and mineral extraction?",
    "Which did you choose, and why?",
    "Did you go back? Why or why not?",
    "What don't you like about it?",
    "How much do you pay?",
    "Do you agree or disagree?",
    "No",
    "Don't worry, there are no wrong answers. How do you book?",
    "What is the difference between what you paid and what you expected to pay?",
]


@pytest.mark.parametrize("question", LEADING)
def test_a_leading_question_gets_a_neutral_wording(question):
    assert (check(question).kind, mended(question)) == ("leading", [LEADING[question]])


@pytest.mark.parametrize("question", DOUBLE)
def test_a_double_barrelled_question_is_split(question):
    assert (check(question).kind, mended(question)) == ("double-barrelled", DOUBLE[question])


@pytest.mark.parametrize("question", SOUND)
def test_a_sound_question_is_left_alone(question):
    assert check(question) is None


@given(st.lists(st.sampled_from([*LEADING, *DOUBLE, *SOUND, "and", "?", r"\1"]), max_size=4))
def test_what_is_offered_passes_the_check(parts):
    assert not any(map(check, mended(" ".join(parts))))
