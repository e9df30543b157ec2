import pytest

from director.guide import Question
from director.moves import Answered, Doubt, View, next_move

GUIDE = [Question(ask="How do you book?", probes=1), Question(ask="And reminders?", probes=1)]
VAGUE = Answered("How do you book?", "It depends.")


def view(**changes):
    fields = {"guide": GUIDE, "item": 0, "thread": [VAGUE], "goal": "Sell apps."}
    fields |= {"asked": ["Who cleans your teeth these days?", VAGUE.question]}
    fields |= {"concept_to_come": False, "doubt": lambda: None, "recall": lambda _: ["I forget."]}
    return View(**fields | changes)


def test_it_probes_a_vague_answer(llm, model):
    model.script("Probe", {"reason": "Vague.", "question": "When was the last time?"})
    move = next_move(llm, view(), "step")
    assert (move.kind, move.item, move.question) == ("probe", 0, "When was the last time?")
    assert all(
        text in model.requests[0].text for text in ("It depends.", "Sell apps.", "I forget.")
    )


def test_code_moves_on_and_ends_however_keen_the_model_is(llm, model):
    assert next_move(llm, view(thread=[VAGUE, VAGUE]), "a").question == "And reminders?"
    assert next_move(llm, view(item=1, thread=[VAGUE, VAGUE]), "b") is None
    assert not model.asked("Probe")


@pytest.mark.parametrize(
    "question",
    [None, "", "how do you book?", "And reminders?", "So who cleans your teeth these days?"],
)
def test_no_probe_or_a_repeated_one_moves_on(llm, model, question):
    model.script("Probe", {"reason": "Fine.", "question": question})
    assert next_move(llm, view(), "step").kind == "guide"


@pytest.mark.parametrize(
    ("statement", "lead_in", "kept"),
    [
        (1, "You said you forget.", True),
        (7, "You love apps.", False),
        (1, "Forget much?", False),
        (1, "You forget, right.", False),
    ],
)
def test_a_lead_in_must_rest_on_a_statement_and_ask_nothing(llm, model, statement, lead_in, kept):
    model.script("LeadIn", {"statement": statement, "lead_in": lead_in})
    move = next_move(llm, view(thread=[VAGUE, VAGUE]), "step")
    assert (move.lead_in, move.question) == (lead_in if kept else "", "And reminders?")


def test_it_challenges_a_doubt(llm, model):
    doubt = Doubt(7, "contradiction", "I drove there.", "I have no car.")
    model.script("Probe", {"reason": "It does not fit.", "question": "How do those fit?"})
    move = next_move(llm, view(doubt=lambda: doubt, asked=["How do those fit?"]), "step")
    assert (move.kind, move.challenges) == ("challenge", 7)
    assert "I have no car." in model.requests[0].text


def test_a_researchers_flag_has_no_earlier_statement_to_quote(llm, model):
    next_move(llm, view(doubt=lambda: Doubt(7, "contradiction", "I drove there.", "")), "step")
    assert "quoting nothing else" in model.requests[0].text
    assert "Mention both" not in model.requests[0].text


def test_it_is_blind_while_a_concept_is_to_come(llm, model):
    next_move(llm, view(concept_to_come=True), "step")
    assert "Sell apps." not in model.requests[0].text
    assert "And reminders?" not in model.requests[0].text


@pytest.mark.parametrize(
    ("proposed", "asked"),
    [
        ("Don't you hate waiting?", "And reminders?"),
        ("You never drive, right? Tell me more.", "And reminders?"),
        ("What would make you switch?", "And reminders?"),
        ("Could you tell me about that day?", "Could you tell me about that day?"),
        ("How do you cancel?", "How do you cancel?"),
        ("Who did you ring, and what did they tell you?", "Who did you ring?"),
    ],
)
def test_a_probe_gets_the_same_wording_check_as_a_guide(llm, model, proposed, asked):
    model.script("Probe", {"reason": "Vague.", "question": proposed})
    assert next_move(llm, view(), "step").question == asked


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ("I don't know, I really can't remember anything more.", "guide"),
        ("I got fired.", "probe"),
        ("Like I said, it depends.", "guide"),
        ("My sister rang them in March, from the hospital car park.", "probe"),
        ("三月に姉が病院の駐車場から電話をかけてくれました。", "probe"),
    ],
)
def test_it_stops_probing_when_it_learns_nothing_new(llm, model, answer, kind):
    guide = [Question(ask=VAGUE.question, probes=5), Question(ask="And reminders?")]
    move = next_move(llm, view(guide=guide, thread=[VAGUE, Answered("On what?", answer)]), "step")
    assert (move.kind, len(model.requests)) == (kind, kind == "probe")
