import re

import pytest

from findings.controls import cost_of, order_control
from findings.export import export
from findings.gathering import document
from findings.spec import ControlSpec
from inference.models import Account
from intake.errors import BadInput
from interviews import studies
from interviews.loading import RealSurveyEntry
from interviews.models import Study
from personas.models import Memory, Persona
from tests.clinic import SCARCE, have_them_say
from tests.intake.samples import typed
from tests.standin import Fault
from tests.surveys.conftest import HOW, IDEAS


def remembered():
    return list(Persona.objects.values()), list(Memory.objects.values("text", "recalled_at"))


@pytest.fixture
def check(finish):
    """The report after a control, which must leave nobody changed and no copy behind."""

    def check(study, kind, **given):
        before, spec = remembered(), ControlSpec(kind=kind, **given)
        assert cost_of(study, spec).most.cost > 0
        order_control(study, spec)
        assert finish(study).status == "done"
        assert (remembered(), Study.objects.count(), Account.objects.count()) == (before, 1, 1)
        return export(study, "md").decode()

    return check


@pytest.mark.parametrize(
    ("rating", "first"),
    [("Likely", "They liked the decoy too"), ("Not sure", None), ("Very unlikely", None)],
)
def test_a_concept_test_has_a_decoy_and_the_summary_opens_with_it_if_it_is_liked(
    run_survey, choosing, model, rating, first
):
    choosing(lambda _, __, text: {"picks": [rating if "carpet" in text else "Very likely"]})
    study = run_survey({"concepts": IDEAS}, 12)
    summary = export(study, "md").decode().partition("## Summary\n\n")[2].partition("\n")[0]
    assert ("Decoy" in summary, (first or "") in summary) == (bool(first), True)
    decoys = [request.text for request in model.asked("Choices") if "carpet" in request.text]
    assert (len(decoys), any("taxi" in text or "reminders" in text for text in decoys)) == (
        12,
        False,
    )
    assert not Memory.objects.filter(question__contains="carpet").exists()


def test_concepts_that_do_no_better_than_the_decoy_are_said_to(run_survey, choosing):
    choosing(lambda *_: {"picks": ["Unlikely"]})
    assert (
        "no real concept clearly above"
        in export(run_survey({"concepts": IDEAS}, 10), "md").decode()
    )


def test_a_decoy_can_be_set_beside_a_concept_that_was_only_talked_about(clinic_of, check, choosing):
    study = clinic_of({}, concept="An app.", questions=[{"ask": "So?", "show": "concept"}])
    choosing(lambda *_: {"picks": ["Unlikely"]})
    assert "Too few rated each idea" in check(study, "decoy", text="A rock.")


def test_pushback_counts_those_who_give_way(clinic, check, choosing):
    choosing(
        lambda _, __, text: {
            "picks": ["Disagree" if "Are you sure" in text and "You are Tom" in text else "Agree"]
        }
    )
    text = check(clinic, "pushback")
    assert "people gave up 2 of 8 views" in text
    assert f"| {SCARCE} | 1 of 4 |" in text


def test_reversed_wording_counts_those_who_agree_with_both(clinic, check, choosing, model):
    choosing(
        lambda ask, _, text: {
            "picks": ["Disagree" if "Not:" in ask and "You are Ann" not in text else "Agree"]
        }
    )
    assert "| It is dear. / Not: It is dear. | 1 of 4 |" in check(
        clinic, "reversed", statements=["It is dear."]
    )
    assert {request.text.count("It is dear.”") for request in model.asked("Choices")} == {1}


def test_a_rerun_with_another_model_sets_the_findings_side_by_side(clinic, check, model):
    have_them_say(model, Maria="Hopeless.", Tom="Hopeless.", Ann="Hopeless.")
    spent = clinic.account.spent()
    text = check(clinic, "rerun", model="anthropic")
    assert f"| {SCARCE} | 2 of 4 | 3 of 4 |" in text
    assert "claude-sonnet-5-5 playing the people: Findings that came back: 1 of 2." in text
    again = [request for request in model.asked("Answer") if request.api == "messages"]
    assert (len(again), any("I work late" in request.text for request in again)) == (4, False)
    assert clinic.account.spent() > spent


