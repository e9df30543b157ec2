from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from findings.gathering import document
from greenroom.deletion import forget_old_requests
from interviews.models import Import, Study
from tests.intake.samples import FILES, typed

FORM = {"title": "T", "goal": "Learn.", "questions": "Why?", "probes": "0"}
HEAD = "title: T\ngoal: Learn.\nquestions: [Why?]\n"
TWIN = {"participant": "2", "uses": ["twin", "findings"], "asked": ""}


def sent(file):
    return SimpleUploadedFile(*(FILES[file] if isinstance(file, str) else file))


def confirmed(member, kind, name, **choices):
    member.do("upload", kind, upload=sent(name), confirm="yes", **choices)
    return Import.objects.latest("pk").pk


def test_a_preview_shows_what_will_be_sent_and_to_whom_and_stores_nothing(me):
    page = me.do("upload", "people", upload=sent("list.csv"))
    assert "It goes to 127.0.0.1" in page
    assert (
        "Row 1Plan: paid; Age: 21; Notes: (name removed) rang from (phone number removed)" in page
    )
    assert "E-mail Contact details" in page
    assert not Import.objects.exists()


def test_a_transcript_is_not_taken_until_somebody_says_who_the_participant_is(me):
    assert "Who is the participant?" in me.do(
        "upload", "transcript", upload=sent("talk.txt"), confirm="yes"
    )
    assert "names no speakers" in me.do(
        "upload", "transcript", upload=sent("nameless.txt"), confirm="yes"
    )
    assert "the file is empty" in me.do(
        "upload", "people", upload=sent(typed("a.csv", " ")), confirm="yes"
    )
    assert not Import.objects.exists()


def test_a_pasted_guide_is_read_like_a_file(me):
    page = me.do("upload", "guide", pasted="Thanks for coming!\n1. Why [x]?\n  a. Who <b>pays</b>?")
    assert "1. Why [x]?Who <b>pays</b>?" in page
    assert "Thanks Thanks for coming!" in page


def test_unfilled_slots_are_pointed_out_while_typing_and_before_the_run(me):
    assert "filled in: [topic]." in me.do("advice", questions="Why [topic]? [probes 2]")
    form = FORM | {"audience": "Patients", "questions": "Why?\n  - And [topic]?"}
    assert "filled in: [topic]." in me.do("new", **form)


def test_an_upload_is_only_its_owners_and_is_forgotten_after_a_day(me, colleague):
    upload = confirmed(me, "transcript", "talk.txt", **TWIN)
    refusal = colleague().do("new", **FORM, audience="Patients", imports=upload)
    assert ("Add it again" in refusal, "talk.txt" in refusal, Study.objects.count()) == (
        True,
        False,
        0,
    )
    assert "talk.txt" in me.do("new", **FORM | {"title": ""}, imports=upload)
    Import.objects.update(created_at=timezone.now() - timedelta(days=2))
    forget_old_requests()
    assert not Import.objects.exists()


def test_an_edit_keeps_the_imported_people_and_can_add_more(me):
    me.do("new", **FORM, imports=confirmed(me, "transcript", "talk.txt", **TWIN))
    study = Study.objects.get()
    twin = study.panel.people.get()
    me.do("edit", study, **FORM | {"title": "Another"})
    assert study.panel.people.get() == twin
    assert "not changed" in me.do("edit_person", study, twin, name="A", about="B", stance="neutral")
    me.do("edit", study, **FORM, size="3", imports=confirmed(me, "people", "list.csv"))
    assert sorted(study.panel.people.values_list("origin", flat=True)) == ["row", "row", "twin"]
    assert Import.objects.count() == study.imports.count() == 2


def test_a_study_file_reaches_only_the_files_that_come_with_it(me, tmp_path):
    (secret := tmp_path / "list.csv").write_text("town,plan\nSecretville,paid\n")
    study_file = typed("s.yaml", f"{HEAD}people_from: {secret}\n")
    assert "upload it together" in me.do("from_file", file=[sent(study_file)])
    page = me.do("from_file", file=[sent("list.csv"), sent(study_file)])
    assert ("20 rows" in page, "Secretville" in page) == (True, False)


def test_a_real_interview_can_join_a_study_that_has_run(me, run_study, finish):
    study = run_study()
    upload = confirmed(me, "transcript", "talk.txt", participant="2", uses="findings")
    assert "out of date" in me.do("imports", study, imports=upload)
    me.do("rewrite", study)
    doc = document(finish(study))
    assert (len(doc.real.heard), len(doc.people)) == (1, 2)
    again = confirmed(me, "transcript", "talk.txt", participant="2", uses="findings", keep="Ferret")
    assert "has that interview already" in me.do("imports", study, imports=again)
