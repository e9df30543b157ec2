"""Reserving, recording and settling calls.

A call, its account and its purse change in one statement. So a crash cannot part them, and no
thread holds their rows while it waits for its turn in Python. Both statements lock the purse first.
"""

import json
import time
from datetime import timedelta
from decimal import ROUND_UP, Decimal
from typing import Any, NamedTuple, cast

from django.db import InterfaceError, OperationalError, connection
from django.db.models import F, QuerySet
from django.db.models.functions import Now, TruncMonth
from psycopg.errors import DiskFull, UndefinedFile

from inference.adapters.wire import Completion, Request
from inference.catalog import PROVIDERS, Role
from inference.errors import CallFailed, Halted, Malformed, OnHold, Unaffordable, Unanswered
from inference.models import Account, Call, Purse
from inference.prices import Usage, price
from inference.text import clean, storable

FIELDWORK_SHARE = Decimal("0.8")  # The rest of the budget is kept for the report.
OVER_BUDGET = "The next call could pass the budget"
OVER_CAP = "The next call could pass the monthly cap"
LOST = "No reply was recorded."
# Errors of the database that waiting will not mend.
LASTING: dict[type, str] = {
    DiskFull: "The database's disk is full. Free some space.",
    UndefinedFile: "PostgreSQL has lost its programs. `greenroom resume` fetches them again.",
}
SCHEMA_TOKENS, PICTURE_TOKENS = 500, 5_000  # At most.
SMALLEST_AMOUNT = Decimal("1e-8")

# The step is looked up alone. PostgreSQL takes a new account to have no calls yet, and would
# otherwise read all of them for each.
OPEN = """
    WITH same_step AS MATERIALIZED (
        SELECT account_id, reply, confidence FROM inference_call
        WHERE step = %(step)s AND outcome = 'valid'
    ), stored AS (
        SELECT reply, confidence FROM same_step WHERE account_id = %(account)s LIMIT 1
    ), purse AS (
        SELECT id, committed + %(worst)s > cap AND %(worst)s > 0 AS empty FROM inference_purse
        WHERE id = (SELECT purse_id FROM inference_account WHERE id = %(account)s)
        AND NOT EXISTS (SELECT FROM stored) FOR NO KEY UPDATE
    ), reserving AS (
        UPDATE inference_account SET committed = committed + %(worst)s
        WHERE id = %(account)s AND hold = '' AND committed + %(worst)s <= budget * %(share)s
        AND NOT EXISTS (SELECT FROM stored) AND NOT EXISTS (SELECT FROM purse WHERE empty)
        RETURNING id, purse_id
    ), paying AS (
        UPDATE inference_purse SET committed = committed + %(worst)s
        WHERE id = (SELECT purse_id FROM reserving)
    ), opened AS (
        INSERT INTO inference_call (account_id, step, role, model, prompt, reserved)
        SELECT id, %(step)s, %(role)s, %(model)s, %(prompt)s, %(worst)s FROM reserving RETURNING id
    )
    SELECT id, reply, confidence FROM opened FULL JOIN stored ON false"""
SETTLE = """
    WITH settled AS (
        UPDATE inference_call SET
            outcome = %(outcome)s, reply = %(reply)s, confidence = %(confidence)s,
            error = %(error)s, price = %(price)s, seconds = %(seconds)s,
            input_tokens = %(input_tokens)s, output_tokens = %(output_tokens)s,
            cache_read_tokens = %(cache_read_tokens)s, cache_write_tokens = %(cache_write_tokens)s
        WHERE id = %(call)s AND (outcome = 'open' OR error = %(lost)s)
        RETURNING account_id, reserved - price AS refund
    ), repaying AS (
        UPDATE inference_purse SET committed = GREATEST(committed - refund, 0) FROM settled
        WHERE id = (SELECT purse_id FROM inference_account WHERE id = account_id) RETURNING 1
    )
    UPDATE inference_account SET committed = committed - refund
    FROM settled WHERE id = account_id AND (SELECT count(*) FROM repaying) >= 0 RETURNING id"""


class Reservation(NamedTuple):
    call_id: int
    worst: Decimal
    made_at: float


