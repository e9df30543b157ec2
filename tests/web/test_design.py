"""From an empty form to a cast that is ready to run."""

from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from greenroom import tasks
from greenroom.examples import TEMPLATES, example
from greenroom.models import Errand
from greenroom.web.forms.study import StudyForm
from inference.models import Account
from interviews.estimate import estimate
from interviews.models import Study, Turn
from interviews.reading import read_study
from tests.standin import Fault

FORM = {
    "title": "Dentists",
    "goal": "Learn why.",
    "audience": "Patients",
    "size": "4",
    "skeptics": "50%",
    "quotas": "plan: free 75%, paid 25%",
    "concept": "A page.",
    "questions": "1. How do you book?\r\n\r\n2) No [show concept] [probes 0]",
    "probes": "1",
    "budget": "$5",
}


@pytest.fixture
def study(me, finish):
    me.do("new", **FORM)
    return finish(Study.objects.get())


def test_a_new_study_is_cast_and_then_waits(study, me, finish):
    page = me.see("study", study)
    for text in ("Ready", "Plan: free 75% 3 Met", "Stance: skeptic 50% 2 Met", "127.0.0.1"):
        assert text in page
    assert "Answers8 to 12" in page
    assert not Turn.objects.exists()
    me.do("start", study)
    assert finish(study).status == "done"
    assert {t.question for t in Turn.objects.filter(kind="guide")} == {"How do you book?", "No"}


