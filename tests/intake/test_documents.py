import pytest

from intake.documents import read_document
from tests.intake.samples import typed, word

LATE, DEAR = "The box came two days late, and warm.", "They charged me after I had cancelled."


@pytest.mark.parametrize(
    "file",
    [
        typed("a.txt", f"{LATE}\n{DEAR}\n"),
        typed("a.md", f"# Reviews from the last three months of the year\n- {LATE}\n- {DEAR}"),
        word("Reviewed on the third of November 2026", LATE, DEAR),
        word(
            [
                ["Customer said", "Agent reply"],
                [LATE, "We are so sorry to hear that, truly."],
                [DEAR, ""],
            ]
        ),
    ],
    ids=["lines", "list", "byline", "tickets"],
)
def test_each_customers_words_are_a_paragraph(file):
    assert read_document(file).paragraphs == [LATE, DEAR]


def test_a_reviews_title_stays_with_its_text():
    file = typed("a.txt", f"Warm again\n{LATE}\n\nTheft\n{DEAR}")
    assert read_document(file).paragraphs == [f"Warm again {LATE}", f"Theft {DEAR}"]


def test_only_a_column_that_staff_wrote_is_left_out():
    table = f"| Satisfaction | Agent reply |\n|---|---|\n| {LATE} | {DEAR} |"
    assert read_document(typed("a.md", table)).paragraphs == [LATE]


def test_a_review_too_short_to_use_is_listed():
    left_out = read_document(typed("a.txt", f"{LATE}\nToo dear.\n{DEAR}")).left_out
    assert left_out == [("Too short", "Too dear.")]
