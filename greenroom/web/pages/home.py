from django.db.models import Count, OuterRef, Subquery, Sum
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from greenroom.examples import TEMPLATES, example
from greenroom.web.access import SignedIn
from greenroom.web.paging import page_of
from greenroom.web.site import show
from inference.models import Call
from personas.models import Persona


@require_safe
def home(request: SignedIn) -> HttpResponse:
    calls = Call.objects.filter(account=OuterRef("account")).values("account")
    people = Persona.objects.filter(panel=OuterRef("panel")).values("panel")
    studies = request.user.studies.select_related("account").annotate(
        spent=Subquery(calls.annotate(total=Sum("price")).values("total")),
        size=Subquery(people.annotate(total=Count("pk")).values("total")),
    )
    page = page_of(request, studies, 20)
    examples = [(name, label, example(name)) for name, label in TEMPLATES.items()]
    return show(request, "home", page=page, examples=examples, live=any(s.running for s in page))


def to_home(request: SignedIn) -> HttpResponse:
    return redirect("home")
