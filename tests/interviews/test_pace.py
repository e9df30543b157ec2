"""What an answer may wait for, and how large a prompt may grow."""

import threading

import pytest
from django.db import transaction

from benchmarks.speed.prompts import prompt_figures, tokens
from benchmarks.workloads import Workload
from inference.catalog import HOSTED, Role
from inference.text import count_tokens
from interviews import doorway
from interviews.conducting import conduct
from interviews.due import next_in_line
from interviews.estimate import estimate
from interviews.spec import FollowUpSpec
from interviews.waves import follow_up
from personas.models import Memory
from surveys.polling import poll
from tests.conftest import MARIA


def sized(people, questions):
    workload = Workload(people, questions)
    return {"people": workload.people, "questions": workload.questions}


def ask(study, questions, people=None):
    follow_up(study, FollowUpSpec(questions=questions), people or study.panel.people.all())


def test_no_answer_waits_for_the_critic(new_study, model):
    last_asked = threading.Event()
    model.rule("Answer", lambda r: last_asked.set() if "Three?" in r.text else None)
    model.rule("Reading", lambda _: None if last_asked.wait(60) else pytest.fail("It waited."))
    study = new_study(people=[MARIA], questions=["One?", "Two?", "Three?"])
    conduct(study.panel.people.get().pk, transaction.atomic, lambda *_: None, poll)
    assert [turn.checked for turn in study.turns] == [True] * 3
    assert len(model.asked("Reading")) == 3


def test_a_usual_study_and_its_follow_up_wait_for_no_embedding(run_study, finish, model):
    study = run_study(**sized(1, 5), probes=1)
    ask(study, ["Anything new?"])
    assert finish(study).status == "done"
    assert not Memory.objects.exclude(embedding_model="").exists()
    assert study.turns.first().answer in model.asked("Answer")[-1].text


def test_the_notes_taken_as_an_interview_ends_are_the_reports(run_study, model):
    run_study()
    kinds = [r.kind for r in model.requests if r.kind in ("Notes", "Reflection")]
    assert kinds == ["Reflection", "Notes"] * 2


def test_listed_people_talk_while_others_are_cast_and_a_follow_up_goes_first(new_study):
    study = new_study(**sized(3, 1), audience="Patients", panel={"size": 4})
    *listed, _ = study.panel.people.all()
    assert next_in_line(study) == {person.pk for person in listed}
    study.model_by_role[Role.PERSONA] = "local:any"
    ask(study, ["Why?"], listed[-1:])
    assert next_in_line(study) == {listed[-1].pk}


@pytest.mark.parametrize(("people", "looks"), [(2, 0), (3, 3)])
def test_only_a_large_wave_waits_for_a_busy_worker(new_study, monkeypatch, people, looks):
    waiting = [0, 5, 9]
    monkeypatch.setattr(doorway, "FEW", 2)
    monkeypatch.setattr(doorway, "_threads_waiting_for_the_database", waiting.pop)
    doorway.wait_for_a_place(new_study(**sized(people, 1)).panel.people.first().pk)
    assert 3 - len(waiting) == looks


def test_a_long_interview_stays_within_budget_and_mostly_repeats_its_prefix(run_study, model):
    run_study(**sized(1, 40))
    assert max(sum(map(count_tokens, r.messages)) for r in model.requests) <= HOSTED.budget
    assert prompt_figures(model.requests)["repeated_prefix"] >= 0.8


@pytest.mark.parametrize(("questions", "probes"), [(3, 0), (10, 0), (6, 1)])
def test_the_estimate_is_near_the_tokens_sent(run_study, model, questions, probes):
    study = run_study(**sized(2, questions), probes=probes)
    assert 0.75 < tokens(model.requests) / estimate(study).likely.tokens < 1.25
