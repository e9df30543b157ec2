import json

import pytest

from findings.export import export
from intake.errors import BadInput
from interviews.models import Flag, Interview, Turn
from interviews.naming import Roll
from interviews.spec import FollowUpSpec
from interviews.studies import resume
from interviews.waves import follow_up
from personas.models import Memory
from tests.conftest import MARIA
from tests.standin import Fault

CONCEPT = "A booking page with open slots."
SHOW = {"ask": "What do you make of this?", "show": "concept"}
FLATTERY = {"tone": "sycophantic", "contradiction": None}


def said(text, importance=5):
    return {"answer": text, "importance": importance}


@pytest.fixture
def ask(finish):
    def ask(study, *questions, who=(), **options):
        follow_up(study, FollowUpSpec(questions=questions, who=who, **options))
        return finish(study)

    return ask


def test_with_no_probes_the_guide_is_read_and_the_director_is_silent(run_study):
    study = run_study()
    assert study.status == "done"
    assert [turn.question for turn in Turn.objects.all()] == [
        "How do you book?",
        "What went wrong?",
    ] * 2
    assert not study.account.calls.filter(role="director").exists()
    assert Memory.objects.filter(kind="reflection").count() == 2


def test_the_cast_is_blind(run_study, model):
    run_study(audience="Patients", people=[], panel={"size": 1}, probes=1, concept=CONCEPT,
              questions=["How do you book?", "Who helps?", SHOW, "Would you pay?"])  # fmt: skip
    shown = next(n for n, request in enumerate(model.requests) if CONCEPT in request.text)
    assert model.requests[shown].kind == "Answer"
    assert {"Milieu", "Life", "Probe", "LeadIn"} < {r.kind for r in model.requests[:shown]}
    for secret in ("why patients leave", SHOW["ask"], "Would you pay?"):
        assert not any(secret in request.text for request in model.requests[:shown])
    for request in model.asked("Answer") + model.asked("Reflection"):
        assert "why patients leave" not in request.text
    assert "why patients leave" in model.asked("Probe")[-1].text


def test_the_dental_case(run_study, ask, model):
    """Forty turns and three weeks on, a question about reminders brings back why she left."""
    left = "I left my last dentist because I could never get an evening slot."
    topics = ["gardening", "holidays", "cooking", "football", "music", "pets", "reading", "shoes"]
    model.script("Answer", said("I grew up in Dayton."), said(left, 7))
    model.script("Answer", *(said(f"I talk about {topic} with my sister.") for topic in topics * 5))
    model.rule("Reflection", lambda _: {"insights": []})
    questions = ["Where are you from?", "Have you ever switched?"]
    study = run_study(people=[MARIA], questions=questions + [f"And {t}?" for t in topics * 5])
    model.reset()

    ask(study, "Would text reminders about appointments help you?", after="3w", probes=1)

    assert left in model.asked("LeadIn")[0].messages[-1]
    system, question = model.asked("Answer")[0].messages
    assert "last spoke to this interviewer 3 weeks ago" in system
    assert f'3 weeks ago, asked "Have you ever switched?", you said: {left}' in question
    recalled = Turn.objects.get(interview__wave__number=2, position=1).recalled
    assert Memory.objects.get(text=left).pk in [item["memory"] for item in recalled]


def test_a_small_model_is_reminded_of_the_part_of_its_story_that_matters(
    run_study, model, monkeypatch
):
    monkeypatch.setenv("GREENROOM_LOCAL_URL", f"{model.url}/v1")
    monkeypatch.setenv("GREENROOM_MODEL_PERSONA", "local")
    run_study(people=[MARIA], questions=["Do you drive a car?", "What was hard?"])
    assert "You remember" not in model.asked("Answer")[1].text
    question = model.asked("Answer")[0].messages[-1]
    assert ("She has no car." in question, "nurse" in question) == (True, False)


def test_only_the_persons_own_recall_refreshes_a_memory(run_study, ask):
    study = run_study(people=[MARIA], probes=1)
    assert all(memory.recalled_at == memory.made_at for memory in Memory.objects.all())
    ask(study, "Anything new?", after="3w", probes=0, life=False)
    refreshed = {m.pk for m in Memory.objects.all() if (m.recalled_at - m.made_at).days == 21}
    assert refreshed == {item["memory"] for item in Turn.objects.last().recalled} != set()


def test_in_a_follow_up_the_concept_is_only_something_heard(run_study, ask, model):
    ask(run_study(people=[MARIA], concept=CONCEPT, questions=[SHOW]), "And now?")
    assert f"never seen or used it: {CONCEPT}" in model.asked("Answer")[-1].text
    assert Memory.objects.get(kind="observation").text == CONCEPT


def test_two_people_with_one_name_share_no_memory(run_study, ask, model):
    model.rule("Answer", lambda r: said("I fly kites." if "pilot" in r.text else "I bake rye."))
    sams = [{"name": "Sam Lee", "about": f"Sam is a {job}."} for job in ("pilot", "baker")]
    study = ask(run_study(people=sams), "What did you tell me?")
    for request in model.asked("Answer")[-2:]:
        assert ("kites" in request.text) == ("pilot" in request.text) != ("rye" in request.text)
    with pytest.raises(BadInput, match="More than one person"):
        Roll(study).find(["sam lee"])
    last = study.panel.people.last()
    assert Roll(study).find([str(last.pk)]) == [last]


