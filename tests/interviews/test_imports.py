"""Studies that start from a researcher's own files."""

import base64
import json
import re
from collections import Counter

import pytest
import yaml
from django.apps import apps

from findings.export import FORMATS, export
from findings.gathering import document
from greenroom.accounts import owner
from greenroom.deletion import delete_with_its_traces
from greenroom.models import Lease
from greenroom.report_files import save_report
from inference.errors import Misconfigured
from intake.errors import BadInput
from interviews import seating, studies
from interviews.loading import GuideEntry
from interviews.models import Study
from interviews.reading import read_uploaded_study
from interviews.study_file import as_yaml
from tests.clinic import DEAR, SCARCE, have_them_say, read_for_signs
from tests.conftest import TOM
from tests.intake.samples import FILES, PRIVATE, typed
from tests.standin import Fault

REAL = {"file": "talk.txt", "participant": "zelda"}
SHOWN = ["How do you book?", {"ask": "And this?", "show": "concept"}, "Why?"]


def spec_of(**keys):
    given = {"title": "T", "goal": "Learn.", "probes": 0, "questions": ["Evenings?"]} | keys
    return read_uploaded_study(typed("s.yaml", yaml.dump(given)), list(FILES.values()))


@pytest.fixture
def run(model, finish, transactional_db):
    return lambda started=True, **keys: finish(
        studies.create_study(spec_of(**keys), owner(), started)
    )


def stored_text():
    tables = (table for table in apps.get_models() if table._meta.app_label != "auth")
    return repr([list(table.objects.values()) for table in tables])


def test_a_guides_probes_go_to_the_director_who_may_ask_them_as_written(run, model):
    model.script("Probe", {"reason": "Next.", "question": "Isn't it slow?"})
    study = run(people=[TOM], probes=2, guide={"file": "guide.md", "slots": {"thing": "it"}})
    asked = [turn.question for turn in study.turns]
    assert (asked[:2], "Evenings?" in asked) == (["How do you use it?", "Isn't it slow?"], True)
    first, second = (request.text for request in model.asked("Probe")[:2])
    assert "- Isn't it slow?\n- Who pays?" in first
    assert ("- Isn't it slow?" in second, "- Who pays?" in second) == (False, True)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"people": [TOM], "guide": "guide.md"}, r"line 2: `guide` .* nothing fills \[thing\]"),
        ({"transcripts": ["talk.txt"]}, r"1. Interviewer \(8 words\); 2. Zelda"),
        ({"transcripts": [{"file": "nameless.txt"}]}, "names no speakers"),
        ({"transcripts": [REAL, {**REAL}]}, "same participant twice"),
        ({"transcripts": [REAL | {"participent": "x"}]}, "Did you mean `participant`"),
        ({"people_from": {"file": "list.csv", "columns": ["Town"]}}, "no column is called “Town”"),
        ({"people_from": {"file": "list.csv", "use": "mix"}}, "needs an `audience`"),
        ({"people_from": "list.csv", "panel": {"size": 21}}, "more than are listed"),
        ({"people": [TOM], "documents": ["reviews.txt"]}, "need somebody to be cast"),
        ({"people": [TOM], "concept": ["mock.png"] * 11}, "limit of 10 pictures"),
        (
            {
                "audience": "All",
                "people_from": "list.csv",
                "panel": {"size": 2, "quotas": {"pet": {"cat": 100}}},
            },
            "has no row that the size and the quotas leave room for",
        ),
        ({"people": [TOM], "guide": __file__}, "upload it together with the study file"),
    ],
)
def test_an_import_that_cannot_be_used_is_refused_with_the_remedy(keys, message):
    with pytest.raises(BadInput, match=message):
        spec_of(**keys)


def test_each_row_is_a_person_with_fixed_facts_and_nothing_that_identifies_them(run, model):
    study = run(
        people_from="list.csv", panel={"size": 4, "quotas": {"plan": {"free": 50, "paid": 50}}}
    )
    people = list(study.panel.people.all())
    assert Counter(person.attributes["Plan"] for person in people) == {"free": 2, "paid": 2}
    assert {tuple(sorted(person.attributes)) for person in people} == {("Age", "Notes", "Plan")}
    assert not model.asked("Life")
    sent = "\n".join(request.text for request in model.requests)
    assert all(f"Age: {person.attributes['Age']};" in sent for person in people)
    assert "(name removed) rang from (phone number removed)" in sent
    assert not PRIVATE.search(sent + stored_text())
    assert len(spec_of(people_from="list.csv").rows) == 20


