import pytest

from intake.documents import read_paragraphs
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
    assert read_paragraphs(file) == [LATE, DEAR]


def test_a_reviews_title_stays_with_its_text():
    file = typed("a.txt", f"Warm again\n{LATE}\n\nTheft\n{DEAR}")
    assert read_paragraphs(file) == [f"Warm again {LATE}", f"Theft {DEAR}"]


def test_only_a_column_that_staff_wrote_is_left_out():
    table = f"| Satisfaction | Agent reply |\n|---|---|\n| {LATE} | {DEAR} |"
    assert read_paragraphs(typed("a.md", table)) == [LATE]
