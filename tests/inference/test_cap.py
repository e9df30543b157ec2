from datetime import timedelta
from decimal import Decimal

import pytest
from django.contrib.auth.models import User
from django.db.models import Sum
from django.utils import timezone

from greenroom.accounts import owner
from greenroom.deletion import delete_study
from inference import ledger
from inference.catalog import Role, configured_models
from inference.errors import Halted
from inference.llm import LLM
from inference.models import Account, Call, Purse
from interviews.studies import resume
from surveys.controls.firmness import OPPOSITE


def test_only_an_administrator_starts_with_no_cap(transactional_db):
    assert [Purse.of(user).cap for user in (owner(), User.objects.create(username="x"))] == [
        None,
        50,
    ]


def test_the_cap_covers_all_of_a_users_studies_even_deleted_ones(run_study, new_study, finish):
    first = run_study()
    spent = first.account.spent()
    delete_study(first)
    assert Purse.objects.get().spent() == spent > 0
    Purse.objects.update(cap=Decimal("0.01"))
    study = finish(new_study())
    assert "monthly cap of $0.01 for owner" in study.cause
    Purse.objects.update(cap=5)
    resume(study)
    assert finish(study).status == "done"


def test_calls_at_once_on_several_accounts_never_pass_it(model, transactional_db):
    purse = Purse.objects.create(user=owner(), cap=Decimal("0.01"))
    llms = [
        LLM(Account.objects.create(budget=10, purse=purse).pk, configured_models()) for _ in "abc"
    ]
    model.billed = 15

    def ask(n):
        try:
            return llms[n % 3].ask(OPPOSITE.fill(statement="It is so."), str(n))
        except Halted:
            return None

    replies = llms[0].map(Role.ANALYST, ask, range(60))
    assert 1 < sum(map(bool, replies)) < 60
    purse.refresh_from_db()
    assert Call.objects.aggregate(Sum("price"))["price__sum"] == purse.committed <= purse.cap


@pytest.mark.parametrize(("days", "left"), [(0, 3), (32, 0)])
def test_each_month_starts_afresh(transactional_db, days, left):
    Purse.objects.create(user=owner(), committed=3, since=timezone.now() - timedelta(days))
    ledger.start_new_months()
    assert Purse.objects.get().committed == left
