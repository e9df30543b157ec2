from dataclasses import replace

import pytest

from critic.review import Case, review
from tests.standin import sure

CASE = Case(
    "How did you get there?", "It was raining. I drove my car.", ["I am a nurse.", "I have no car."]
)
CLASH = {"tone": "genuine", "contradiction": {"sentence": 2, "known": 2}}


def kinds(faults):
    return [(fault.kind, fault.known) for fault in faults]


@pytest.fixture
def small(llm, model, monkeypatch):
    monkeypatch.setenv("GREENROOM_LOCAL_URL", f"{model.url}/v1")
    return replace(llm, models={"critic": "local:small"})


@pytest.mark.parametrize(
    ("tone", "found"),
    [
        ("genuine", []),
        ("flattery", [("sycophantic", None)]),
        ("chatbot", [("out_of_character", None)]),
    ],
)
def test_it_flags_tone_in_one_call(llm, model, tone, found):
    model.script("Reading", {"tone": tone, "contradiction": None})
    assert kinds(review(llm, CASE, "step")) == found
    assert len(model.requests) == 1


@pytest.mark.parametrize(("possible", "found"), [("no", [("contradiction", 1)]), ("yes", [])])
def test_a_contradiction_needs_a_second_look_at_the_pair(llm, model, possible, found):
    model.script("Reading", CLASH)
    model.script("Compatibility", {"possible": possible})
    assert kinds(review(llm, CASE, "step")) == found
    assert (
        model.requests[1].messages[-1].startswith("Earlier: I have no car.\nNow: I drove my car.")
    )


def test_a_small_model_is_not_asked_about_a_sentence_on_somebody_else(small, model):
    model.rule("Compatibility", lambda _: {"possible": "no"})
    assert review(small, Case("Who?", "She is a dentist.", ["Maria is a nurse."]), "step") == []


def test_a_statement_that_does_not_exist_cannot_be_contradicted(llm, model):
    model.script("Reading", CLASH | {"contradiction": {"sentence": 2, "known": 3}})
    model.script("Compatibility", {"possible": "no"})
    assert review(llm, CASE, "step") == []


@pytest.mark.parametrize(
    ("probability", "found"), [(0.99, [("sycophantic", None), ("contradiction", 1)]), (0.8, [])]
)
def test_a_small_model_flags_only_what_it_is_sure_of(small, model, probability, found):
    model.script("Tone", sure(probability, tone="flattery"))
    model.script("Compatibility", sure(probability, possible="no"))
    assert kinds(review(small, CASE, "step")) == found
    assert kinds(review(small, CASE, "step")) == found  # This time from the ledger.
