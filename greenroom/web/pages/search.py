"""The way into the transcripts: by person, by flag, by word or by meaning."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from greenroom import errands
from greenroom.models import Errand
from greenroom.web.access import Role, Visit, study_page
from greenroom.web.paging import page_of
from inference.text import clean
from interviews.models import Room, Turn
from interviews.search import by_words, roots

LONGEST_QUERY = 300


@study_page(post=Role.VIEWER)
def search(visit: Visit) -> HttpResponse:
    typed = visit.request.GET if visit.posted is None else visit.posted
    query = clean(typed.get("q", ""))[:LONGEST_QUERY]
    if query and visit.posted:
        errand = errands.order_search(visit.request.user, visit.study, query)
        return HttpResponse(
            headers={"HX-Redirect": visit.go("search_by_meaning", errand.pk)["Location"]}
        )
    if query:
        words = roots(visit.study, query)
        return _found(visit, by_words(visit.study, words), query=query, words=words)
    if "flagged" in typed:
        turns = visit.study.standing_flags.values_list("turn", flat=True)
        return _found(visit, sorted(set(turns)), flagged=True)
    rooms = Room.objects.filter(wave__study=visit.study).select_related("wave").defer("given")
    people = page_of(visit.request, visit.study.panel.people.all())
    return visit.show("search", page=people, rooms=rooms)


@study_page()
def by_meaning(visit: Visit, errand_id: int) -> HttpResponse:
    searches = visit.request.user.errands.filter(study=visit.study, kind=Errand.Kind.SEARCH)
    errand = get_object_or_404(searches, pk=errand_id)
    return _found(
        visit, errand.result or [], query=errand.given, errand=errand, live=errand.waiting
    )


def _found(visit: Visit, ids: list[int], **context: object) -> HttpResponse:
    page = page_of(visit.request, ids)
    turns = Turn.objects.with_speaker().in_bulk(list(page))
    return visit.show(
        "search", page=page, found=[turns[pk] for pk in page], searched=True, **context
    )
