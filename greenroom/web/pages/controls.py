"""The controls: what each shows, what it would cost, and what came of those that have run."""

from decimal import ROUND_UP, Decimal
from typing import Any, NamedTuple

from django.http import HttpResponse, QueryDict

from findings.controls import MOST_STATEMENTS, cost_of, order_control
from findings.gathering import without_people
from findings.outline.controls import verdicts
from findings.outline.voice import Voice
from findings.spec import ControlSpec
from greenroom.web.access import Role, Visit, once, study_page
from greenroom.web.forms.controls import ControlForm
from inference.errors import Misconfigured
from intake.errors import BadInput
from interviews.estimate import estimate_choices
from interviews.imports import staged
from interviews.loading.real_surveys import MOST_HIDDEN
from interviews.models import Study
from surveys.controls.copies import MOST_COPIES


class Offer(NamedTuple):
    kind: str
    vary: str
    field: str  # The one that it may be given.
    title: str
    shows: str


OFFERS = (
    Offer("decoy", "", "text", "Decoy", "Whether people like a useless idea too."),
    Offer(
        "pushback", "", "statements", "Pushback", "How many give up a view under “are you sure?”."
    ),
    Offer(
        "reversed",
        "",
        "statements",
        "Reversed wording",
        "How many agree with a statement and with its opposite.",
    ),
    Offer(
        "real",
        "",
        "",
        "Against real people",
        "How near they come to a real survey’s hidden answers.",
    ),
    Offer("rerun", "cast", "", "Rerun with a fresh cast", "Which findings and rankings come back."),
    Offer(
        "rerun",
        "examples",
        "examples",
        "Rerun with example answers",
        "The same, when people are shown another manner of speaking.",
    ),
    Offer(
        "rerun",
        "model",
        "model",
        "Rerun with another model",
        "The same, when another model plays the people. Its price may differ.",
    ),
    Offer(
        "rerun",
        "temperature",
        "temperature",
        "Rerun at another temperature",
        "The same, with more or less chance in each answer.",
    ),
)


@once
@study_page(post=Role.EDITOR)
def controls(visit: Visit) -> HttpResponse:
    study, posted = visit.study, None
    if visit.posted is not None:
        uploads = staged(visit.request.user, visit.posted.getlist("imports")).filter(kind="survey")
        survey = next((stored.material for stored in uploads.reverse()), None)
        if (posted := ControlForm(visit.posted, survey)).is_valid():
            with posted.refusals():
                if (cost := cost_of(study, posted.spec).most.cost) > posted.cleaned_data["agreed"]:
                    return visit.show("confirm_control", agreed=_rounded_up(cost))
                order_control(study, posted.spec)
                uploads.delete()
                return visit.go("controls")
    return visit.show(
        "controls",
        offers=[]
        if study.running
        else [_card(study, offer, visit.request.POST) for offer in OFFERS],
        posted=posted,
        waiting=study.controls.waiting(),
        verdicts=list(verdicts(Voice(without_people(study, study.reports.last())))),
        live=study.running,
    )


def _rounded_up(cost: Decimal) -> Decimal:
    return cost.quantize(Decimal("0.01"), ROUND_UP)


def _card(study: Study, offer: Offer, posted: QueryDict) -> dict[str, Any]:
    refused = (posted.get("kind"), posted.get("vary", "")) == (offer.kind, offer.vary)
    initial = posted.dict() if refused else offer._asdict()
    form = ControlForm(initial=initial, auto_id=f"{offer.kind}-{offer.vary}-%s")
    card = {"offer": offer, "form": form, "field": offer.field and form[offer.field]}
    typical = {
        "text": "…",
        "statements": ["…"] * MOST_STATEMENTS,
        "model": study.model_by_role["persona"],
        "temperature": 1,
    }
    given = {
        "kind": offer.kind,
        "vary": offer.vary,
        offer.field or "text": typical.get(offer.field, ""),
    }
    try:
        if offer.kind == "real":  # At most, since no file has been chosen yet.
            most = estimate_choices(study, MOST_COPIES, MOST_HIDDEN).most
        else:
            most = cost_of(study, ControlSpec.model_validate(given)).most
    except (BadInput, Misconfigured) as refusal:
        return card | {"refusal": str(refusal)}
    return card | {"cost": _rounded_up(most.cost), "seconds": most.seconds}
