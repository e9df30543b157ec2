"""All that was said in one room, in order."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from greenroom.web.access import Visit, study_page
from greenroom.web.paging import page_of
from groups.models import Meeting
from interviews.models import Room


@study_page()
def room(visit: Visit, room_id: int) -> HttpResponse:
    rooms = Room.objects.select_related("wave")
    found = get_object_or_404(rooms, pk=room_id, wave__study=visit.study)
    meetings = found.meetings.select_related("opener", "other")
    said = meetings if found.kind == "word_of_mouth" else found.turns.with_speaker()
    page = page_of(visit.request, said)
    return visit.show(
        "room",
        room=found,
        page=page,
        tellings=_tellings(found, page) if found.kind == "word_of_mouth" else set(),
        rounds=found.rounds.prefetch_related("plays"),
        live=visit.study.running and not found.over,
    )


def _tellings(town: Room, meetings: Iterable[Meeting]) -> set[int]:
    """The meetings at which somebody first heard the news."""
    hearings = town.hearings.values_list("day", "teller", "person", "memory__text")
    heard = {(day, teller, person): words for day, teller, person, words in hearings}
    first: dict[object, int] = {}
    for m in meetings:
        spoken = {(m.opener_id, m.other_id): m.opening, (m.other_id, m.opener_id): m.reply}
        for (teller, person), said in spoken.items():
            if said and said in heard.get(hearing := (m.day, teller, person), ""):
                first.setdefault(hearing, m.pk)
    return set(first.values())