class Stored(NamedTuple):
    reply: str
    confidence: float | None


def open_call(account_id: int, step: str, role: Role, request: Request) -> Reservation | Stored:
    """Reserves the call's worst price, or gives the valid reply that its step already has."""
    # No token is shorter than a byte, and none costs more than one written to the cache.
    sizes = (len(m.content.encode()) + PICTURE_TOKENS * len(m.pictures) for m in request.messages)
    most = SCHEMA_TOKENS + sum(sizes)
    worst = _price(request, Usage(most, request.max_tokens, cache_write_tokens=most))
    share = Decimal(1) if role is Role.ANALYST else FIELDWORK_SHARE
    call = {"step": step, "role": role.value, "model": str(request.model)}
    call["prompt"] = json.dumps([message.as_recorded() for message in request.messages])
    if not (opened := _row(OPEN, account=account_id, worst=worst, share=share, **call)):
        raise _refusal(Account.objects.get(pk=account_id), worst, share)
    call_id, *stored = opened
    return Reservation(call_id, worst, time.monotonic()) if call_id else Stored(*stored)


def close_call(
    call: Reservation, request: Request, completion: Completion | None, error: CallFailed | None
) -> None:
    """A reply has been paid for, so it is kept for as long as the database is away."""
    usage = completion.usage if completion else Usage()
    bill_unknown = isinstance(error, Unanswered | Malformed) or (
        completion and not usage.input_tokens
    )
    outcome = usage._asdict() | {
        "outcome": "failed" if error else "valid",
        "reply": storable(completion.text) if completion else "",
        "confidence": completion.confidence if completion else None,
        "error": clean(f"{error} {error.detail}") if error else "",
        "price": call.worst if bill_unknown else _price(request, usage),
        "seconds": time.monotonic() - call.made_at,
    }
    while True:
        try:
            _row(SETTLE, call=call.call_id, lost=LOST, **outcome)
            return
        except (OperationalError, InterfaceError) as away:
            if type(away.__cause__) in LASTING:
                raise
            connection.close()
            time.sleep(0.5)


def write_off_lost_calls() -> None:
    """Those whose worker was killed. The provider may have billed them, at worst in full."""
    for name, provider in PROVIDERS.items():
        overdue = Now() - timedelta(seconds=2 * provider.profile.timeout)
        lost = Call.objects.filter(outcome=Call.Outcome.OPEN, started_at__lt=overdue)
        lost.filter(model__startswith=f"{name}:").update(
            outcome=Call.Outcome.FAILED, price=F("reserved"), error=LOST
        )


def start_new_months() -> None:
    Purse.objects.filter(since__lt=TruncMonth(Now())).update(committed=0, since=Now())


def erase(calls: QuerySet[Call]) -> None:
    """Their words go, and what they cost stays. A step that is repeated pays again."""
    calls.filter(outcome=Call.Outcome.OPEN).update(price=F("reserved"))
    calls.update(outcome=Call.Outcome.ERASED, prompt=[], reply="", error="")


def hold(account_id: int, cause: str) -> None:
    """Stop all calls. The first cause stands."""
    Account.objects.filter(pk=account_id, hold="").update(hold=cause)


def _refusal(account: Account, amount: Decimal, share: Decimal) -> Exception:
    """Calls in flight hand back most of what they reserved, so only real spend stops a study."""
    if account.hold:
        return OnHold()
    if (purse := account.purse) and not purse.has_room_for(amount):
        return Halted(
            f"{OVER_CAP} of ${purse.cap:,f} for {purse.user}. An administrator can raise it."
        )
    if account.spent() + amount <= account.budget * share:
        return Unaffordable()
    kept = "" if share == 1 else ", less the fifth that is kept for the report"
    return Halted(f"{OVER_BUDGET} of ${account.budget.normalize():,f}{kept}. Raise it.")


def _price(request: Request, usage: Usage) -> Decimal:
    return price(request.model, usage).quantize(SMALLEST_AMOUNT, ROUND_UP)


def _row(statement: str, **values: Any) -> tuple[Any, ...] | None:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cast(tuple[Any, ...] | None, cursor.fetchone())
