import json
import random
from dataclasses import replace

import pytest

from findings.analysis import write_report
from findings.asking import ask_study
from findings.export import export
from findings.gathering import document
from findings.phrases import phrases_for
from findings.saturation import saturation
from findings.themes import form_themes
from findings.uncounting import countable, uncounted
from greenroom.accounts import owner
from inference.catalog import COMPATIBLE
from inference.text import count_tokens
from tests.clinic import DEAR, SCARCE, names, position
from tests.conftest import MARIA
from tests.crowd import crowd
from tests.standin import Fault, prose, sure

NO_COUNTS = [
    "Half an hour of waiting drives patients away.",
    "Most important is the price.",
    "Canteen users want hot food.",
    "Several visits are needed for one filling.",
    "Many steps make checkout slow.",
]


def report(study):
    return export(study, "md").decode().split("## Transcripts")[0]


@pytest.fixture
def small_analyst(model, monkeypatch):
    monkeypatch.setenv("GREENROOM_LOCAL_URL", f"{model.url}/v1")
    monkeypatch.setenv("GREENROOM_MODEL_ANALYST", "local")


def test_code_cuts_the_quotes_and_counts_with_and_without_flags(clinic):
    doc = document(clinic)
    scarce, dear = doc.findings
    assert (scarce.claim, dear.claim) == (SCARCE, DEAR)
    assert names(doc, scarce.people) == ["Maria", "Bo"]
    assert names(doc, scarce.people_with_flagged) == ["Maria", "Ann", "Bo"]
    assert names(doc, scarce.volunteered) == ["Maria"]
    assert [quote.text for quote in scarce.quotes] == ["Evenings are hopeless.", "Hopeless, yes."]
    assert [quote.text for quote in scarce.dissent] == ["Evenings are easy."]
    assert (scarce.lone_voice, dear.lone_voice) == (False, True)


def test_the_report_says_it_all_and_gives_its_notice_once(clinic):
    for text in (
        "They leave when it is hard. (finding 1: 2 of 4, 1 against)",
        "**2 of 4** People are divided on this",
        "1 volunteered it, 1 prompted. 3 of 4 with flagged answers included.",
        "**Stance.** Skeptic: 1 of 1; Neutral: 1 of 3",
        "**Plan.** Free: 2 of 2; Paid: 0 of 2",
        "**1 against:** Tom",
        "**1 of 4** A lone voice",
        "| Maria, skeptic | ● | ● |\n| Tom, neutral | × |  |\n| Ann, neutral | ○ |  |",
        "How did you book last time? | Plan: both free (2 of 2) and paid (0 of 2), who",
        "Flagged: 1 (sycophantic 1). Unchecked: 0.",
    ):
        assert text in report(clinic)
    assert export(clinic, "md").decode().count("participants are simulated") == 1
    assert "between waves" not in report(clinic)


def test_a_later_wave_shows_who_changed_and_silence_is_no_change(clinic, ask_again):
    study = ask_again(clinic, Tom="Now evenings are hopeless.", Bo="It is dear.")
    for text in (
        "Wave 2. Now agree, having disagreed: Tom.\n\n> “Evenings are easy.”",
        "Wave 2. First quoted in favour: Bo.",
    ):
        assert text in report(study)
    doc = document(study)
    assert [names(doc, [c.person for c in f.changes]) for f in doc.findings] == [["Tom"], ["Bo"]]
    assert names(doc, doc.findings[0].people) == ["Maria", "Tom", "Bo"]


def test_a_claim_that_everybody_turns_against_is_still_reported(clinic, ask_again, model):
    model.rule("Summary", lambda _: {"points": []})
    text = report(ask_again(clinic, Maria="It is easy now.", Bo="So easy."))
    assert f"**More are against this than for it:** {SCARCE} (finding 2: 0 of 4, 3 against)" in text
    assert "Now disagree, having agreed: Maria, Bo." in text


def test_a_report_that_is_written_twice_is_stored_once(clinic):
    write_report(clinic.llm, clinic)
    assert clinic.reports.count() == 1


