"""Reserving, recording and settling calls.

Each write is one statement outside any transaction, so hundreds of threads never queue on the
account's row. They are ordered so that a crash between two can only overstate what is committed.
"""

import time
from decimal import ROUND_UP, Decimal

from django.db import connection
from django.db.models import F
from django.utils import timezone

from inference.adapters.wire import Completion, Request
from inference.catalog import Role
from inference.errors import CallFailed, Halted, OnHold, TimedOut
from inference.models import Account, Call
from inference.prices import Usage, price
from inference.text import clean, storable

FIELDWORK_SHARE = Decimal("0.8")  # The rest of the budget is kept for the report.
OVER_BUDGET = "The next call could pass the budget"
SCHEMA_TOKENS = 500
SMALLEST_AMOUNT = Decimal("1e-8")


def stored_reply(account_id: int, step: str) -> tuple[str, float | None] | None:
    valid = Call.objects.filter(account_id=account_id, step=step, outcome=Call.Outcome.VALID)
    return valid.values_list("reply", "confidence").first()


def open_call(account_id: int, step: str, role: Role, request: Request) -> Call:
    # No token is shorter than a byte, and none costs more than one written to the cache.
    most = SCHEMA_TOKENS + sum(len(message.content.encode()) for message in request.messages)
    worst = _price(request, Usage(most, request.max_tokens, cache_write_tokens=most))
    _reserve(account_id, worst, role, request.model.profile.timeout)
    return Call.objects.create(
        account_id=account_id,
        step=step,
        role=role,
        model=str(request.model),
        prompt=request.messages,
        reserved=worst,
    )


def close_call(
    call: Call, request: Request, completion: Completion | None, error: CallFailed | None
) -> None:
    usage = completion.usage if completion else Usage()
    bill_unknown = isinstance(error, TimedOut) or (completion and not usage.input_tokens)
    cost = call.reserved if bill_unknown else _price(request, usage)
    Call.objects.filter(pk=call.pk).update(
        outcome=Call.Outcome.FAILED if error else Call.Outcome.VALID,
        reply=storable(completion.text) if completion else "",
        confidence=completion.confidence if completion else None,
        error=clean(f"{error} {error.detail}") if error else "",
        price=cost,
        seconds=(timezone.now() - call.started_at).total_seconds(),
        **usage._asdict(),
    )
    if refund := call.reserved - cost:
        Account.objects.filter(pk=call.account_id).update(committed=F("committed") - refund)


def hold(account_id: int, cause: str) -> None:
    """Stop all calls. The first cause stands."""
    Account.objects.filter(pk=account_id, hold="").update(hold=cause)


def release_connection() -> None:
    """Hand the connection back to the pool before a wait: threads far outnumber connections."""
    if not connection.in_atomic_block:
        connection.close()


def _price(request: Request, usage: Usage) -> Decimal:
    return price(request.model, usage).quantize(SMALLEST_AMOUNT, ROUND_UP)


def _reserve(account_id: int, amount: Decimal, role: Role, timeout: int) -> None:
    share = 1 if role is Role.ANALYST else FIELDWORK_SHARE
    affordable = Account.objects.filter(
        pk=account_id, hold="", committed__lte=F("budget") * share - amount
    )
    deadline = time.monotonic() + 2 * timeout
    while not affordable.update(committed=F("committed") + amount):
        account = Account.objects.get(pk=account_id)
        if account.hold:
            raise OnHold
        # Calls in flight hand back most of what they reserved, so only real spend stops a study.
        if account.spent() + amount > account.budget * share or time.monotonic() > deadline:
            kept = "" if share == 1 else ", less the fifth that is kept for the report"
            budget = f"${account.budget.normalize():,f}{kept}"
            raise Halted(f"{OVER_BUDGET} of {budget}. Raise it.")
        release_connection()
        time.sleep(0.25)
