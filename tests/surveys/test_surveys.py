import csv
import io
import re
from collections import Counter

import pytest

from findings.export import FORMATS, export
from findings.gathering import document
from interviews import studies, waves
from interviews.spec import FollowUpSpec
from surveys.models import Response
from tests.standin import Fault
from tests.surveys.conftest import HOW, IDEAS


def results(study):
    return document(study).results


def counts(result):
    return {figure.label: figure.count for figure in result.figures}


def test_a_model_that_always_takes_the_first_gives_four_each_and_a_warning(run_survey):
    study = run_survey([HOW], 12)
    (result,) = results(study)
    assert (counts(result), result.winner) == ({"Phone": 4, "Web": 4, "Desk": 4}, None)
    text = export(study, "md").decode()
    assert "Position bias: people favoured whichever option stood in place 1" in text
    assert text.count("simulation's own noise") == 1


def test_a_real_preference_wins_and_is_no_bias(run_survey, choosing):
    choosing(lambda ask, options, text: {"picks": ["Desk" if "You are P0." in text else "Web"]})
    (result,) = results(run_survey([HOW], 12))
    assert (result.winner, result.favoured_position) == ("Web", None)
    assert [(s.group, s.values) for s in result.segments] == [
        ("neutral", [0, 8, 0]),
        ("skeptic", [0, 3, 1]),
    ]


def test_a_small_model_answers_with_the_options_own_words(run_survey, model, monkeypatch):
    monkeypatch.setenv("GREENROOM_MODEL_PERSONA", "local")
    monkeypatch.setenv("GREENROOM_LOCAL_URL", f"{model.url}/v1")
    said = {"chances": {"Phone": 20, "Web": 60, "Desk": 20}, "choice": "Web", "reason": "Quick."}
    model.rule("Choices", lambda _: {"question_1": said})
    (result,) = results(run_survey([HOW]))
    assert [(f.count, round(f.value, 6)) for f in result.figures] == [(0, 0.4), (2, 1.2), (0, 0.4)]


def test_other_and_none_stay_last_and_the_order_shown_is_stored(run_survey, model):
    options = ["Other", "Phone", "None of these", "Web"]
    shown = [said.shown for said in document(run_survey([HOW | {"one_of": options}])).responses]
    assert sorted(shown) == [
        ["Phone", "Web", "Other", "None of these"],
        ["Web", "Phone", "Other", "None of these"],
    ]
    assert sum("A. Web\nB. Phone\nC. Other\nD. None" in r.text for r in model.asked("Choices")) == 1


def test_expected_counts_and_means_come_from_the_chances(run_survey, choosing):
    def choose(ask, options, text):
        odds = {"Low": 10, "Mid": 10, "High": 30}
        return {
            "picks": ["High"],
            "chances": {"ABC"[n]: odds[option] for n, option in enumerate(options)},
        }

    choosing(choose)
    (result,) = results(run_survey([{"ask": "Well?", "scale": ["Low", "Mid", "High"]}]))
    assert [(f.count, round(f.value, 6)) for f in result.figures] == [(0, 0.4), (0, 0.4), (2, 1.2)]
    assert result.mean.value == pytest.approx(0.2 * 1 + 0.2 * 2 + 0.6 * 3)


@pytest.mark.parametrize(
    ("question", "unclear"),
    [
        ({"ask": "Rank", "rank": ["X", "Y"]}, {"picks": ["X", "X"]}),
        ({"ask": "Which?", "any_of": ["X", "None"]}, {"picks": ["X", "None"]}),
        ({"ask": "How many?", "number": "0 to 9"}, {"number": 12}),
        ({"ask": "How many?", "number": "any"}, {"number": None}),
        (HOW, {"picks": ["Web"], "chances": dict.fromkeys("ABC", 0)}),
    ],
)
def test_an_unclear_reply_is_asked_again_and_then_missing(
    run_survey, choosing, model, question, unclear
):
    def choose(ask, options, text):
        again = "could not be used" in text
        return dict(unclear) if ask != "Fine?" and ("You are P0." in text or not again) else None

    choosing(choose)
    study = run_survey([question, {"ask": "Fine?", "one_of": ["Yes", "No"]}])
    assert [(result.answered, result.missing) for result in results(study)] == [(1, 1), (2, 0)]
    assert len(model.asked("Choices")) == 4
    assert study.panel.people.first().memories.filter(kind="choice").count() == 1


