import json
from html import unescape

import pytest
from markdown_it import MarkdownIt

from findings.document import document
from findings.export import export
from inference.catalog import COMPATIBLE
from inference.text import count_tokens
from intake.errors import BadInput
from tests.conftest import MARIA, TOM
from tests.standin import Fault, sure

ANN = {"name": "Ann Wu", "about": "Ann teaches."}
NASTY = "{{ 7*7 }} {name} <script>alert(1)</script> **b** [x](y) `c` _i_ &amp; $x$ %s"


def position(sentence, stance, prompted=False):
    return {"claim_1": {"sentence": sentence, "stance": stance, "prompted": prompted}}


@pytest.fixture
def three_views(model, run_study):
    """Maria agrees, Tom disagrees, and Ann only flatters."""
    answers = {
        "nurse": "Well 😀. Evenings are hopeless.",
        "bus": "Evenings are easy.",
        "": "Genius!",
    }
    model.rule(
        "Answer",
        lambda r: {"answer": next(v for k, v in answers.items() if k in r.text), "importance": 5},
    )
    model.rule(
        "Reading", lambda r: "Genius" in r.text and {"tone": "sycophantic", "contradiction": None}
    )
    model.script("Themes", {"claims": ["Evening slots are scarce."]})
    model.rule(
        "Positions",
        lambda r: position(
            1 + ("hopeless" in r.text), "opposes" if "easy" in r.text else "supports"
        ),
    )
    return run_study(people=[MARIA, TOM, ANN], questions=["How are evenings?"])


def test_code_cuts_the_quotes_and_counts_with_and_without_flags(three_views):
    maria, tom, ann = three_views.panel.people.values_list("pk", flat=True)
    (finding,) = document(three_views).findings
    assert (finding.people, finding.people_with_flagged) == ([maria], [maria, ann])
    assert (finding.by_stance, finding.volunteered) == ({"skeptic": 1}, [maria])
    assert [quote.text for quote in finding.quotes] == ["Evenings are hopeless."]
    assert [(quote.person, quote.text) for quote in finding.dissent] == [
        (tom, "Evenings are easy.")
    ]


@pytest.mark.parametrize("suffix", ["md", "html"])
def test_the_report_gives_counts_dissent_flags_and_its_notice_once(three_views, suffix):
    report = export(three_views, suffix).decode()
    for text in ("1 of 3.", "2 of 3 with flagged answers", "1 against", "Flagged: sycophantic"):
        assert text in report
    assert report.count("participants are simulated") == 1


@pytest.mark.parametrize("reply", [position(99, "supports"), position(1, "silent")])
def test_a_claim_with_no_quote_is_not_a_finding(run_study, model, reply):
    model.script("Themes", {"claims": ["Invented."]})
    model.rule("Positions", lambda _: reply)
    study = run_study()
    assert document(study).findings == []
    assert "Nothing that people said supports a finding." in export(study, "md").decode()


@pytest.mark.parametrize(
    ("probability", "quotes"), [(0.95, ["No evening slot is free."]), (0.6, [])]
)
def test_a_small_model_judges_the_nearest_sentence_and_must_be_sure(
    run_study, model, monkeypatch, probability, quotes
):
    monkeypatch.setenv("GREENROOM_LOCAL_URL", f"{model.url}/v1")
    monkeypatch.setenv("GREENROOM_MODEL_ANALYST", "local")
    said = "I like cake. My dog is old. No evening slot is free. It rained."
    model.script("Answer", {"answer": said, "importance": 5})
    model.script("Themes", {"claims": ["Evening appointments are scarce."]})
    model.script("Subject", {"bearing": "related"})
    model.script("Side", sure(probability, stance="agrees"))
    findings = document(run_study(people=[MARIA], questions=["Well?"])).findings
    assert [quote.text for finding in findings for quote in finding.quotes] == quotes


def test_text_reaches_the_person_and_every_format_as_typed(run_study, model):
    model.rule("Answer", lambda _: {"answer": f"# {NASTY}", "importance": 5})
    model.script("Themes", {"claims": [NASTY]})
    study = run_study(title=NASTY, questions=[NASTY], people=[MARIA | {"name": NASTY}])
    assert model.asked("Answer")[0].messages[-1].startswith(NASTY)
    assert json.loads(export(study, "json"))["turns"][0]["question"] == NASTY
    for page in export(study, "html").decode(), MarkdownIt().render(export(study, "md").decode()):
        assert "<script" not in page
        assert page.count("<h1>") == 1
        assert unescape(page).count(NASTY) == unescape(page).count("7*7") >= 6


def test_every_interview_reaches_the_themes_within_the_budget(run_study, model, monkeypatch):
    monkeypatch.setenv("GREENROOM_MODEL_ANALYST", "compatible:small")
    rare = "Parking is free."
    model.rule("Answer", lambda r: "Person 29" in r.text and {"answer": rare, "importance": 5})
    model.rule("Notes", lambda r: {"notes": [rare if rare in r.text else "Long note. " * 40]})
    model.rule("Themes", lambda r: {"claims": [rare] if rare in r.text else ["Common."]})
    people = [{"name": f"Person {number}", "about": "A patient."} for number in range(30)]
    study = run_study(people=people, questions=["Why?"])
    assert [finding.claim for finding in document(study).findings] == [rare]
    assert len(model.asked("Themes")) > 2
    assert max(count_tokens(request.text) for request in model.asked("Themes")) < COMPATIBLE.budget


def test_an_interview_that_cannot_be_analysed_is_named_and_not_counted(run_study, model):
    model.rule("Answer", lambda r: "Tom" in r.text and {"answer": "Taboo.", "importance": 5})
    model.rule("Positions", lambda r: "Taboo" in r.text and Fault(ending="refused"))
    report = export(run_study(), "md").decode()
    assert "1 of 2 people were heard" in report
    assert "Tom Reyes, wave 1. It could not be analysed." in report


def test_a_study_with_no_report_still_exports(new_study):
    study = new_study()
    assert all(b"no report yet" in export(study, suffix) for suffix in ("md", ".HTML"))
    with pytest.raises(BadInput, match=r"\.html, \.md, \.json"):
        export(study, ".txt")


def test_the_report_is_in_the_language_of_the_study_and_its_numbers_stay_ours(run_study, model):
    def french(request):
        phrases = json.loads(request.messages[-1])
        phrases |= {"count": "{some} sur 99", "heard": "{0.__class__} {some}", "trust": ""}
        return phrases | {"language_tag": "fr", "findings": "<Résultats>", "notice": "Simulé."}

    model.rule("Translation", french)
    page = export(run_study(language="French"), "html").decode()
    for text in ('lang="fr"', "&lt;Résultats&gt;", "Simulé. (The participants are simulated"):
        assert text in page
    for text in ("2 of 2.", "2 of 2 people were heard", "How far to trust it"):
        assert text in page


def test_the_report_says_what_its_critic_is_known_to_miss(run_study, model, monkeypatch):
    assert b"has not been measured" in export(run_study(), "md")
    monkeypatch.setenv("GREENROOM_LOCAL_URL", f"{model.url}/v1")
    monkeypatch.setenv("GREENROOM_MODEL_CRITIC", "local")
    model.rule("Answer", lambda _: {"answer": "By phone.", "importance": 3})
    assert b"this Critic missed about" in export(run_study(), "md")