def test_a_second_reading_drops_a_quote_without_hearing_the_first(run_study, model):
    model.script("Check", *({"item_1": "agrees", "item_2": v} for v in ("unclear", "disagrees")))
    study = run_study()
    assert [(f.claim, f.dissent) for f in document(study).findings] == [("Booking is hard.", [])]
    assert "A second reading dropped 2 of 4" in report(study)
    assert "supports" not in model.asked("Check")[0].text


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Most patients wait.", "Patients wait."),
        ("Many parents forget.", "Parents forget."),
        ("7 of 12 patients wait.", "Patients wait."),
        ("80% of the older users wait.", "Older users wait."),
        ("$28 is too much.", "$28 is too much."),
        ("Few patients wait.", "Few patients wait."),
        ("Some would buy two dinners.", "Some would buy two dinners."),
        ("Cost matters most.", "Cost matters most."),
        ("Some users liked it, and others not.", "Some users liked it, and others not."),
        ("A box for two people is dear.", "A box for two people is dear."),
        ("All-day parking is dear.", "All-day parking is dear."),
        ("Minority patients feel ignored.", "Minority patients feel ignored."),
        *((claim, claim) for claim in NO_COUNTS),
        ("Three of them left.", ""),
        ("It put off twenty skeptics.", ""),
        ("Patients wait 3 weeks.", ""),
        ("Waiting put off seven of twelve.", ""),
        ("Waiting put off 28 people.", ""),
        ("It annoys the majority.", ""),
        ("Most would buy it.", ""),
    ],
)
def test_a_model_may_not_count(written, kept):
    assert countable(written, given={"28"}) == kept
    assert uncounted(written, given={"28"}) in (written, "")


def test_no_number_of_a_models_reaches_the_report(run_study, model):
    model.script("Themes", {"claims": ["9 in 10 patients ring.", "It takes 45 days."]})
    model.script("Summary", {"points": [{"findings": [1], "sentence": "Nine of ten ring."}]})
    model.script("Questions", {"item_1": "Don't you hate ringing?"})
    text = report(run_study())
    assert "## Summary\n\nPatients ring. (finding 1: 2 of 2)" in text
    assert "How do you feel about ringing?" in text
    assert "45" not in text


def test_a_report_needs_neither_its_summary_nor_its_questions(run_study, model):
    model.rule("Summary", lambda _: Fault(400))
    model.rule("Questions", lambda _: Fault(400))
    text = report(run_study())
    assert "Booking is hard. (finding 1: 2 of 2)" in text
    assert "How true is this for you, if at all: Booking is hard." in text


def test_saturation_is_the_mean_over_every_order():
    assert saturation([3, 1, 0], heard=3).curve == [(0, 0), (1, 1.33), (2, 1.67), (3, 2)]
    verdicts = [saturation([4, 2, 1], heard).verdict for heard in (4, 12, 200)]
    assert verdicts == ["too_few", "rising", "level"]


@pytest.mark.parametrize("reply", [position(99, "supports"), position(1, "silent")])
def test_a_claim_with_no_quote_is_not_a_finding(run_study, model, reply):
    model.script("Themes", {"claims": ["Invented."]})
    model.rule("Evidence", lambda _: {"item_1": reply})
    study = run_study()
    assert document(study).findings == []
    assert "Nothing that people said supports a finding." in export(study, "md").decode()


@pytest.mark.parametrize(
    ("probability", "quotes"), [(0.95, ["No evening slot is free."]), (0.4, [])]
)
def test_a_small_model_files_the_nearest_sentences_and_must_be_sure(
    run_study, model, small_analyst, probability, quotes
):
    said = "I like cake. My dog is old. No evening slot is free. It rained. Cats purr."
    model.script("Answer", {"answer": said, "importance": 5})
    model.script("Claim", {"claim": "Evening appointments are scarce."})
    model.rule("Filing", lambda r: "slot" not in r.text and {"point": "none"})
    model.script("Check", sure(probability, item_1="agrees"))
    findings = document(run_study(people=[MARIA], questions=["Well?"])).findings
    assert [quote.text for finding in findings for quote in finding.quotes] == quotes
    assert len(model.asked("Filing")) == 3


