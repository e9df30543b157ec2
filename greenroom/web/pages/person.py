"""A person's memory stream, oldest first."""

from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from greenroom.web.access import Visit, study_page
from greenroom.web.paging import page_after, page_of
from personas.models import Memory


@study_page()
def memory_stream(visit: Visit, person_id: int) -> HttpResponse:
    person = get_object_or_404(visit.study.panel.people, pk=person_id)
    memories = person.memories.defer("embedding", "terms").select_related("turn")
    evidence = Prefetch("evidence", Memory.objects.only("text"))
    page = page_of(visit.request, memories.prefetch_related(evidence))
    return visit.show("person", person=person, page=page)


@study_page()
def find_memory(visit: Visit, memory_id: int) -> HttpResponse:
    memory = get_object_or_404(Memory, pk=memory_id, persona__panel=visit.study.panel)
    earlier = Memory.objects.filter(persona=memory.persona_id, pk__lt=memory.pk)
    query = {"page": page_after(earlier.count())}
    return visit.go("person", memory.persona_id, to=f"memory-{memory.pk}", query=query)
