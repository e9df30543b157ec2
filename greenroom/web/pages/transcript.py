"""One person's conversation, across all waves. Flags can change here, and words cannot."""

from bisect import bisect
from collections import defaultdict
from contextlib import suppress

from django.db.models import Prefetch, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from findings.models import Quote
from greenroom.web.access import Role, Visit, once, study_action, study_page
from greenroom.web.forms.actions import ChatForm, FlagForm
from greenroom.web.paging import page_after, page_of
from interviews import flags, waves
from interviews.models import Flag, Interview, Turn
from personas.models import Memory, Persona
from surveys.models import Response
from surveys.records import records


@once
@study_page(post=Role.EDITOR)
def transcript(visit: Visit, person_id: int) -> HttpResponse:
    person = get_object_or_404(visit.study.panel.people, pk=person_id)
    turns = Turn.objects.filter(interview__persona=person)
    if (form := ChatForm(visit.posted)).is_valid():
        with form.refusals():
            waves.chat(visit.study, person, form.spec)
            last_page = {"page": page_after(turns.count())}
            return visit.go("transcript", person.pk, to="chat", query=last_page)
    its_flags = Flag.objects.select_related("earlier", "raised_by", "dismissed_by")
    shown = turns.select_related("interview__wave").prefetch_related(Prefetch("flags", its_flags))
    page = page_of(visit.request, shown)
    cited = {item["memory"] for turn in page for item in turn.recalled}
    memories = person.memories.defer("embedding", "terms").in_bulk(cited)
    lived = _lived_before_each_answer(person, visit.study.concept)
    unfinished = person.interviews.exclude(state=Interview.State.DONE).select_related("wave")
    return visit.show(
        "transcript",
        person=person,
        page=page,
        turns=[(turn, _in_mind(turn, memories), lived[turn.memory_id]) for turn in page],
        responses=[]
        if page.has_next()
        else list(records(Response.objects.filter(interview__persona=person))),
        quote=_quote(visit, person),
        unfinished=[] if page.has_next() else [(i, _awaited(i)) for i in unfinished],
        form=form,
        live=visit.study.running,
    )


@study_page()
def find_turn(visit: Visit, turn_id: int) -> HttpResponse:
    turn = get_object_or_404(visit.study.turns, pk=turn_id)
    return _go_to_turn(visit, turn, quote=visit.request.GET.get("quote"))


@study_page(get=Role.EDITOR, post=Role.EDITOR)
def add_flag(visit: Visit, turn_id: int) -> HttpResponse:
    turn = get_object_or_404(visit.study.turns, pk=turn_id)
    if (form := FlagForm(visit.posted)).is_valid():
        flags.add_flag(visit.study, turn, form.spec, visit.request.user)
        return _go_to_turn(visit, turn)
    return visit.show("add_flag", turn=turn, form=form)


@study_action()
def judge_flag(visit: Visit, flag_id: int) -> HttpResponse:
    flag = get_object_or_404(Flag, pk=flag_id, turn__in=visit.study.turns)
    flags.set_dismissed(
        visit.study, flag, None if "restore" in visit.posted else visit.request.user
    )
    return _go_to_turn(visit, flag.turn)


def _in_mind(turn: Turn, memories: dict[int, Memory]) -> list[tuple[Memory, dict[str, float]]]:
    """Less any words of somebody who has since been deleted."""
    return [
        (memories[item["memory"]], item) for item in turn.recalled if item["memory"] in memories
    ]


def _lived_before_each_answer(person: Persona, concept: str) -> dict[int, list[Memory]]:
    """By the answer's memory."""
    seen = person.memories.filter(kind=Memory.Kind.OBSERVATION).exclude(text=concept)
    answers = list(person.memories.exclude(turn=None).values_list("pk", flat=True))
    lived: dict[int, list[Memory]] = defaultdict(list)
    for memory in seen.filter(pk__lt=max(answers, default=0)).only("persona", "made_at", "text"):
        lived[answers[bisect(answers, memory.pk)]].append(memory)
    return lived


def _quote(visit: Visit, person: Persona) -> Quote | None:
    with suppress(KeyError, ValueError):
        quotes = Quote.objects.filter(turn__interview__persona=person)
        return quotes.filter(pk=int(visit.request.GET["quote"])).first()
    return None


def _awaited(interview: Interview) -> list[str]:
    """The questions that have been put, or typed into a chat, and not yet answered."""
    unasked = [question.ask for question in interview.wave.guide[interview.turns.count() :]]
    if interview.wave.is_chat:
        return unasked
    if interview.room_id:
        return []
    if interview.asking:
        return [interview.asking["question"]]
    return [] if interview.wave.directed or interview.state not in Interview.OPEN else unasked[:1]


def _go_to_turn(visit: Visit, turn: Turn, quote: str | None = None) -> HttpResponse:
    earlier = Turn.objects.filter(
        Q(interview__lt=turn.interview_id)
        | Q(interview=turn.interview_id, position__lt=turn.position),
        interview__persona=turn.interview.persona_id,
    )
    query = {"page": page_after(earlier.count())} | ({"quote": quote} if quote else {})
    return visit.go("transcript", turn.interview.persona_id, to=f"turn-{turn.pk}", query=query)