def test_a_broken_reply_is_never_data_and_can_be_tried_again(run_survey, model, finish):
    model.rule("Choices", lambda request: "You are P0." in request.text and Fault())
    study = run_survey([HOW])
    assert (results(study)[0].answered, b"POISON" in export(study, "json")) == (1, False)
    model.rules.clear()
    studies.resume(study)
    assert results(finish(study))[0].answered == 2


def test_always_taking_the_first_is_caught_on_a_scale_and_among_concepts(run_survey):
    survey = {"concepts": IDEAS | {"Tea": "Tea."}, "each_sees": "all", "decoy": "no"}
    *picked, compared, _, _, _ = results(
        run_survey(survey | {"questions": [HOW | {"show": "concept"}]}, 12)
    )
    assert [list(counts(result).values()) for result in picked] == [[4, 4, 4]] * 3
    assert (compared.favoured_position, compared.winner) == (0, None)


def test_the_director_is_kept_from_the_goal_before_a_concept_test(run_study, model):
    run_study(survey={"concepts": IDEAS, "decoy": "no"}, probes=1)
    assert {"Learn why" in request.text for request in model.asked("Probe")} == {False}


def test_a_skip_rule_passes_over_questions_for_those_it_applies_to(run_survey, choosing):
    choosing(
        lambda ask, _, text: (
            ask == HOW["ask"] and {"picks": ["Web" if "You are P0." in text else "Phone"]}
        )
    )
    later = [
        {"ask": "On hold how long?", "number": "any"},
        {"ask": "Happy?", "id": "last", "scale": "1-5"},
    ]
    study = run_survey([HOW | {"skip": {"Web": "last"}}, *later])
    assert [(result.answered, result.missing) for result in results(study)] == [
        (2, 0),
        (1, 0),
        (2, 0),
    ]


@pytest.mark.parametrize(("each_sees", "raters"), [("one", 6), ("all", 12)])
def test_concepts_are_shared_out_or_rotated_and_compared(
    run_survey, choosing, model, each_sees, raters
):
    choosing(
        lambda _, __, text: {
            "picks": ["Very likely" if "life: A free taxi" in text else "Unlikely"]
        }
    )
    study = run_survey({"concepts": IDEAS, "each_sees": each_sees, "decoy": "no"}, 12)
    compared = results(study)[0]
    assert [(f.label, f.count, f.value) for f in compared.figures] == [
        ("Taxi", raters, 5),
        ("Texts", raters, 2),
    ]
    assert compared.winner == "Taxi"
    first = {r.interview.persona: r.concept for r in Response.objects.order_by("-pk")}
    met_first = Counter((person.stance, concept) for person, concept in first.items())
    assert met_first == {
        ("skeptic", "Taxi"): 2,
        ("skeptic", "Texts"): 2,
        ("neutral", "Taxi"): 4,
        ("neutral", "Texts"): 4,
    }
    assert not any(
        re.search("Taxi|Texts|Learn why", request.text) for request in model.asked("Choices")
    )


def test_each_price_is_put_alone_and_inconsistent_buyers_are_counted(run_survey, choosing, model):
    def choose(ask, options, text):
        buys = ("$20" if "You are P0." in text else "$5") in ask
        return {"picks": ["Yes" if buys else "No"]}

    choosing(choose)
    (result,) = results(
        run_survey([{"ask": "Buy it?", "gabor_granger": ["$5", "$9.99", "$20"]}], 3)
    )
    assert (counts(result), result.inconsistent) == ({"$5": 2, "$9.99": 0, "$20": 1}, 1)
    assert [request.text.count("The price is") for request in model.asked("Choices")] == [1] * 9


def test_prices_out_of_order_are_counted_and_left_out_of_the_curves(run_survey, choosing):
    backwards = {"too_cheap": 90, "bargain": 2, "expensive": 3, "too_expensive": 4}
    choosing(lambda ask, options, text: "You are P0." in text and dict(backwards))
    study = run_survey([{"ask": "What price?", "van_westendorp": "euros"}], 3)
    assert max(price for price, _ in results(study)[0].curves["bargain"]) == 4
    assert "left out of the curves: 1 of 3 people" in export(study, "md").decode()


