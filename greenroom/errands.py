"""Work that a page hands to a worker, because the web process calls no model and no embedder."""

from decimal import Decimal

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F

from director.drafting import draft_guide
from findings.asking import ask_study
from greenroom.models import Errand
from inference.catalog import configured_models
from inference.errors import OnHold, Unusable
from inference.llm import LLM
from inference.models import Account, Call, Purse
from interviews.checks import check_models
from interviews.models import Study
from interviews.search import by_meaning
from interviews.spec import BriefSpec

DRAFT_BUDGET = Decimal(1)


@transaction.atomic
def order_draft(user: User, brief: BriefSpec) -> Errand:
    """There is no study yet, so the draft has an account of its own."""
    models = configured_models()
    check_models(models, [brief.goal, brief.audience])
    return user.errands.create(
        kind=Errand.Kind.DRAFT,
        account=Account.objects.create(budget=DRAFT_BUDGET, purse=Purse.of(user)),
        given={
            "models": models,
            "language": brief.language,
            "goal": brief.goal,
            "audience": brief.audience,
            "has_concept": bool(brief.concept),
        },
    )


def order_search(user: User, study: Study, query: str) -> Errand:
    return user.errands.create(kind=Errand.Kind.SEARCH, study=study, given=query)


def order_answer(user: User, study: Study, question: str) -> Errand:
    check_models(study.model_by_role, [question])
    return user.errands.create(kind=Errand.Kind.ANSWER, study=study, given=question)


@transaction.atomic
def adopt_draft(user: User, errand_id: int | None, study: Study) -> None:
    """A study pays for the draft that led to it, and takes its text along when it is deleted."""
    for draft in Account.objects.filter(errand__in=user.errands.filter(pk=errand_id or 0)):
        Call.objects.filter(account=draft).update(account=study.account)
        Account.objects.filter(study=study).update(committed=F("committed") + draft.committed)
        draft.delete()


def run(errand_id: int) -> None:
    waiting = Errand.objects.waiting().filter(pk=errand_id)
    if not (errand := waiting.first()):
        return
    try:
        waiting.update(result=_result(errand))
    except Unusable as error:
        waiting.update(error=str(error))
    except OnHold:
        waiting.update(error="No model is called while a study is paused or cancelled.")


def _result(errand: Errand) -> object:
    if errand.study and errand.kind == Errand.Kind.ANSWER:
        return ask_study(errand.study, errand.given, f"asked/{errand.pk}").model_dump()
    if errand.study:
        return by_meaning(errand.study, errand.given)
    given, account = errand.given, Account.objects.get(errand=errand)
    llm = LLM(account.pk, given.pop("models"), given.pop("language"))
    return draft_guide(llm, **given, step=f"draft/{errand.pk}")