def test_the_rows_can_give_the_mix_instead(run, model):
    study = run(
        False,
        audience="Patients",
        people_from={"file": "list.csv", "use": "mix", "columns": ["plan"]},
    )
    assert Counter(p.segments["Plan"] for p in study.panel.people.all()) == {"paid": 9, "free": 3}
    assert len(model.asked("Life")) == 12


def test_documents_ground_each_story_and_keep_their_source(run, model, finish):
    study = run(False, audience="Patients", panel={"size": 1}, documents="reviews.txt")
    seating.cast_another(study)
    people = document(finish(study)).people
    assert sorted((person.source, person.grounds[:8]) for person in people) == [
        *(("reviews.txt", "Parking "), ("reviews.txt", "The lift"))
    ]
    assert all(p.grounds in r.text for p, r in zip(people, model.asked("Life"), strict=True))
    assert not PRIVATE.search(stored_text())


def test_a_twin_remembers_the_real_answers_with_their_questions_and_is_held_to_them(run, model):
    study = run(transcripts=[REAL])
    (twin,) = study.panel.people.all()
    assert list(twin.memories.filter(kind="real").values_list("question", "text")) == [
        (
            "What is your name?",
            f"I am {twin.own_name}, on (e-mail address removed) or (phone number removed).",
        ),
        ("How are evenings?", "Hopeless, with my ferret. And it is dear."),
    ]
    assert twin.name.endswith("(simulated twin)")
    assert all("my ferret" in model.asked(kind)[0].text for kind in ("Answer", "Reading"))
    assert not PRIVATE.search(stored_text() + "".join(request.text for request in model.requests))


def test_a_name_from_the_files_heading_is_hidden_in_the_talk():
    text = (
        "Interviewer: Mel Zorbul\nParticipant: Zelda Quuxley\n"
        "Interviewer: Well, Zelda?\nParticipant: Ask Zorbul."
    )
    study = typed(
        "s.yaml", "title: T\ngoal: G\nquestions: [Why?]\ntranscripts: {file: a.txt, participant: 2}"
    )
    (real,) = read_uploaded_study(study, [typed("a.txt", text)]).transcripts
    assert real.answers[0].question == f"Well, {real.pseudonym.split()[0]}?"
    assert not re.search("Zelda|Zorbul", real.model_dump_json())


def test_a_twin_on_a_small_context_recalls_the_part_that_bears_on_the_question(
    run, model, monkeypatch
):
    monkeypatch.setenv("GREENROOM_MODEL_PERSONA", "compatible:small")
    run(transcripts={"file": "long.txt", "participant": "Bo"}, questions=["Do you keep pets?"])
    sent = model.asked("Answer")[0].text
    assert ("my ferret" in sent, sent.count("parking") < 100) == (True, True)


@pytest.fixture
def compared(run, model):
    """Real Zelda finds it hopeless and dear. Simulated people find it hopeless and far."""
    far = "It is too far."
    have_them_say(
        model,
        **dict.fromkeys(
            ["Tom", *spec_of(transcripts=REAL).transcripts[0].pseudonym.split()],
            "It is far. So hopeless.",
        ),
    )
    model.rule("Notes", lambda r: {"notes": ["Ferret owner." if "ferret" in r.text else "Far."]})
    model.rule("Themes", lambda r: {"claims": [DEAR] if "Ferret" in r.text else [SCARCE, far]})

    def evidence(request):
        found = read_for_signs(request)
        if "It is far" in request.text:
            found["item_2"] = {"sentence": 1, "stance": "supports", "prompted": False}
        return found

    model.rule("Evidence", evidence)
    return run(transcripts=[REAL], people=[TOM])


def test_the_report_sets_real_beside_simulated_and_never_mixes_them(compared):
    doc = document(compared)
    assert {t.claim: (t.raised_by, t.real, t.simulated) for t in doc.real.themes} == {
        SCARCE: ("both", (1, 0), (1, 0)),
        DEAR: ("real", (1, 0), (0, 0)),
        "It is too far.": ("simulated", (0, 0), (1, 0)),
    }
    assert {quote.text for f in doc.findings for quote in f.quotes} == {
        "It is far.",
        "So hopeless.",
    }
    text = export(compared, "md").decode()
    speakers = {(said, who) for said, who in re.findall(r"> “(.*)” — .*?\((.*?)\)", text)}
    assert speakers == {
        *(
            ("Hopeless, with my ferret.", "real participant"),
            ("And it is dear.", "real participant"),
        ),
        *(
            (said, who)
            for said in ("It is far.", "So hopeless.")
            for who in ("simulated", "simulated twin")
        ),
    }
    assert "Themes that only real people raised: 1" in text
    assert "left out of this comparison" in text
    assert all(export(compared, suffix) for suffix in FORMATS)


