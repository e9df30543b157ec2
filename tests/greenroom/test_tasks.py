from collections import Counter
from decimal import Decimal

from django.db.models.functions import Now

from greenroom import leases, tasks
from greenroom.models import Lease
from interviews.models import Study, Turn
from interviews.studies import resume
from tests.conftest import MARIA
from tests.standin import Fault


def paid_twice(study):
    steps = Counter(study.account.calls.filter(outcome="valid").values_list("step", flat=True))
    return [step for step, count in steps.items() if count > 1]


def test_every_task_can_be_delivered_twice(new_study, queue):
    study = new_study(probes=1, audience="Patients", panel={"size": 3})
    tasks.advance(study.pk)
    while queue:
        key = queue.popleft()
        tasks.work(key)
        tasks.work(key)
    study.refresh_from_db()
    assert (study.status, Turn.objects.count(), paid_twice(study)) == ("done", 12, [])


def test_the_sweep_replaces_lost_wake_ups_once_their_leases_expire(new_study, queue):
    new_study()
    tasks.sweep()
    lost = set(queue)
    queue.clear()
    tasks.sweep()
    assert not queue
    Lease.objects.update(expires_at=Now())
    tasks.sweep()
    assert set(queue) == lost != set()


def test_a_task_that_lost_its_lease_commits_nothing_and_its_reply_is_kept(
    new_study, queue, finish, model
):
    def steal(_):
        Lease.objects.all().delete()
        tasks.connection.close()
        return {"answer": "Paid for once.", "importance": 5}

    study = new_study(people=[MARIA], questions=["Why?"])
    model.rule("Answer", steal)
    tasks.advance(study.pk)
    tasks.work(queue.popleft())
    assert not Turn.objects.exists()
    finish(study)
    assert Turn.objects.get().answer == "Paid for once."
    assert len(model.asked("Answer")) == 1


def test_only_held_leases_are_renewed(transactional_db):
    leases.offer(["held", "queued"])
    hold = leases.Hold("held")
    assert hold.take()
    assert not leases.Hold("held").take()
    Lease.objects.update(expires_at=Now())
    leases.renew_held()
    leases.drop_expired()
    assert [lease.job for lease in Lease.objects.all()] == ["held"]
    hold.release()


def test_no_credit_pauses_with_the_remedy_and_resume_goes_on(run_study, finish, model):
    model.script("Reading", Fault(429, "insufficient_quota"))
    study = run_study()
    assert study.status == "paused"
    assert "out of credit. Add some." in study.cause
    resume(study)
    study = finish(study)
    assert (study.status, Turn.objects.count(), paid_twice(study)) == ("done", 4, [])


def test_the_budget_pauses_a_study_until_it_is_raised(run_study, finish):
    study = run_study(budget="0.008")
    assert study.cause.startswith("The next call could pass the budget of $0.008, less the fifth")
    assert 0 < study.account.spent() <= Decimal("0.008")
    resume(study, Decimal(1))
    assert finish(study).status == "done"


def test_a_bug_pauses_the_study_and_does_not_loop(run_study, monkeypatch):
    monkeypatch.setitem(tasks.WORK, "report", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in run_study().cause


def test_resuming_a_finished_study_does_nothing(run_study, finish, model):
    study = run_study()
    model.reset()
    resume(study)
    assert finish(study).reports.count() == 1
    assert not model.requests
    assert not Study.objects.running()
