import pytest
from django.db import connection

from findings import edits
from findings.gathering import document
from findings.models import Finding, Quote
from greenroom import tasks
from inference import ledger
from intake.errors import BadInput
from interviews.models import Flag
from tests.clinic import DEAR, SCARCE, names
from tests.standin import Fault


def finding(theme):
    return Finding.objects.filter(theme=theme).last()


def quote(text):
    return [quote for quote in Quote.objects.all() if str(quote) == text][-1]


def counts(study):
    doc = document(study)
    return {finding.claim: names(doc, finding.people) for finding in doc.findings}


def shown(study):
    return [[quote.text for quote in finding.quotes] for finding in document(study).findings]


def test_a_new_wording_replaces_the_summary_and_is_owned_up_to(me, clinic, ask_again):
    me.do("finding", clinic, finding(SCARCE), claim=" No <late>\n slots ")
    page = me.see("findings", clinic)
    assert (
        "Summary People are divided on this: No <late> slots (finding 1: 2 of 4, 1 against)" in page
    )
    assert f"The analyst had: “{SCARCE}”" in page
    assert list(counts(ask_again(clinic))) == ["No <late> slots", DEAR]
    assert "over the limit" in me.do("finding", clinic, finding(SCARCE), claim="x" * 301)
    me.do("finding", clinic, finding(SCARCE), claim="")
    assert list(counts(clinic)) == [SCARCE, DEAR]


def test_merged_findings_count_a_person_once_and_take_in_later_waves(me, clinic, ask_again):
    assert "2 of 4" in me.do("merge_finding", clinic, finding(SCARCE), into=finding(DEAR).pk)
    assert "Nothing was" in me.do("merge_finding", clinic, finding(DEAR), into=finding(SCARCE).pk)
    with pytest.raises(BadInput, match="meantime"):
        edits.merge(finding(DEAR), finding(SCARCE))
    assert counts(clinic) == {DEAR: ["Maria", "Bo"]}
    assert counts(ask_again(clinic, Tom="Hopeless now.")) == {DEAR: ["Maria", "Tom", "Bo"]}
    me.do("merge_finding", clinic, finding(SCARCE), split="")
    assert counts(clinic) == {SCARCE: ["Maria", "Tom", "Bo"], DEAR: ["Maria"]}


def test_a_removed_finding_stays_out_until_it_is_put_back(me, clinic, ask_again, model):
    assert f"{DEAR} Removed" in me.do("remove_finding", clinic, finding(DEAR))
    assert list(counts(ask_again(clinic, Bo="It is dear."))) == [SCARCE]
    assert f"- {DEAR}" in model.asked("Themes")[-1].text
    assert "removed: 1" in me.see("findings", clinic)
    me.do("remove_finding", clinic, finding(DEAR), restore="")
    assert counts(clinic)[DEAR] == ["Maria", "Bo"]


def test_counts_follow_swapped_and_dropped_quotes_through_a_rewrite(me, clinic, ask_again):
    old = quote("Hopeless, yes.")
    assert "Choose one" in me.do("swap_quote", clinic, old, sentence=f"{old.turn_id - 1}-0")
    me.do("swap_quote", clinic, old, sentence=f"{old.turn_id}-15")
    me.do("mark_quote", clinic, quote("It is dear too."), edit="dropped")
    swapped = [["I work late.", "Evenings are hopeless."]]
    assert shown(clinic) == swapped
    assert shown(ask_again(clinic)) == swapped
    for text in ("It is dear too.", "I work late.", "Hopeless, yes."):
        me.do("mark_quote", clinic, quote(text), edit="")
    assert shown(clinic) == [["Evenings are hopeless.", "Hopeless, yes."], ["It is dear too."]]
    assert document(clinic).edits is None
    assert "work late" not in me.see("finding", clinic, finding(SCARCE))


def test_an_edit_made_while_the_report_is_rewritten_is_kept(me, clinic, ask_again, model):
    def rename(_):
        me.do("finding", clinic, finding(DEAR), claim="Pricey.")
        connection.close()

    model.rule("Summary", rename)
    assert list(counts(ask_again(clinic, Tom="Hopeless."))) == [SCARCE, "Pricey."]


def test_an_earlier_report_cannot_be_edited(me, clinic, ask_again):
    earlier = finding(DEAR)
    ask_again(clinic)
    assert "newer report" in me.do("remove_finding", clinic, earlier)
    assert not Finding.objects.filter(removed=True).exists()


def test_a_rewrite_after_a_flag_forms_no_new_themes(me, clinic, finish, model):
    me.do("judge_flag", clinic, Flag.objects.get())
    me.do("rewrite", clinic)
    assert counts(finish(clinic))[SCARCE] == ["Maria", "Ann", "Bo"]
    assert len(model.asked("Themes")) == 1


@pytest.fixture
def ask(me, clinic, queue):
    def ask(question):
        assert "Reading the answers" in me.do("ask", clinic, question=question)
        tasks.sweep()
        tasks.work(queue.popleft())
        return me.see("ask", clinic).split(question)[1]

    return ask


def test_the_study_answers_with_sound_quotes_or_says_that_nobody_spoke(ask, model):
    assert ask("Parking?").startswith(" Nobody spoke of it.")
    assert not model.asked("Reply")
    model.rule("Bearing", lambda r: r.for_each(lambda item: "yes" if "opeless" in item else "no"))
    model.script("Reply", {"answer": "Nine of ten hate them. They are hard to get."})
    answer = ask("How are evenings?").split("Parking?")[0]
    assert answer.startswith(" They are hard to get. “")
    assert ("“Evenings are hopeless.”Maria, wave 1" in answer, "Genius" in answer) == (True, False)


def test_a_failure_is_not_taken_for_silence(ask, clinic, model):
    model.rule("Bearing", lambda _: Fault(400))
    assert ask("Parking?").startswith(" It was not answered.")
    ledger.hold(clinic.account_id, "Paused.")
    assert "paused or cancelled" in ask("Prices?")
