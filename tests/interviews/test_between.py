import re

import pytest

from findings.export import export
from greenroom.accounts import owner
from intake.errors import BadInput
from interviews import studies, waves
from interviews.models import Study
from interviews.reading import read
from interviews.spec import FollowUpSpec
from interviews.study_spec import StudySpec
from tests.conftest import MARIA, TOM
from tests.standin import Fault

SHOWN = ["How do you book?", {"ask": "And this?", "show": "concept"}, "Would you pay?"]


@pytest.fixture
def later(finish, model):
    def later(study, **given):
        model.requests.clear()
        waves.follow_up(study, read(FollowUpSpec, {"questions": ["And now?"]} | given))
        return finish(study)

    return later


def living(model, name=None):
    asked = [r for r in model.requests if r.kind in ("Plan", "Days")]
    return [request for request in asked if name in (None, request.speaker)]


def observations(study, name):
    return study.panel.people.get(name__startswith=name).memories.filter(kind="observation")


@pytest.mark.parametrize("after", ["3d", "3w", "10y"])
def test_a_gap_of_any_length_takes_the_same_few_calls(run_study, later, model, after):
    study = later(run_study(), after=after)
    assert [request.kind for request in living(model, "Maria")] == ["Plan", "Days"]
    first, second = study.waves.all()
    lived = observations(study, "Maria")
    dates = [first.date, *(memory.made_at for memory in lived), second.date]
    assert (len(lived), dates) == (3, sorted(set(dates)))
    assert lived[0].insights.get().kind == "reflection"


def test_the_follow_up_and_its_critic_both_know_what_happened(run_study, later, model):
    study = later(run_study(), after="3w", events=["Your clinic RAISED its prices. [for Maria]"])
    [answer] = [request for request in model.asked("Answer") if request.speaker == "Maria"]
    assert all(memory.text in answer.text for memory in observations(study, "Maria"))
    assert re.search(
        r"happened to them since.*RAISED", "".join(r.text for r in model.asked("Reading")), re.S
    )
    assert not any(
        "RAISED" in request.text for request in model.requests if request.speaker == "Tom"
    )
    assert (
        "“Your clinic RAISED its prices.” People it happened to: 1." in export(study, "md").decode()
    )


def test_plans_are_revised_on_the_day_of_an_event_and_not_before(run_study, later, model):
    later(run_study(), after="3w", events=[{"text": "A FLOOD.", "day": 12, "who": "skeptics"}])
    seen = [(request.kind, "FLOOD" in request.text) for request in living(model, "Maria")]
    assert seen == [("Plan", False), ("Days", False), ("Plan", True), ("Days", True)]


def test_life_is_blind_to_the_goal_and_to_a_concept_that_was_only_described(
    run_study, later, model
):
    def answer(request):
        return {
            "answer": "About the GADGET." if "GADGET" in request.text else "I phone.",
            "importance": 5,
        }

    model.rule("Answer", answer)
    model.rule("Reflection", lambda r: {"insights": [{"insight": "GADGET!", "memories": [1, 2]}]})
    study = run_study(goal="A GOAL.", concept="A GADGET.", questions=SHOWN)
    later(study, after="3w", events=["You were given it to try. [gives concept] [for Tom]"])
    assert not any("GOAL" in request.text for request in living(model))
    assert ["GADGET" in request.text for request in living(model, "Maria")] == [False, False]
    assert ["GADGET" in request.text for request in living(model, "Tom")] == [False, True, True]
    assert "I phone." in living(model, "Maria")[0].text
    told = {request.speaker: request.text for request in model.asked("Answer")}
    assert "never seen or used it" in told["Maria"]
    assert "You have been given this to try: A GADGET." in told["Tom"]


def test_with_life_off_only_the_events_are_remembered(run_study, later, model):
    study = later(run_study(), after="3w", life="no", events=["It snowed."])
    assert (living(model), [m.text for m in observations(study, "Tom")]) == ([], ["It snowed."])


def test_somebody_who_was_not_asked_lives_the_time_when_they_are(run_study, later, model):
    study = later(run_study(), after="3w", who="Maria", events=["It snowed."])
    assert not living(model, "Tom")
    study = later(study)
    assert (living(model, "Maria"), observations(study, "Tom")[0].text) == ([], "It snowed.")