def test_a_small_models_narrower_claim_gives_way(run_study, model, small_analyst):
    claims = [
        "Parking downtown costs too much on weekdays.",
        "Parking can cost too much.",
        "Staff are rude.",
    ]
    model.script("Claim", *({"claim": claim} for claim in claims))
    study = run_study(people=[MARIA | {"name": name} for name in "ABCD"])
    assert [finding.theme for finding in study.reports.get().findings.all()] == claims[1:]


def test_a_small_model_finds_dissent_where_a_question_raised_the_point(
    clinic_of, model, small_analyst
):
    model.rule("Claim", lambda _: {"claim": "The price is fair."})
    model.rule("Filing", lambda r: "Said: Fair" not in r.text and {"point": "none"})
    answers = {"Maria": "Fair enough.", "Tom": "I see. The price is outrageous, easy to say."}
    study = clinic_of(answers, concept="A plan.", questions=[{"ask": "So?", "show": "concept"}])
    (finding,) = document(study).findings
    assert [quote.text[:23] for quote in finding.dissent] == ["The price is outrageous"]
    assert "lower bound" in report(study)


def test_to_a_small_model_another_reason_is_no_denial_of_this_one(clinic_of, model, small_analyst):
    model.rule("Claim", lambda _: {"claim": "People left over evening slots."})
    model.rule("Filing", lambda r: "Said: Slots" not in r.text and {"point": "none"})
    model.rule("Raises", lambda _: {"item_1": "related"})
    answers = {"Maria": "Slots were scarce.", "Tom": "I never left over slots, easy to say."}
    (finding,) = document(clinic_of(answers, questions=["What made you leave?"])).findings
    assert (len(finding.volunteered), finding.dissent) == (1, [])


def test_a_small_model_is_shown_what_only_the_last_3_in_200_said(new_study, model, small_analyst):
    study, rng = new_study(), random.Random(0)
    rare = [f"Cannot get a wheelchair {where}." for where in ("in", "up the steps", "inside")]
    form_themes(study.llm, study, [prose(rng, 1) for _ in range(197)] + rare, [], set())
    assert any("wheelchair" in request.text for request in model.asked("Claim"))


def test_a_long_goal_and_concept_push_no_prompt_past_its_budget(run_study, model, monkeypatch):
    monkeypatch.setenv("GREENROOM_MODEL_ANALYST", "compatible:small")
    long, asked = "Some words here. " * 80, [{"ask": f"{n}?", "show": "concept"} for n in range(8)]
    model.rule("Bearing", lambda request: request.for_each(lambda _: "yes"))
    study = run_study(goal=long, concept=long, questions=asked)
    assert ask_study(study, "Why?", "asked").quotes
    read = [request for request in model.requests if request.api == "completions"]
    assert max(count_tokens(request.text) for request in read) < COMPATIBLE.budget


def test_a_theme_of_the_last_3_in_200_is_found_within_the_budget(
    transactional_db, model, monkeypatch
):
    monkeypatch.setenv("GREENROOM_MODEL_ANALYST", "compatible:small")
    study, rare = crowd(owner(), people=200, questions=1), "Parking is free."
    study.reports.all().delete()
    study.turns.filter(pk__in=list(study.turns.values_list("pk", flat=True))[-3:]).update(
        answer=rare
    )
    model.rule("Notes", lambda r: {"notes": [rare if rare in r.text else "Long note. " * 9]})
    model.rule("Themes", lambda r: {"claims": [rare] if rare in r.text else ["Common."]})
    model.rule(
        "Evidence",
        lambda r: {"item_1": position(1, "supports" if r.text.count(rare) > 1 else "silent")},
    )
    write_report(study.llm, study)
    assert [(f.claim, len(f.people)) for f in document(study).findings] == [(rare, 3)]
    assert 2 < len(model.asked("Themes")) < 10
    assert len(model.requests) < 2 * 200 + 20
    assert max(count_tokens(request.text) for request in model.requests) < COMPATIBLE.budget