def test_a_survey_follows_the_interview_and_is_remembered_in_the_next(
    run_study, finish, model, ask_again
):
    study = run_study(survey=[HOW])
    assert all(
        study.turns.filter(answer__in=re.findall(r"you said: (.*)", r.text))
        for r in model.asked("Choices")
    )
    spec = FollowUpSpec(survey=[{"ask": "Still?", "scale": "agree"}], after="3w")
    waves.follow_up(study, spec, list(study.panel.people.all()))
    study = ask_again(finish(study))
    assert "3 weeks ago" in model.asked("Choices")[-1].text
    assert re.search(
        r'"How do you book\?", you said: \w+\. It suits me', model.asked("Answer")[-1].text
    )
    assert [(result.wave, result.answered) for result in results(study)] == [(1, 2), (2, 2)]


def test_a_survey_goes_on_after_a_pause_and_asks_nothing_twice(run_survey, finish, model):
    model.rule("Choices", lambda request: "Q7" in request.messages[-1] and Fault(status=402))
    study = run_survey([HOW | {"ask": f"Q{n}?"} for n in range(8)], 1)
    assert (study.status, Response.objects.count()) == ("paused", 5)
    model.rules.clear()
    studies.resume(study)
    assert (finish(study).status, Response.objects.count(), len(model.asked("Choices"))) == (
        "done",
        8,
        3,
    )


def test_every_kind_of_question_reaches_every_export(run_survey):
    questions = [
        HOW | {"one_of": ["=1+1", "<b>x</b>"]},
        {"ask": "Which?", "any_of": ["X", "Y"]},
        {"ask": "Rank these", "rank": ["X", "Y"]},
        {"ask": "How many?", "number": "0 to 9"},
        {"ask": "Use it?", "scale": "likely", "show": "concept"},
        {"ask": "What price?", "van_westendorp": "euros", "show": "concept"},
        {"ask": "Buy it?", "gabor_granger": ["9,99 €", "1,200 €"]},
    ]
    study = run_survey({"questions": questions, "concepts": IDEAS}, 4)
    files = {suffix: export(study, suffix) for suffix in FORMATS}
    rows = list(csv.DictReader(io.StringIO(files["csv"].decode("utf-8-sig"))))
    assert (len(rows), {row["answer"] for row in rows if row["question"] == HOW["ask"]}) == (
        4 * 8,
        {"'=1+1", "<b>x</b>"},
    )
    assert (files["html"].count(b"<svg"), b"<b>x</b>" in files["html"]) == (3, False)


def test_each_idea_is_rated_with_no_other_in_mind(run_survey, model):
    model.rule("Answer", lambda _: {"answer": "That GADGET is odd.", "importance": 5})
    survey = {"concepts": IDEAS, "each_sees": "all"}
    run_survey(survey, concept="A GADGET.", questions=[{"ask": "This?", "show": "concept"}])
    ideas = ["GADGET", "carpet colour", *IDEAS.values()]
    assert {sum(idea in page.text for idea in ideas) for page in model.asked("Choices")} == {1}


def test_a_concept_is_not_dealt_to_one_quota_group(run_study):
    panel = {"size": 12, "quotas": {"age": {"25-44": 50, "45-70": 50}}}
    survey = {"concepts": IDEAS, "decoy": False}
    run_study(people=[], audience="Patients", panel=panel, questions=[], survey=survey)
    dealt = Counter(Response.objects.values_list("concept", "interview__persona__segments__age"))
    assert sorted(dealt.values()) == [3, 3, 3, 3]


def test_a_skip_on_the_one_concept_that_somebody_sees_passes_over_plain_questions(run_survey):
    ask = {"ask": "Use it?", "one_of": ["Yes", "No"], "show": "concept"}
    questions = [ask | {"skip": {"Yes": "end", "No": "end"}}, HOW]
    run_survey({"concepts": IDEAS, "decoy": False, "questions": questions})
    assert set(Response.objects.values_list("question", flat=True)) == {0}


def test_a_concept_that_a_survey_showed_stays_out_of_life(run_survey, model, finish):
    shown = {"ask": "Use it?", "scale": "likely", "show": "concept"}
    study = run_survey([shown, HOW | {"ask": "And AFTER that?"}], concept="A GADGET.")
    waves.follow_up(study, FollowUpSpec(questions=["Now?"], after="1w"))
    finish(study)
    assert not re.search("GADGET|AFTER", model.asked("Plan")[0].text)


def test_cancelling_keeps_an_interview_whose_survey_is_unfinished(run_survey, model):
    model.rule("Choices", lambda _: Fault(status=401))
    studies.cancel(study := run_survey([HOW], 1, questions=["Why?"]))
    assert study.turns.sound().count() == 1
