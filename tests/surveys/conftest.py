import pytest

from tests.standin import first_option

HOW = {"ask": "How do you book?", "one_of": ["Phone", "Web", "Desk"]}
IDEAS = {"Texts": "Text reminders.", "Taxi": "A free taxi."}


def panel(size):
    stances = ("skeptic", "neutral", "neutral")
    return [{"name": f"P{n}", "about": "A patient.", "stance": stances[n % 3]} for n in range(size)]


@pytest.fixture
def choosing(model):
    """Scripts a survey with a function of the question, its options and the prompt."""

    def choosing(choose):
        model.rule(
            "Choices",
            lambda request: request.for_each_question(
                lambda ask, options: (
                    choose(ask, options, request.text) or first_option(ask, options)
                )
            ),
        )

    return choosing


@pytest.fixture
def run_survey(run_study):
    return lambda survey, size=2, **fields: run_study(
        **{"survey": survey, "people": panel(size), "questions": []} | fields
    )
