"""Reflection, once the verdicts are in. The last one closes the interview."""

from inference.errors import Unusable
from interviews.due import standings
from interviews.models import Interview, Turn
from interviews.talking import Commit
from personas.models import Memory
from personas.reflection import THRESHOLD, reflect, remember_insights


def reflect_next(person_id: int, commit: Commit) -> None:
    waiting = standings(Interview.objects.filter(persona=person_id))
    if not (standing := next((s for s in waiting if s.reflection_due), None)):
        return None
    interview = Interview.objects.in_full().get(pk=standing.pk)
    fresh = interview.turns.filter(review=Turn.Review.CHECKED, reflected=False)
    if interview.wave.is_chat and standing.unreflected < THRESHOLD:
        fresh = fresh.none()  # A chat closes after every message.
    memories = list(Memory.objects.filter(turn__in=fresh).defer("embedding"))
    try:
        sound = [memory for memory in memories if not memory.excluded]
        insights = reflect(interview.wave.study.llm, interview.persona, sound)
    except Unusable as error:
        return interview.fail(error)
    with commit():
        remember_insights(interview.persona, insights, interview.wave.now())
        fresh.filter(memory__in=memories).update(reflected=True)
        if standing.state == Interview.State.CLOSING:
            closing = Interview.objects.filter(pk=interview.pk, state=Interview.State.CLOSING)
            closing.exclude(turns__review=Turn.Review.PENDING).update(state=Interview.State.DONE)