def test_the_estimate_holds_the_real_cost(study, me, finish):
    (least, _, most), casting = estimate(study), study.account.spent()
    me.do("start", study)
    assert least.cost < finish(study).account.spent() - casting < most.cost
    assert least.seconds < most.seconds


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"title": ""}, "Title is missing or empty."),
        ({"size": "many"}, "People must be a whole number."),
        ({"size": "5001"}, "People is over the limit of 5,000."),
        ({"quotas": "plan: free 70%, paid 20%"}, "plan adds up to 90%, not 100%."),
        ({"quotas": "plan: free, paid"}, "a name and a per cent"),
        ({"concept": ""}, "Number 2 shows the concept, but there is no concept."),
        ({"audience": "", "size": ""}, "needs audience, people or both, or a list"),
        ({"skeptics": "80", "enthusiasts": "30"}, "and skeptics are over 100% together"),
        ({"goal": "x" * 20_001}, "over the limit of 20,000 characters"),
        ({"title": "a\x00"}, "Null characters"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(me, mistake, message):
    page = me.do("new", **FORM | mistake)
    assert message in page
    assert "1. How do you book? 2) No [show concept]" in page
    assert not Study.objects.exists()


def test_a_missing_key_keeps_what_was_typed(me, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    page = me.do("new", **FORM)
    assert "Set OPENAI_API_KEY" in page
    assert "How do you book?" in page


def test_a_double_click_makes_one_study_and_starts_it_once(study, me, finish):
    me.do("new", **FORM)
    me.do("start", study)
    me.do("start", study)
    assert (Study.objects.count(), finish(study).waves.count(), study.reports.count()) == (1, 1, 1)


def as_sent(form):
    return {field.html_name: "" if field.value() is None else field.value() for field in form}


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_template_comes_through_the_form_whole(me, name):
    form = StudyForm(as_sent(me.get("/new/", {"template": name}).context["form"]))
    assert form.is_valid(), form.errors
    assert form.spec == example(name)
    assert not me.do("advice", **form.data)


def test_a_copy_and_the_study_file_give_the_same_design(study, me):
    me.do(
        "write_person",
        study,
        name="No",
        stance="neutral",
        about="10:30 #1 {x}",
        attributes="Plan: Free",
    )
    file = me.get(f"/studies/{study.pk}/study.yaml").content
    spec = read_study(file, "study.yaml")
    assert (spec.size, spec.budget, spec.people[0].about) == (4, 5, "10:30 #1 {x}")
    copy = me.get(f"/studies/{study.pk}/duplicate/")
    opened = me.post("/new/file/", {"file": SimpleUploadedFile("study.yaml", file)})
    for response in (copy, opened):
        form = StudyForm(as_sent(response.context["form"]) | {"title": "Dentists"})
        assert form.is_valid()
        assert form.spec == spec


def test_a_bad_study_file_names_the_line(me):
    assert "s.yaml, line 1" in me.do("from_file", file=SimpleUploadedFile("s.yaml", b"titel: x"))


def test_editing_keeps_the_cast_unless_its_brief_changes(study, me, finish):
    cast = set(study.panel.people.all())
    me.do("edit", study, **FORM | {"questions": "Why?"})
    assert (set(finish(study).panel.people.all()), study.waves.get().guide[0].ask) == (cast, "Why?")
    me.do("edit", study, **FORM | {"audience": "Dentists"})
    assert cast.isdisjoint(finish(study).panel.people.all())
    assert study.waves.get().interviews.count() == 4


def test_a_study_can_be_edited_after_its_cast_was(study, me, finish):
    for person in study.panel.people.all()[:2]:
        me.do("remove", study, person)
    cast = set(study.panel.people.all())
    form = as_sent(me.get(f"/studies/{study.pk}/edit/").context["form"])
    assert "Saved." in me.do("edit", study, **form | {"title": "Renamed"})
    assert set(finish(study).panel.people.all()) == cast


def test_people_are_edited_recast_removed_and_added_within_the_quotas(study, me, finish, model):
    first, second, *_ = people = list(study.panel.people.filter(segments__plan="free"))
    paying = study.panel.people.exclude(pk__in=[person.pk for person in people]).get()
    me.do(
        "edit_person",
        study,
        first,
        name="Ann",
        stance=first.stance,
        about="Ann keeps bees.",
        attributes="plan: free",
    )
    assert [memory.text for memory in first.memories.all()] == ["Ann keeps bees."]
    me.do("recast", study, second)
    me.do("remove", study, paying)
    me.do("cast_another", study)
    now = list(finish(study).panel.people.all())
    assert paying not in now
    assert now[now.index(second)].story not in ("", second.story)
    assert Counter(person.segments["plan"] for person in now) == {"free": 3, "paid": 1}
    assert Counter(person.stance for person in now) == {"skeptic": 2, "neutral": 2}
    me.do("start", study)
    assert len(finish(study).reports.get().fieldwork["heard"]) == 4
    assert "Ann keeps bees." in str([request.text for request in model.asked("Answer")])
    assert "has started" in me.do("remove", study, first)


def test_a_seat_added_during_casting_is_cast_too(me, model, finish):
    def add_one(_):
        model.rules.clear()
        me.do("cast_another", Study.objects.get())
        tasks.connection.close()

    me.do("new", **FORM | {"size": "1", "quotas": ""})
    model.rule("Milieu", add_one)
    people = finish(Study.objects.get()).panel.people.all()
    assert [bool(person.name and person.story) for person in people] == [True, True]


def test_advice_offers_a_neutral_wording_and_keeps_the_marks(me):
    advice = me.do(
        "advice", questions="Why?\nDon't you love our app? [probes 2]", concept="An app."
    )
    assert "How do you feel about our app? [probes 2]" in advice
    assert "No question shows the concept" in advice


def test_the_director_drafts_blind_to_the_concept_and_the_study_pays(me, queue, model):
    assert "drafting" in me.do("order_draft", goal="Learn why.", concept="A secret.")
    tasks.sweep()
    tasks.work(queue.popleft())
    draft = me.see("draft", Errand.objects.get())
    assert "How do you feel about waiting? What do you make of this? [show concept]" in draft
    assert "secret" not in model.requests[0].text
    me.do("new", **FORM | {"title": "Another"})
    assert not Study.objects.get().account.calls.exists()
    me.do("new", **FORM, draft=Errand.objects.get().pk)
    account = Account.objects.get(study__title="Dentists")
    assert account.committed == account.spent() > 0


@pytest.mark.parametrize(("fault", "cause"), [(Fault(401), "was refused"), (Fault(), "unreadable")])
def test_a_draft_that_fails_says_why(me, queue, model, fault, cause):
    assert "Goal is missing" in me.do("order_draft", goal="")
    model.rule("Guide", lambda _: fault)
    me.do("order_draft", goal="Learn why.")
    tasks.sweep()
    tasks.work(queue.popleft())
    assert cause in me.see("draft", Errand.objects.get())