def test_a_real_interview_that_cannot_be_read_is_named_and_no_theme_is_called_unreal(run, model):
    model.rule("Notes", lambda request: "ferret" in request.text and Fault())
    study = run(transcripts=[REAL | {"twin": "no"}], people=[TOM])
    text = export(study, "md").decode()
    assert ("It could not be analysed" in text, "only by simulated" in text) == (True, False)


def test_deleting_an_import_removes_all_that_came_from_it_and_keeps_the_rest(compared, finish):
    folder, spent, stored = (
        save_report(compared).parent,
        compared.account.spent(),
        compared.imports.get(),
    )
    busy = Lease.objects.create(job=f"report/{compared.pk}/0", expires_at=stored.created_at)
    with pytest.raises(BadInput, match="at work"):
        delete_with_its_traces(compared, stored)
    busy.delete()
    delete_with_its_traces(compared, stored)
    left = stored_text()
    assert not re.search(f"(?i)ferret|{DEAR}|{stored.material.pseudonym}", left)
    assert "You are Tom Reyes" in left
    assert (folder.exists(), compared.account.spent()) == (False, spent)
    studies.rewrite_report(compared)
    doc = document(finish(compared))
    assert ([person.name for person in doc.people], doc.real) == (["Tom Reyes"], None)
    assert doc.findings


@pytest.mark.parametrize("provider", ["openai", "anthropic", "compatible:eyes"])
def test_pictures_reach_the_person_once_the_concept_is_shown(
    run, model, monkeypatch, ask_again, provider
):
    monkeypatch.setenv("GREENROOM_MODEL", provider)
    monkeypatch.setenv("GREENROOM_COMPATIBLE_VISION", "yes")
    study = run(
        people=[TOM],
        concept={"text": "An app.", "images": ["mock.png", "deck.pdf"]},
        questions=SHOWN,
    )
    ask_again(study)
    assert all(base64.b64decode(jpeg).startswith(b"\xff\xd8") for jpeg in study.pictures)
    seen = [
        (r.kind, sum(jpeg in json.dumps(r.body) for jpeg in study.pictures)) for r in model.requests
    ]
    assert [count for kind, count in seen if kind == "Answer"] == [0, 2, 2, 2]
    assert not any(count for kind, count in seen if kind != "Answer")
    assert "Pictures sent with this: 2" in str(list(study.account.calls.values_list("prompt")))


@pytest.mark.parametrize("blind", ["local", "compatible:llama", "openai:o3-mini"])
def test_a_model_that_cannot_see_is_refused_before_anything_is_made(run, monkeypatch, blind):
    monkeypatch.setenv("GREENROOM_MODEL_PERSONA", blind)
    with pytest.raises(Misconfigured, match=r"cannot see .* set GREENROOM_MODEL_PERSONA"):
        run(people=[TOM], concept="mock.png", questions=SHOWN)
    assert not Study.objects.exists()


def test_the_downloaded_study_file_names_its_imports_and_no_real_person(run):
    keys = {"transcripts": [REAL], "people_from": "list.csv", "panel": {"size": 3}}
    study = run(False, **keys, concept="mock.png", questions=SHOWN)
    again = read_uploaded_study(
        typed("s.yaml", text := as_yaml(study).decode()), list(FILES.values())
    )
    assert ([m.identity for m in again.materials], again.size) == (
        [stored.material.identity for stored in study.imports.all()],
        3,
    )
    assert not PRIVATE.search(text)


def test_a_guide_keeps_the_brands_and_places_that_it_asks_about():
    question = "Do you follow @acme, or know our shop at 12 High Street?"
    [read] = GuideEntry(file="a.txt").load(typed("a.txt", question))
    assert read["ask"] == question


def test_a_flag_on_a_twin_does_not_export_the_real_persons_words(run, model):
    clash = {"tone": "genuine", "contradiction": {"sentence": 1, "known": 2}}
    model.rule("Reading", lambda _: clash)
    model.rule("Relation", lambda _: {"relation": "conflict"})
    study = run(transcripts=[REAL | {"findings": False}])
    assert "ferret" in study.turns.get().flags.get().earlier.text
    assert not any(b"ferret" in export(study, suffix) for suffix in ("html", "md", "json"))