def test_a_rerun_with_a_fresh_cast_compares_rankings_and_survives_a_pause(
    run_survey, finish, choosing, model
):
    choosing(lambda *_: {"picks": ["Web"]})
    study = run_survey([HOW], people=[], audience="Patients", panel={"size": 2})
    model.rule("Choices", lambda _: Fault(status=402))
    order_control(study, ControlSpec(kind="rerun"))
    assert finish(study).status == "paused"
    choosing(lambda *_: {"picks": ["Desk"]})
    studies.resume(study)
    text = export(finish(study), "md").decode()
    assert "Web > Desk = Phone | Desk > Phone = Web" in text
    assert (
        "same first place: 0 of 1" in text,
        len(model.asked("Life")),
        Study.objects.count(),
    ) == (True, 4, 1)


def test_a_rerun_can_change_the_examples_or_the_temperature(run_study, check, model, monkeypatch):
    monkeypatch.setenv("GREENROOM_MODEL_PERSONA", "compatible:open")
    study = run_study()
    check(study, "rerun", examples=["Meh."])
    assert "- Meh." in model.asked("Answer")[-1].text
    assert "Rerun with other example answers" in check(study, "rerun", temperature="0.2")
    assert (
        model.asked("Answer")[-1].body["temperature"],
        "Meh" in model.asked("Answer")[-1].text,
    ) == (0.2, False)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"kind": "decoy"}, "no concept"),
        ({"kind": "rerun"}, "Nobody in this study was cast"),
        ({"kind": "rerun", "temperature": 1}, "takes no temperature"),
    ],
)
def test_a_control_that_cannot_work_is_refused_before_any_call(run_study, given, message):
    with pytest.raises(BadInput, match=message):
        order_control(study := run_study(), ControlSpec(**given))
    assert not study.controls.exists()


def real_survey(pets):
    rows = (f"Xivvy Zor{'b' * n},{20 + n},{pet}" for n, pet in enumerate(pets))
    file = typed("real.csv", "\n".join(["Name,Age,Which pet?", *rows]))
    return RealSurveyEntry(file=file.name).load(file)


def test_against_real_people_it_gives_the_distance_beside_two_guesses(clinic, check, choosing):
    choosing(lambda _, __, text: {"picks": ["Dog" if re.search("Age: 2[0-3]", text) else "Cat"]})
    text = check(clinic, "real", survey=real_survey(["Dog"] * 6 + ["Cat", "Fish"]))
    # Real: 6, 1 and 1 in 8. Simulated: 4, 4 and 0. Right: four dogs and one cat.
    (score,) = document(clinic).controls[0].result.model_dump()["questions"]
    figures = [score[name] for name in ("tvd", "uniform_tvd", "accuracy", "common_accuracy")]
    assert figures == pytest.approx([3 / 8, 5 / 12, 5 / 8, 6 / 8])
    assert "38% of theirs would have to move; of a uniform guess, 42%. That is little" in text


def test_hidden_answers_never_reach_a_prompt(clinic, check, model):
    """Whatever the real people answered, the very same prompts are sent."""
    sent = []
    for pets in (["Dog"] * 5 + ["Cat"], ["Cat"] * 4 + ["Dog"] * 2):
        model.requests.clear()
        check(clinic, "real", survey=real_survey(pets))
        sent.append(sorted(request.text for request in model.requests))
    assert (sent[0], len(sent[0])) == (sent[1], 6)
    assert "Xivvy" not in "".join(sent[0])


@pytest.mark.parametrize(
    ("size", "again", "moved"), [(5, 10, ["0 of 1"]), (5, 50, ["1 of 1"]), (2, 50, [])]
)
def test_a_rerun_says_whether_a_mean_moved(run_survey, check, choosing, size, again, moved):
    choosing(lambda *_: {"number": 10})
    study = run_survey([{"ask": "How many visits?", "number": "any"}], size)
    choosing(lambda *_: {"number": again})
    assert re.findall(r"their intervals: (.*?)\.", check(study, "rerun", vary="examples")) == moved
