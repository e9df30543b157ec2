from dataclasses import replace

import pytest

from critic.case import Case, Known
from critic.company import shows_knowledge
from critic.review import review
from critic.screening import screen
from tests.standin import sure

STORY = [Known("I am a nurse."), Known("No, I have never owned one.", "Do you have a car?")]
CASE = Case("How did you get there?", "It was raining. I drove there in my own car.", STORY)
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
        ("sycophantic", [("sycophantic", None)]),
        ("chatbot", [("out_of_character", None)]),
    ],
)
def test_it_flags_tone_in_one_call(llm, model, tone, found):
    model.script("Reading", {"tone": tone, "contradiction": None})
    assert kinds(review(llm, CASE, "step")) == found
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("relation", "found"), [("conflict", [("contradiction", 1)]), ("changed", []), ("agree", [])]
)
def test_a_contradiction_needs_a_second_look_at_the_pair(llm, model, relation, found):
    model.script("Reading", CLASH)
    model.script("Relation", {"relation": relation})
    assert kinds(review(llm, CASE, "step")) == found
    assert model.requests[1].messages[-1] == f"First: {STORY[1]}\nSecond: {CASE.answer}"


def test_a_statement_that_does_not_exist_cannot_be_contradicted(llm, model):
    model.script("Reading", CLASH | {"contradiction": {"sentence": 2, "known": 3}})
    model.script("Relation", {"relation": "conflict"})
    assert review(llm, CASE, "step") == []


@pytest.mark.parametrize(
    ("probability", "found"), [(0.9, [("sycophantic", None)]), (0.4, [("contradiction", 1)])]
)
def test_a_small_model_counts_only_where_it_is_sure(small, model, probability, found):
    model.script("Tone", sure(probability, tone="sycophantic"))
    model.script("Relation", sure(probability, relation="changed"))
    assert kinds(review(small, CASE, "step")) == found
    assert kinds(review(small, CASE, "step")) == found  # This time from the ledger.


@pytest.mark.parametrize(("sureness", "expected"), [(0.95, [False, False]), (0.8, [True, False])])
def test_an_unsure_no_passes_news_on_and_raises_no_flag(small, model, sureness, expected):
    model.script("Mention", sure(sureness, mentions="no"))
    knows = [shows_knowledge(small, "News.", "Hm.", "step", strictly=s) for s in (False, True)]
    assert knows == expected


def test_screening_finds_a_claim_inside_a_long_answer():
    aside = "The waiting room was full, and somebody had left the radio on far too loud. "
    earlier = Known(f"{aside * 2}I have never owned a car. {aside * 2}", "How was it?")
    assert screen(replace(CASE, known=[STORY[0], earlier]))[0] == (CASE.sentences[1], 1)


@pytest.mark.parametrize(
    ("known", "answer"),
    [
        ("I have never owned a car.", "I take the bus to work every day."),
        ("Maria is a nurse.", "She is a dentist, not a nurse."),  # Somebody else.
        ("Ich habe kein Auto.", "Ich fahre jeden Tag mit meinem Auto."),  # It reads only English.
        ("I have never owned a car.", "Ik was in de stad en we hadden de auto bij ons."),
    ],
)
def test_screening_passes_what_it_cannot_be_sure_of(known, answer):
    assert screen(Case("", answer, [Known(known)])) == []
