"""All that was said in one room, in order."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from greenroom.web.access import Visit, study_page
from greenroom.web.paging import page_of
from interviews.models import Room


@study_page()
def room(visit: Visit, room_id: int) -> HttpResponse:
    rooms = Room.objects.select_related("wave")
    found = get_object_or_404(rooms, pk=room_id, wave__study=visit.study)
    meetings = found.meetings.select_related("opener", "other")
    said = meetings if found.kind == "word_of_mouth" else found.turns.with_speaker()
    return visit.show(
        "room",
        room=found,
        page=page_of(visit.request, said),
        rounds=found.rounds.prefetch_related("plays"),
        live=visit.study.running and not found.over,
    )
