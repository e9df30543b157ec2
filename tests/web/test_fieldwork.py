"""Running a study, reading it, and asking more."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import psycopg
import pytest
from django.db import connection

from director.moves import next_move
from findings.gathering import document
from findings.models import Quote
from greenroom import tasks
from greenroom.models import Errand
from interviews.models import Flag, Study, Turn
from interviews.scoring import score_recalls
from interviews.spec import QuestionSpec
from interviews.waves import chat
from personas.models import Memory
from tests.conftest import MARIA, TOM
from tests.crowd import addresses
from tests.standin import Fault
from tests.web.conftest import Member

MARKUP = '<img src=x onerror="alert(1)">{{ 7*7 }}'


def work(queue, steps):
    tasks.sweep()
    for _ in range(steps):
        tasks.work(queue.popleft())


def during_the_next_answer(model, act):
    def once(_):
        del model.rules["Answer"]
        act()
        connection.close()

    model.rule("Answer", once)


def test_pause_and_resume(me, new_study, model, finish):
    study = new_study()
    during_the_next_answer(model, lambda: me.do("pause", study))
    assert (finish(study).status, Turn.objects.count()) == ("paused", 1)
    assert "Paused by owner." in me.see("run", study)
    page = me.do("follow_up", study, questions="And now?")
    assert "resume it first" in page
    assert "And now?" in page
    me.do("run", study, budget="10")
    assert (finish(study).status, Turn.objects.count()) == ("done", 4)


def test_a_paused_study_says_why_and_takes_a_new_budget(me, run_study, finish):
    study = run_study(budget="0.008")
    assert "could pass the budget of $0.008" in me.see("run", study)
    assert "must be a number" in me.do("run", study, budget="lots")
    me.do("run", study, budget="$2")
    assert finish(study).status == "done"


def test_cancelling_keeps_what_was_said_and_makes_no_more_calls(
    me, run_study, queue, finish, model
):
    study = run_study()
    me.do("follow_up", study, questions="One?\nTwo?")
    during_the_next_answer(model, lambda: me.do("cancel", study))
    work(queue, 1)
    model.reset()
    assert (finish(study).status, Turn.objects.count(), model.requests) == ("cancelled", 5, [])
    me.do("run", study)
    assert finish(study).status == "cancelled"
    me.do("rewrite", study)
    assert finish(study).status == "done"
    assert "wave 2. It was cancelled." in me.see("findings", study)
    assert not model.asked("Answer")


def test_a_cancelled_interview_does_not_go_on_when_the_study_does(me, new_study, finish, model):
    study = new_study(people=[MARIA], questions=["One?", "Two?"])
    during_the_next_answer(
        model, lambda: (me.do("cancel", study), me.do("follow_up", study, questions="Three?"))
    )
    assert [turn.question for turn in finish(study).turns] == ["One?", "Three?"]


def test_a_chat_goes_on_after_it_was_cancelled_in_mid_answer(me, run_study, finish, model):
    study = run_study(people=[MARIA], questions=["One?"])
    maria = study.panel.people.get()
    for message in ("Two?", "Three?"):
        chat(study, maria, QuestionSpec(ask=message))
    during_the_next_answer(
        model, lambda: (me.do("cancel", study), chat(study, maria, QuestionSpec(ask="Four?")))
    )
    assert [turn.question for turn in finish(study).turns] == ["One?", "Two?", "Four?"]


def test_cancelling_before_anybody_finishes_leaves_nothing_to_report(me, new_study, finish):
    me.do("cancel", study := new_study())
    assert "nothing to report" in me.do("rewrite", study)
    assert finish(study).status == "cancelled"


def test_cancelling_a_retry_loses_no_evidence_and_breaks_no_export(me, run_study, finish, model):
    model.rule("Life", lambda _: Fault(400))
    model.script("Reading", *[Fault(400)] * 5)
    study = run_study(audience="Patients", panel={"size": 3})
    me.do("run", study)
    me.do("cancel", study)
    assert "2 of 3 people were heard" in me.see("export", study, "html")
    me.do("rewrite", study)
    assert len(finish(study).reports.last().fieldwork["heard"]) == 2


def test_an_interview_that_was_not_analysed_can_be_tried_again(me, run_study, finish, model):
    model.rule("Answer", lambda r: "Tom" in r.text and {"answer": "Taboo.", "importance": 5})
    model.rule("Notes", lambda request: "Taboo" in request.text and Fault(400))
    study = run_study()
    assert "1 interview could not be analysed" in me.see("run", study)
    model.reset()
    me.do("run", study)
    assert finish(study).reports.last().fieldwork["gaps"] == []


def test_a_refused_chat_message_holds_up_neither_the_report_nor_the_next(
    me, new_study, finish, model
):
    model.rule("Answer", lambda request: "Taboo" in request.messages[-1] and Fault(400))
    study = new_study()
    maria = study.panel.people.first()
    me.do("transcript", study, maria, ask="Taboo?")
    assert (finish(study).status, study.reports.count()) == ("done", 1)
    me.do("transcript", study, maria, ask="Hello?")
    assert finish(study).waves.last().interviews.get().turns.get().question == "Hello?"


def test_a_cancelled_chat_keeps_its_answers_and_an_old_one_is_not_rejoined(me, run_study, finish):
    study = run_study()
    maria = study.panel.people.first()
    me.do("transcript", study, maria, ask="One?")
    finish(study)
    me.do("transcript", study, maria, ask="Two?")
    me.do("cancel", study)
    chat = finish(study).waves.last()
    assert (len(chat.guide), chat.interviews.get().state) == (1, "done")
    study.waves.update(date=chat.date - timedelta(weeks=3))
    me.do("transcript", study, maria, ask="Three?")
    assert study.waves.count() == 3


def test_a_follow_up_that_nobody_finishes_fails_and_the_report_says_so(
    me, run_study, finish, model
):
    study = run_study()
    model.rule("Answer", lambda _: Fault(400))
    me.do("follow_up", study, questions="And now?")
    assert finish(study).status == "failed"
    assert "Left out: Tom Reyes, wave 2" in me.see("findings", study)


def test_deleting_in_the_middle_of_a_call_leaves_nothing(me, new_study, queue, model):
    def delete(_):
        me.do("delete", study)
        connection.close()

    study = new_study(people=[MARIA])
    model.rule("Answer", delete)
    work(queue, 1)
    assert (len(queue), Study.objects.count(), Memory.objects.count()) == (0, 0, 0)


def test_a_failed_interview_can_be_tried_again(me, run_study, finish, model):
    model.rule("Answer", lambda request: "Tom" in request.text and Fault(400))
    study = run_study()
    assert "1 interview did not finish" in me.see("run", study)
    model.reset()
    me.do("run", study)
    finish(study)
    assert "2 of 2 people were heard" in me.see("findings", study)


def test_flags_change_recall_and_put_the_report_out_of_date(me, run_study, finish, model):
    model.script("Answer", {"answer": "I drove my car.", "importance": 5})
    model.script("Reading", {"tone": "genuine", "contradiction": {"sentence": 1, "known": 2}})
    model.script("Relation", {"relation": "conflict"})
    study, flag = run_study(people=[MARIA]), Flag.objects.get()
    assert "Earlier, in their story: “She has no car.”" in me.see("turn", study, flag.turn)
    assert "1 flagged answer" in me.see("search", study, flagged="")
    assert "out of date" not in me.see("findings", study)

    assert "Dismissed by owner" in me.do("judge_flag", study, flag)
    assert not Memory.objects.filter(excluded=True).exists()
    assert "out of date" in me.see("findings", study)
    quoted = Turn.objects.last().pk
    assert quoted in [quote.turn for quote in document(study).findings[0].quotes]
    for _ in range(2):
        me.do("add_flag", study, Turn.objects.last(), kind="sycophantic", reason="Too kind.")
    assert Flag.objects.count() == 2
    assert quoted not in [quote.turn for f in document(study).findings for quote in f.quotes]
    assert {m.kind for m in Memory.objects.filter(excluded=True)} == {"statement", "reflection"}

    me.do("rewrite", study)
    me.do("rewrite", study)
    assert finish(study).reports.count() == 2
    page = me.see("findings", study)
    assert "out of date" not in page
    assert "Flagged: 1 (sycophantic 1)" in page
    assert "earlier report" in me.see("report", study, study.reports.first())
    me.do("judge_flag", study, flag, restore="")
    assert Turn.objects.first().memory.excluded


def test_a_quote_links_to_its_turn_on_whatever_page_and_is_highlighted(
    me, run_study, model, monkeypatch
):
    monkeypatch.setattr("greenroom.web.paging.PER_PAGE", 1)
    model.script(
        "Answer", *({"answer": text, "importance": 5} for text in ("One.", "😀 <b>. Two."))
    )
    position = {"sentence": 3, "stance": "supports", "prompted": False}
    model.script("Evidence", {"item_1": position, "item_2": position})
    study, quote = run_study(people=[MARIA]), Quote.objects.first()
    link = f"/studies/{study.pk}/turns/{quote.turn_id}/?quote={quote.pk}"
    assert f'href="{link}">“Two.”' in me.get(f"/studies/{study.pk}/findings/").text
    turn = me.get(link, follow=True)
    assert "😀 &lt;b&gt;. <mark>Two.</mark>" in turn.text
    assert turn.context["page"].number == 2


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("", {"Maria Okafor", "Tom Reyes"}),
        ("skeptic", {"Maria Okafor"}),
        ('["plan", "paid"]', {"Tom Reyes"}),
    ],
)
def test_a_follow_up_goes_to_everyone_or_a_segment_weeks_later(me, run_study, finish, who, names):
    people = [MARIA | {"attributes": {"plan": "free"}}, TOM | {"attributes": {"plan": "paid"}}]
    study = run_study(people=people, panel={"quotas": {"plan": {"free": 50, "paid": 50}}})
    me.do("follow_up", study, questions="And now?", who=who, after=3, no_life=True)
    wave = finish(study).waves.last()
    assert {interview.persona.name for interview in wave.interviews.all()} == names
    assert wave.skipped.days == 21
    score_recalls()
    why = me.see("turn", study, Turn.objects.last())
    assert "Relevance 1.00 · Recency 0.08 · Importance 0.50" in why


def test_two_clicks_on_ask_at_the_same_moment_start_one_wave(me, run_study):
    study = run_study()

    def click(browser):
        browser.do("follow_up", study, questions="And now?", after=3)
        connection.close()

    with ThreadPoolExecutor() as pool:
        list(pool.map(click, [Member(me.user) for _ in range(3)]))
    assert [wave.skipped.days for wave in study.waves.all()] == [0, 21]


def test_a_chat_is_one_wave_that_they_remember(me, run_study, queue, finish, model):
    study = run_study()
    maria = study.panel.people.first()
    model.script("Answer", {"answer": "I keep bees.", "importance": 5})
    assert "Any hobbies? Maria Okafor is thinking" in me.do(
        "transcript", study, maria, ask="Any hobbies?"
    )
    finish(study)
    me.do("transcript", study, maria, ask="Since when?")
    assert (finish(study).status, study.waves.count(), study.reports.count()) == ("done", 2, 1)
    assert "I keep bees." in model.asked("Answer")[-1].text
    assert "out of date" in me.see("findings", study)
    me.do("follow_up", study, questions="Tell me about your bees.", who=f"person {maria.pk}")
    finish(study)
    assert "I keep bees." in model.asked("Answer")[-1].text


def test_a_message_sent_as_the_chat_closes_is_still_answered(me, run_study, finish, monkeypatch):
    study = run_study()
    maria = study.panel.people.first()

    def interrupted(*arguments):
        if (move := next_move(*arguments)) is None:
            me.do("transcript", study, maria, ask="Two?")  # Only the first time counts.
        return move

    monkeypatch.setattr("interviews.talking.next_move", interrupted)
    me.do("transcript", study, maria, ask="One?")
    assert [turn.question for turn in finish(study).waves.last().interviews.get().turns.all()] == [
        "One?",
        "Two?",
    ]


def test_search_by_word_and_by_meaning(me, run_study, queue, model):
    said = ["The bus was 100% late.", "It costs far too much.", "My dog is old.", "It rained."]
    model.script("Answer", *({"answer": text, "importance": 5} for text in said))
    study = run_study()
    assert "1 answer with “LATE %”" in me.see("search", study, q="LATE %")
    assert "1 answer with" in me.see("search", study, q="raining raining")
    assert "2 answers with" in me.see("search", study, q="maria")
    assert "0 answers" in me.see("search", study, q="expensive")
    me.do("search", study, q="expensive")
    assert "Reading the answers" in me.see("search_by_meaning", study, Errand.objects.get())
    tasks.sweep()
    tasks.work(queue.popleft())
    found = me.get(addresses(study)["search_by_meaning"]).context["found"]
    assert found[0].answer == "It costs far too much."


def test_a_reflection_links_to_its_evidence(me, run_study):
    study = run_study(people=[MARIA])
    source = Memory.objects.get(kind="reflection").evidence.get()
    assert f"/memories/{source.pk}/" in me.get(addresses(study)["person"]).text
    assert source.text in me.see("memory", study, source)


def test_markup_from_anybody_is_text_on_every_page(me, run_study, model):
    model.rule("Answer", lambda _: {"answer": MARKUP, "importance": 5})
    model.rule("Reflection", lambda _: {"insights": [{"insight": MARKUP, "memories": [1]}]})
    model.script("Themes", {"claims": [MARKUP]})
    fields = dict.fromkeys(("title", "goal", "concept", "audience"), MARKUP)
    person = {"name": MARKUP, "about": MARKUP, "voice": MARKUP, "attributes": {MARKUP: MARKUP}}
    panel = {"size": 1, "quotas": {MARKUP: {MARKUP: 100}}}
    study = run_study(
        **fields, people=[person], panel=panel, questions=[{"ask": MARKUP, "show": "concept"}]
    )
    me.do("add_flag", study, Turn.objects.get(), kind="sycophantic", reason=MARKUP)
    urls = addresses(study)
    shown = [me.get(url, {"q": "<img"}, follow=True) for url in ["/", *urls.values()]]
    shown.append(me.post("/new/advice/", {"questions": f"Don't you love {MARKUP}?"}))
    pages = [r.text for r in shown if r.status_code == 200 and "html" in r["Content-Type"]]
    assert len(pages) > 20
    for page in pages:
        assert "<img" not in page
        assert "{{ 7*7 }}" in page


def test_an_action_tells_the_workers_to_look(me, new_study):
    study = new_study(started=False)
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as worker:
        worker.execute("LISTEN greenroom")
        me.do("start", study)
        assert list(worker.notifies(timeout=10, stop_after=1))