def test_a_diary_asks_every_few_days_and_is_reported_once(run_study):
    diary = {"after": "1w", "every": "3d", "questions": ["Today?"], "events": ["Snow. [day 4]"]}
    study = run_study(later=[diary])
    assert [wave.skipped.days for wave in study.waves.all()] == [0, 3, 6, 7]
    assert [len(wave.gap["events"]) for wave in study.waves.all()[1:]] == [0, 1, 0]
    assert (study.turns.filter(question="Today?").count(), study.reports.count()) == (6, 1)


def test_a_life_that_fails_leaves_no_memory_and_resumes(run_study, later, model, finish):
    model.rule("Days", lambda _: Fault())
    study = later(run_study(), after="1w")
    assert (study.status, observations(study, "Tom").count()) == ("failed", 0)
    model.rules.clear()
    studies.resume(study)
    assert (finish(study).status, observations(study, "Tom").count()) == ("done", 3)
    assert len(model.asked("Plan")) == 2


@pytest.mark.parametrize(
    ("wave", "cause"),
    [
        ({"after": "1w", "events": ["Snow. [day 8]"]}, "is past the 7 days"),
        ({"after": "1w", "events": ["Snow. [for Nobody]"]}, "Nobody in this study is called"),
        ({"events": ["You were given the app to try."]}, "[gives concept] or [gives nothing]"),
        ({"events": ["Snow. [skeptics]"]}, "ends in a mark that is none of"),
        ({"word_of_mouth": {"news": "N", "ties": ["family: skeptics"]}}, "A tie joins 2 to 50"),
        ({"every": "3d"}, "needs a longer time"),
        ({"after": "1y", "every": "1d"}, "limit of 30 entries"),
        ({"groups": 4}, "`later[1].groups.view` is needed"),
        ({"word_of_mouth": {"news": "N", "ties": ["enemies: Maria, Tom"]}}, "must be 'family'"),
    ],
)
def test_a_bad_later_wave_creates_nothing(model, transactional_db, wave, cause):
    given = {"title": "T", "goal": "G", "concept": "An app.", "people": [MARIA, TOM]}
    given |= {"questions": ["Why?"], "later": [{"questions": ["Now?"]} | wave]}
    with pytest.raises(BadInput, match=re.escape(cause)):
        studies.create_study(read(StudySpec, given), owner(), started=False)
    assert not Study.objects.exists()


def test_a_failed_interview_holds_up_later_waves_and_resumes_in_order(run_study, model, finish):
    model.rule("Answer", lambda r: r.speaker == "Tom" and "SNOW" not in r.text and Fault())
    study = run_study(later=[{"after": "1w", "events": ["SNOW."], "questions": ["Now?"]}])
    model.rules.clear()
    model.requests.clear()
    studies.resume(study)
    finish(study)
    assert ["SNOW" in r.text for r in model.asked("Answer")] == [False, False, True]


def test_a_failed_interview_is_not_tried_again_once_time_has_passed(run_study, later, model):
    model.rule("Answer", lambda r: r.speaker == "Tom" and Fault())
    assert studies.setbacks(study := run_study()).failed == 1
    model.rules.clear()
    assert studies.setbacks(later(study, after="1w")).failed == 0


def test_the_events_of_a_cancelled_wave_never_happen(run_study, later, model):
    waves.follow_up(study := run_study(), FollowUpSpec(questions=["Now?"], events=["A FLOOD."]))
    studies.cancel(study)
    study = later(study, after="1w")
    assert living(model)
    assert "FLOOD" not in "".join(r.text for r in model.requests) + export(study, "md").decode()


def test_talk_of_the_concept_in_a_later_wave_stays_out_of_life(run_study, later, model):
    study = later(run_study(concept="A GADGET.", questions=SHOWN), questions=["That GADGET?"])
    later(study, after="1w")
    assert ["GADGET" in request.text for request in living(model, "Tom")] == [False, False]


@pytest.mark.parametrize(
    "event", ["Snow. [for Maria, Tom] [day 2]", {"text": "Snow. [day 2]", "who": "Maria; Tom"}]
)
def test_marks_and_lists_of_names_are_read_in_either_form(new_study, event):
    study = new_study(later=[{"after": "1w", "questions": ["Now?"], "events": [event]}])
    [stored] = study.waves.last().gap["events"]
    assert (stored["text"], stored["day"], len(stored["people"])) == ("Snow.", 2, 2)