def test_a_flagged_answer_stays_in_the_transcript_and_out_of_recall(run_study, ask, model):
    model.script("Answer", said("You people are geniuses!"))
    model.script("Reading", FLATTERY)
    study = run_study(people=[MARIA])
    assert Flag.objects.get().turn.answer == "You people are geniuses!"
    assert "geniuses" not in model.asked("Reflection")[0].text
    model.reset()
    ask(study, "Are we geniuses?", probes=1)
    for request in model.asked("Answer") + model.asked("LeadIn") + model.asked("Reading"):
        assert "You people" not in request.text


def test_a_contradiction_names_the_earlier_statement_and_is_challenged_once(run_study, model):
    model.script("Answer", said("Fine. I drove my car there."))
    model.script("Reading", {"tone": "genuine", "contradiction": {"sentence": 2, "known": 2}})
    model.script("Relation", {"relation": "conflict"})
    run_study(people=[MARIA], probes=2)
    assert Flag.objects.get().earlier.text == "She has no car."
    assert [turn.kind for turn in Turn.objects.all()].count("challenge") == 1
    assert Turn.objects.filter(item=0).count() == 3


def test_reflection_is_set_off_by_importance(run_study, model):
    model.rule("Answer", lambda _: said("It changed my life.", 10))
    run_study(people=[MARIA], questions=[f"Question {n}?" for n in range(13)])
    assert [r.text.count("changed my life") for r in model.asked("Reflection")] == [10, 3]


def test_an_answer_that_could_not_be_reviewed_is_not_evidence_until_it_is(run_study, finish, model):
    model.script("Answer", said("A secret fact."))
    model.rule("Reading", lambda r: Fault() if "Answer:\n1. A secret" in r.text else None)
    study = run_study(people=[MARIA])
    assert [turn.checked for turn in Turn.objects.all()] == [False, True]
    assert "secret" not in model.asked("Notes")[0].text
    model.reset()
    resume(study)
    assert finish(study).reports.last().fieldwork["unchecked"] == 0
    assert "secret" in model.asked("Notes")[0].text
    assert not model.asked("Answer")


def test_one_failed_interview_leaves_the_rest_and_can_be_retried(run_study, finish, model):
    model.rule("Answer", lambda r: Fault(400) if "Tom" in r.text and "wrong" in r.text else None)
    study = run_study()
    report = export(study, "md").decode()
    assert "1 of 2 people were heard" in report
    assert "Left out: Tom Reyes, wave 1. The provider rejected the request (HTTP 400)." in report
    assert "POISON" not in report
    model.reset()
    resume(study)
    assert "2 of 2 people were heard" in export(finish(study), "md").decode()
    assert len(model.asked("Answer")) == 1


def test_a_study_fails_when_nobody_finishes(run_study, model):
    model.rule("Answer", lambda _: Fault(text=""))
    study = run_study()
    assert study.cause == "No interview finished. The model's reply was empty."
    assert (study.status, Turn.objects.count(), study.reports.count()) == ("failed", 0, 0)


def test_a_new_report_covers_all_waves_and_counts_each_person_once(run_study, ask):
    study = ask(run_study(), "And now?", after="3w")
    exported = json.loads(export(study, "json"))
    assert study.reports.count() == 2
    assert {turn["wave"] for turn in exported["turns"]} == {1, 2}
    assert exported["findings"][0]["people"] == [person["id"] for person in exported["people"]]


def test_waves_are_taken_in_order_each_on_its_own_clock(new_study, ask):
    study = ask(new_study(), "And now?", after="3w", who=["tom"])
    toms = Memory.objects.filter(persona__name="Tom Reyes", kind="statement")
    assert [(m.made_at - study.created_at).days for m in toms] == [0, 0, 21]
    assert Interview.objects.filter(wave__number=2).count() == 1


def test_text_too_long_for_the_model_is_refused_before_anything_is_made(new_study, monkeypatch):
    monkeypatch.setenv("GREENROOM_MODEL", "compatible:small")
    with pytest.raises(BadInput, match="too long for compatible:small"):
        new_study(concept="word " * 1_000)
    assert not Memory.objects.exists()


def test_everybody_speaks_the_language_of_the_study(run_study, model):
    study = run_study(
        audience="Patients", panel={"size": 3}, probes=1, language="Brazilian Portuguese"
    )
    told = {r.kind for r in model.requests if r.text.endswith("(Write in Brazilian Portuguese.)")}
    fieldwork = {"Milieu", "Life", "Answer", "Probe", "LeadIn", "Reflection"}
    assert told == fieldwork | {"Notes", "Themes", "Summary", "Questions"}
    assert json.loads(export(study, "json"))["language"] == "Brazilian Portuguese"


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("*sighs heavily* I rang. (laughs) Twice. [shrugs]", "I rang. Twice."),
        ("(pause) It *really* helps (pauses my plan).", "It *really* helps (pauses my plan)."),
    ],
)
def test_stage_directions_are_not_part_of_an_answer(run_study, model, written, spoken):
    model.script("Answer", said("*nods*"), said(written))
    assert run_study(people=[MARIA]).turns.first().answer == spoken
