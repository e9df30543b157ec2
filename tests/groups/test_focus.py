import pytest

from findings.gathering import document
from intake.errors import BadInput
from interviews import flags, studies, waves
from interviews.models import Flag, Room, Turn
from interviews.spec import FlagSpec, FollowUpSpec
from personas.recall import recallable
from tests.groups.conftest import leaks, people, report
from tests.standin import Fault

VIEW = {"view": "Phoning is fine."}


@pytest.fixture
def run_group(run_study):
    return lambda size=4, **fields: run_study(**{"people": people(size), "groups": VIEW} | fields)


def order(study, item):
    turns = study.turns.filter(item=item).exclude(kind="private").order_by("pk")
    return [turn.interview.persona.name for turn in turns]


def test_everybody_is_heard_on_every_question_in_no_fixed_order(run_group):
    study = run_group(6, questions=[f"Visit {n}?" for n in range(4)])
    orders = [order(study, item) for item in range(4)]
    assert [len(set(names)) for names in orders] == [6] * 4
    assert len(set(map(tuple, orders))) > 1
    assert not study.turns.exclude(review="checked").exists()


def test_people_hear_each_other_and_no_private_view_or_story(run_group, model):
    model.rule("Answer", lambda r: {"answer": f"Aloud from {r.speaker.lower()}.", "importance": 3})
    model.rule(
        "View", lambda r: {"reason": f"PRIVATE-{r.speaker}", "view": "Agree", "swayed_by": None}
    )
    run_group()
    fourth = model.asked("Answer")[3]
    assert fourth.text.count("Aloud from") == 3
    assert leaks(model) == []
    assert {kind for kind, *_ in leaks(model, "PRIVATE-")} <= {
        "Notes",
        "Evidence",
        "Check",
        "Reflection",
    }


def test_the_quietest_is_drawn_out_and_whoever_is_named_answers_back(run_group, model):
    def speak(request):
        words = "No." if request.speaker == "Cy" else "That is a long story, with many parts to it."
        return {"answer": words, "importance": 3}

    model.rule("Answer", speak)
    study = run_group()
    opener = study.turns.filter(item=1).earliest("pk")
    assert (opener.interview.persona.name, opener.lead_in) == ("Cy", "Cy:")
    model.rule("Answer", lambda r: {"answer": "You are wrong, Ann.", "importance": 3})
    names = order(run_group(questions=["Why?"]), 0)
    assert names.count("Ann") > 1
    assert len(names) <= 6


def test_the_director_probes_one_person_within_the_limit(run_group, model):
    model.rule("Steer", lambda _: {"reason": "Vague.", "person": 2, "question": "Who rang, Bo?"})
    study = run_group(questions=["Why?"], probes=3, goal="Learn the GOAL.")
    [probe] = study.turns.filter(kind="probe")  # The same words are not asked twice.
    assert (probe.interview.persona.name, probe.question) == ("Bo", "Who rang, Bo?")
    assert not any("GOAL" in request.text for request in model.asked("Steer"))


def test_the_report_says_who_moved_and_after_whose_remark(run_group, model, finish):
    def view(request):
        moves = request.speaker == "Bo" and "swayed_by" in request.schema["properties"]
        return {"reason": "Well.", "view": "Agree" if moves else "Disagree", "swayed_by": 2}

    model.rule("View", view)
    study = run_group(questions=["Why?"])
    remark = Room.objects.get().turns.filter(kind="guide").exclude(interview__persona__name="Bo")[1]
    text = report(study)
    assert "1 of 4 people had changed their private view" in text
    assert "Bo moved from “Disagree” to “Agree”" in text
    assert f"this remark by {remark.interview.persona}:\n\n> “{remark.answer}”" in text
    flags.add_flag(study, remark, FlagSpec(kind="sycophantic", reason="No."), study.members.get())
    studies.rewrite_report(study)
    assert "This remark is flagged" in report(finish(study))


def test_going_along_is_flagged_and_leaves_everybodys_recall(run_group, model):
    model.rule("Answer", lambda r: {"answer": f"Same, says {r.speaker.lower()}.", "importance": 3})
    model.rule("Stand", lambda _: {"stand": "echo"})
    study = run_group(questions=["Why?"])
    first, *others = Room.objects.get().turns.filter(kind="guide")
    assert {flag.turn for flag in Flag.objects.filter(kind="conforming")} == set(others)
    listener = others[0].interview.persona

    def heard():
        return [memory.speaker for memory in recallable(listener).filter(kind="heard")]

    assert heard() == [first.interview.persona]
    flags.add_flag(study, first, FlagSpec(kind="sycophantic", reason="No."), study.members.get())
    assert heard() == []


def test_the_concept_is_rated_when_it_is_shown_and_not_before(run_group, model):
    asked = ["Why?", {"ask": "And this?", "show": "concept"}]
    run_group(3, groups=3, concept="A CONCEPT.", questions=asked)
    own = [request for request in model.requests if request.kind in ("Answer", "View")]
    assert [(r.kind, "CONCEPT" in r.text) for r in own[:7]] == [
        *[("Answer", False)] * 3,
        *[("View", True)] * 3,
        ("Answer", True),
    ]


@pytest.mark.parametrize(
    ("size", "each", "sizes"), [(9, 4, [3, 3, 3]), (5, 3, [5]), (9, 8, [5, 4])]
)
def test_a_panel_is_split_into_groups_of_three_to_eight(new_study, size, each, sizes):
    new_study(people=people(size), groups=VIEW | {"size": each})
    assert [room.interviews.count() for room in Room.objects.all()] == sizes


def test_two_people_are_no_group(new_study):
    with pytest.raises(BadInput, match="needs 3 people"):
        new_study(groups=VIEW, started=False)


def test_a_failed_group_goes_on_from_where_it_stood(run_group, model, finish):
    model.script("Answer", *[{"answer": "Kept.", "importance": 3}] * 2, *[Fault()] * 5)
    study = run_group(3)
    assert (study.status, Turn.objects.filter(kind="guide").count()) == ("failed", 2)
    studies.resume(study)
    assert finish(study).status == "done"
    assert [turn.answer for turn in Room.objects.get().turns.filter(kind="guide")][:2] == [
        "Kept."
    ] * 2
    assert Turn.objects.count() == 3 * (2 + 2)


def test_a_later_group_waits_for_the_interviews_and_is_remembered(new_study, finish, model):
    later = [{"groups": VIEW, "questions": ["Together?"]}]
    study = finish(new_study(people=people(3), later=later))
    waves.follow_up(study, FollowUpSpec(questions=["Alone again?"], who="Ann"))
    study = finish(study)
    assert list(
        study.turns.order_by("pk").values_list("interview__wave__number", flat=True)
    ) == sorted(turn.wave for turn in document(study).turns)
    assert "In a group, Bo said" in model.asked("Answer")[-1].text


def test_the_critic_reads_a_second_view_with_the_discussion_and_not_the_first(run_group, model):
    model.rule("Answer", lambda r: {"answer": f"Aloud from {r.speaker.lower()}.", "importance": 3})
    model.rule("View", lambda _: {"reason": "MINE.", "view": "Agree", "swayed_by": None})
    run_group(3, questions=["Why?"])
    last = model.asked("Reading")[-1].text
    assert (last.count("Somebody in the group said"), last.count("MINE.")) == (2, 1)