def test_an_interview_that_cannot_be_analysed_is_named_and_not_counted(run_study, model):
    model.rule("Answer", lambda r: "Tom" in r.text and {"answer": "Taboo.", "importance": 5})
    model.rule("Evidence", lambda r: "Taboo" in r.text and Fault(ending="refused"))
    text = report(run_study())
    assert "1 of 2 people were heard" in text
    assert "Tom Reyes, wave 1. It could not be analysed." in text


def test_the_report_is_in_the_language_of_the_study_and_its_numbers_stay_ours(run_study, model):
    def french(request):
        phrases = json.loads(request.messages[-1])
        phrases |= {"count": "{some} sur 99", "heard": "{0.__class__} {some}", "trust": ""}
        return phrases | {"findings": "<Résultats>", "notice": "Simulé."}

    model.rule("Translation", french)
    page = export(run_study(language="French"), "html").decode()
    for text in ('lang="fr"', "&lt;Résultats&gt;", "Simulé. (The participants are simulated"):
        assert text in page
    for text in ("1: 2 of 2)", "2 of 2 people were heard", "How far to trust it"):
        assert text in page


@pytest.mark.parametrize(
    ("language", "tag"), [("deutsch", "de"), ("Chinese", "zh-hans"), ("Klingon", "und")]
)
def test_only_the_parts_that_a_report_has_are_translated(llm, model, language, tag):
    phrases = phrases_for(replace(llm, language=language), ["rounds"])
    assert (phrases["language_tag"], "rulings" in phrases, "decoy" in phrases) == (tag, True, False)


def test_a_small_model_translates_labels_and_no_sentence(llm, model, monkeypatch):
    monkeypatch.setenv("GREENROOM_LOCAL_URL", f"{model.url}/v1")
    small = replace(llm, language="German", models=dict.fromkeys(llm.models, "local:small"))
    phrases = phrases_for(small, [])
    assert ("summary" in phrases, "critic" in phrases) == (True, False)


def test_the_report_says_what_its_critic_is_known_to_miss(run_study, model, monkeypatch):
    assert b"has not been measured" in export(run_study(), "md")
    monkeypatch.setenv("GREENROOM_LOCAL_URL", f"{model.url}/v1")
    monkeypatch.setenv("GREENROOM_MODEL_CRITIC", "local")
    model.rule("Answer", lambda _: {"answer": "By phone.", "importance": 3})
    assert b"this Critic missed about" in export(run_study(), "md")


def test_a_large_study_has_room_for_as_many_themes_as_a_small_one(run_study, model):
    study = run_study()
    model.rule("Themes", lambda r: {"claims": [f"Claim {c}." for c in "abcdefghijkl"]})
    notes = [f"Note {n}. " + "Long. " * 10 for n in range(600)]
    assert len(form_themes(study.llm, study, notes, [], set())) == 12


@pytest.mark.parametrize(("themes", "verdict"), [(1, "level"), (3, "full")])
def test_a_level_curve_says_nothing_if_the_themes_had_no_more_room(
    run_study, model, themes, verdict
):
    model.rule("Notes", lambda _: {"notes": ["They ring."]})
    model.rule("Themes", lambda _: {"claims": ["They ring.", "They wait.", "They go."][:themes]})
    study = run_study(people=[{"name": f"P{n}", "about": "A patient."} for n in range(5)])
    assert document(study).saturation.verdict == verdict


def test_a_first_flag_after_the_report_shows_both_counts(run_study):
    study = run_study()
    for turn in study.turns.filter(interview__persona__name=MARIA["name"]):
        turn.flags.create(kind="sycophantic", reason="Too kind.", raised_by=owner())
    assert "2 of 2 with flagged answers included" in report(study)
