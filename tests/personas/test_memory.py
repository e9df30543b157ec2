from datetime import UTC, datetime, timedelta

import pytest

from inference.text import count_tokens
from personas.answering import Exchange, Scene, ago, answer, window
from personas.memory import remember, remember_stories, set_excluded
from personas.models import Memory
from personas.recall import EQUAL_WEIGHTS, recall, recallable
from personas.reflection import reflect, remember_insights

NOW = datetime(2030, 1, 1, tzinfo=UTC)
SMALL_TALK = ["The bus was late.", "I planted tomatoes.", "My son plays chess.", "It rained a lot."]


@pytest.fixture
def say(persona):
    def say(text, days_ago=0, importance=5):
        return remember(persona, "statement", text, importance, NOW - timedelta(days_ago))

    return say


def best(persona, cue, **options):
    return recall(recallable(persona), cue, NOW, 1, **options)[0]


def test_old_evidence_beats_fresh_small_talk_unless_weights_are_equal(persona, say):
    old = say("The filling in my molar fell out.", days_ago=60, importance=2)
    for text in SMALL_TALK:
        say(text, importance=9)
    found = best(persona, "Any trouble with your teeth?")
    assert found.memory == old
    assert found.scores == pytest.approx((1, 0.995 ** (60 * 24), 0.2), abs=0.001)
    assert best(persona, "Any trouble with your teeth?", weights=EQUAL_WEIGHTS).memory != old


@pytest.mark.parametrize("worse", [{"days_ago": 30}, {"importance": 1}])
def test_recency_and_importance_break_ties(persona, say, worse):
    say("I book by phone.", **worse)
    better = say("I book by phone.")
    say("I book by phone.", **worse)
    say("It rained a lot.")
    assert best(persona, "How do you book?").memory == better


@pytest.mark.parametrize(
    ("cue", "days_ago"),
    [("What did you plant in November?", 40), ("And on 2 December?", 30), ("May I ask what?", 0)],
)
def test_a_cue_that_names_a_date_finds_that_day(persona, say, cue, days_ago):
    said = {days: say("I planted tomatoes.", days) for days in (230, 40, 30, 20, 0)}
    assert best(persona, cue).memory == said[days_ago]


def test_a_reply_is_found_by_the_question_before_it(persona, say):
    say("About six.")
    for text in SMALL_TALK:
        say(text)
    say("How many hens do you keep?")
    reply = say("About six.")
    say("About six.")
    assert recall(recallable(persona), "How many hens?", NOW, 2)[1].memory == reply


def test_nothing_is_embedded_when_there_is_nothing_to_choose(persona, say):
    say("I book by phone.")
    assert best(persona, "Anything?").scores.relevance is None
    assert Memory.objects.get().embedding is None


def test_vectors_of_another_model_are_replaced_and_never_compared(persona, say):
    wanted = say("My molar hurts.")
    say("The bus was late.")
    Memory.objects.update(embedding=[1, 0], embedding_model="another")
    assert best(persona, "toothache").memory == wanted


def test_changing_the_embedder_embeds_again(persona, say, monkeypatch):
    wanted = say("My molar hurts.")
    say("The bus was late.")
    best(persona, "toothache")
    before = Memory.objects.first().embedding
    monkeypatch.setenv("GREENROOM_EMBEDDER", other := "sentence-transformers/all-MiniLM-L6-v2")
    assert best(persona, "toothache").memory == wanted
    assert set(Memory.objects.values_list("embedding_model", flat=True)) == {other}
    assert Memory.objects.first().embedding != before


def test_an_insight_cites_its_evidence_and_shares_its_fate(llm, model, persona, say):
    first, second = say("I hate phoning."), say("I work days.")
    for text in SMALL_TALK:
        say(text)
    thoughts = [
        {"insight": "I avoid calls.", "memories": [2, 1]},
        {"insight": "No.", "memories": [9]},
    ]
    model.script("Reflection", {"insights": thoughts})
    remember_insights(persona, reflect(llm, persona, list(recallable(persona))), NOW)
    insight = Memory.objects.get(kind="reflection")
    assert set(insight.evidence.all()) == {first, second}

    set_excluded(first, True)
    set_excluded(second, True)
    set_excluded(first, False)
    assert insight not in recallable(persona)
    set_excluded(second, False)
    assert insight in recallable(persona)


def test_old_turns_leave_in_blocks():
    history = [Exchange("Why?", Memory(text="word " * 20)) for _ in range(60)]
    size = count_tokens("Why?" + "word " * 20)
    kept = [len(window(history[:turns], 20 * size)) for turns in range(61)]
    assert max(kept) == 20
    assert {turns - count for turns, count in enumerate(kept)} == {0, 8, 16, 24, 32, 40}


def test_a_story_too_long_for_the_prompt_comes_back_through_recall(llm, model, persona):
    persona.story = "She likes long walks by the river. " * 180 + "She is allergic to penicillin."
    remember_stories([persona], NOW)
    answer(llm, persona, Scene(NOW, "Do you have any allergies?"), "step")
    system, question = model.requests[0].messages
    assert "penicillin" not in system
    assert "penicillin" in question


def test_time_is_told_as_people_tell_it():
    assert ago(NOW - timedelta(weeks=3, seconds=-1), NOW) == "3 weeks ago"
    assert ago(NOW - timedelta(minutes=5), NOW) == "earlier today"
