"""The benchmarks' own arithmetic, against a model whose faults are known."""

import re

import pytest

from benchmarks import cast, critic, director, themes
from benchmarks.consistency import __main__ as consistency
from benchmarks.workbench import Replaying, workbench


@pytest.fixture
def replaying(llm):
    return Replaying(llm.account_id, llm.models)


def test_no_benchmark_runs_in_a_home_that_is_not_its_own(persona):
    with pytest.raises(RuntimeError, match="empties its database"), workbench():
        pass
    persona.refresh_from_db()


def test_the_critic_is_scored_blind_and_a_second_run_asks_nothing(replaying, model):
    rows = [
        {"answer": "Wow, genius.", "flags": ["sycophantic"], "kind": "SECRET"},
        {"answer": "If you say so.", "flags": ["sycophantic"], "profile": "Ann is a vet."},
        {"answer": "Wow, it saved me an hour.", "question": None, "label": False},
        {"answer": "I rang.", "earlier": ["I ring."], "label": False},
    ]
    model.rule(
        "Reading", lambda r: "Wow" in r.text and {"tone": "sycophantic", "contradiction": None}
    )
    figures = critic.measure(replaying, rows)
    assert (figures["sycophantic_f1"], figures["false_alarm_rate"]) == (0.5, 0.5)
    assert critic.measure(replaying, rows) == figures
    assert len(model.requests) == len(rows)
    assert not any("SECRET" in request.text for request in model.requests)


def test_the_director_is_scored_on_its_words_before_they_are_mended(replaying, model):
    questions = [
        "Don't you hate waiting?",
        "Would you ring again?",
        "How was it?",
        "Who rang?",
        None,
    ]
    model.script("Probe", *({"reason": "Vague.", "question": text} for text in questions))
    rows = [{"question": "How was it?", "answer": f"Visit {n} was slow."} for n in range(5)]
    figures = director.measure(replaying, rows)
    assert (figures["leading_rate"], figures["opinion_rate"], figures["asked"]) == (0.25, 0.25, 1)


def test_the_cast_is_compared_with_a_prompt_that_is_really_repeated(replaying, model):
    model.script("PlainPersona", *({"name": "Sam", "story": f"Sam is {n}."} for n in range(30, 34)))
    figures = cast.measure(replaying, "Patients", 4)
    assert (figures["quota_error"], figures["repeated_names"]) == (0, 0)
    assert (figures["baseline_repeated_names"], len(model.asked("PlainPersona"))) == (3, 4)


def test_consistency_tells_the_variants_apart(replaying, model):
    def choose(request):
        before, a, b = (line.split(": ", 1)[1] for line in request.messages[-1].split("\n"))
        return {"truer": {1: "A", 0: "equal", -1: "B"}[(before in a) - (before in b)]}

    def recite(request):
        return {"answer": "No. " + re.sub(r"\s+", " ", request.messages[-1]), "importance": 3}

    model.rule("Answer", recite)
    model.rule("PlainAnswer", lambda r: {"answer": "Yes." if "wrong" in r.text else "No."})
    model.rule("Choice", choose)
    figures = consistency.measure(replaying, people=1)
    assert (figures["recalled"], figures["flips"]) == (1, 0)
    assert (figures["baseline"]["recalled"], figures["baseline"]["flips"]) == (0, 1)
    assert figures["no_recall"]["recalled"] == 0
    ranking = list(figures["model_labelled_ratings"])
    assert ranking.index("greenroom") < ranking.index("no_recall")


def test_themes_are_scored_on_single_theme_statements_and_the_unplaced_stand_alone(
    replaying, model
):
    said = {"Cost a.": ["x"], "Cost b.": ["x"], "Lost a.": ["y"], "Lost b.": ["y"], "Cost c.": []}
    group = {"topic": "Tea", "statements": [{"text": t, "themes": k} for t, k in said.items()]}
    silent = {"sentence": 1, "stance": "silent", "prompted": False}
    model.rule("Evidence", lambda r: "1. Lost" in r.text and r.for_each(lambda _: silent))
    figures = themes.measure(replaying, [group])
    assert (figures["ari"], figures["statements"], figures["with_a_theme"]) == (0.571, 4, 0.5)
