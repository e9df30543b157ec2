from django.core.files.uploadedfile import SimpleUploadedFile

from findings.gathering import document
from interviews.models import Import, Study
from tests.standin import Fault

TYPED = "How do you book?\n  - Phone\n  - Web [skip to end]\nUse it? [scale likely] [show concept]"
FORM = {"title": "T", "goal": "Learn.", "audience": "Patients", "size": "2", "survey": TYPED}
IDEAS = "Texts: Text reminders.\nTaxi: A free taxi."


def test_a_survey_is_typed_edited_run_and_read(me, finish):
    assert "and 2 closed" in me.do("new", **FORM, concepts=IDEAS, decoy="None")
    study = finish(Study.objects.get())
    form = me.see("edit", study)
    assert ("- Web [skip to end]" in form, "Taxi: A free taxi." in form) == (True, True)
    me.do("start", study)
    study = finish(study)
    assert "Phone1 of 2" in me.see("findings", study)
    assert "Shown in this order" in me.see("transcript", study, study.panel.people.first())
    me.do("follow_up", study, survey="How many? [number]")
    assert [result.wave for result in document(finish(study)).results][-1] == 2
    assert not study.controls.exists()


def test_a_bad_survey_is_blamed_on_its_field_and_creates_nothing(me):
    page = me.do("new", **FORM | {"survey": "Which?\n  - A\n  - a"})
    assert "Number 1 has “a” twice." in page
    stray = "Which? [multiple]\n  - A\n  - B"
    assert "[multiple] is not a mark" in me.do("new", **FORM | {"survey": stray})
    assert "Ideas to compare must be two to five" in me.do("new", **FORM, concepts="One: An app.")
    assert not Study.objects.exists()


def test_a_control_shows_its_cost_and_runs_in_one_click(me, clinic, finish):
    page = me.see("controls", clinic)
    assert ("Run itUp to $0.0" in page, "no concept to set a decoy beside" in page) == (True, True)
    assert "it may cost up to" in me.do("controls", clinic, kind="pushback", agreed="0.001")
    assert "Pushback is under way" in me.do("controls", clinic, kind="pushback", agreed="1")
    finish(clinic)
    assert "gave up 0 of 8 views" in me.see("controls", clinic)


def test_a_real_survey_is_uploaded_checked_against_and_deleted(me, clinic, finish):
    assert "is missing or empty" in me.do("controls", clinic, kind="real", agreed="1")
    data = b"Age,Pet?\n" + b"30,Dog\n40,Cat\n" * 3
    assert "Age known and 1 question hidden" in me.do(
        "upload", "survey", upload=SimpleUploadedFile("real.csv", data), confirm="yes"
    )
    me.do("controls", clinic, kind="real", agreed="1", imports=Import.objects.get().pk)
    assert "Cast from 6 of a real survey's rows" in me.see("findings", finish(clinic))
    me.do("delete_import", clinic, clinic.imports.get())
    assert "Dog" not in str([list(clinic.controls.values()), list(clinic.account.calls.values())])


def test_a_control_that_cannot_finish_is_cancelled_and_holds_nothing_up(me, clinic, finish, model):
    model.rule("Answer", lambda request: request.api == "messages" and Fault(status=404))
    me.do("controls", clinic, kind="rerun", model="anthropic", agreed="1")
    assert finish(clinic).status == "paused"
    me.do("cancel", clinic)
    me.do("follow_up", clinic, questions="And now?")
    assert (finish(clinic).status, Study.objects.count()) == ("done", 1)
