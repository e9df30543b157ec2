"""The weeks between: before an interview, a person lives every gap that they have not yet."""

from datetime import timedelta

from django.db.models import Max

from interviews.concept import concept_heard, hear_concept, without_ideas
from interviews.models import Interview, Wave
from interviews.talking import Commit
from personas.answering import Mind, Scene
from personas.living import INTENTIONS, Dated, Life, notice
from personas.models import Memory, Persona
from personas.recall import recallable
from personas.reflection import reflect, remember_insights


def catch_up(interview: Interview, commit: Commit) -> None:
    """It is all stored at once, so a second try finds it done, or finds its calls in the ledger."""
    if not (waves := _gaps_before(interview)):
        return
    study, person, llm = interview.wave.study, interview.persona, interview.wave.study.llm
    events, given = _events(waves, person, study.concept)
    start, end = waves[0].date - timedelta(waves[0].gap["days"]), waves[-1].date
    lived, insights = notice(person, events), []
    if any(wave.gap["life"] and wave.gap["days"] for wave in waves):
        heard, memories = concept_heard(study, person), recallable(person)
        if not person.has_concept:  # What they know nothing of, they cannot use.
            heard, memories = "", without_ideas(memories, study.concept)
        mind = Mind(llm, person, memories, Scene(start, INTENTIONS, heard=heard))
        lived = Life(mind, f"interview/{interview.pk}").live(start, end, events)
        insights = reflect(llm, person, [m for m in lived if m.kind == Memory.Kind.OBSERVATION])
    with commit():
        Memory.objects.bulk_create(lived)
        remember_insights(person, insights, end)
        if given:
            hear_concept(study, person, end)
            person.has_concept = True
            person.save(update_fields=["has_concept"])
        person.interviews.filter(pk=interview.pk).update(caught_up=True)
        # Tried again now, an earlier interview would recall its own future.
        overtaken = person.interviews.filter(pk__lt=interview.pk, state=Interview.State.FAILED)
        overtaken.update(state=Interview.State.CANCELLED)


def _gaps_before(interview: Interview) -> list[Wave]:
    if (number := interview.wave.number) == 1:
        return []
    done = interview.persona.interviews.filter(caught_up=True)
    last = done.aggregate(last=Max("wave__number", default=1))["last"]
    return list(interview.wave.study.waves.filter(number__range=(last + 1, number)).exclude(gap={}))


def _events(waves: list[Wave], person: Persona, concept: str) -> tuple[list[Dated], bool]:
    """Those for this person, and whether one of them gives the concept."""
    events, given = [], False
    for wave in waves:
        for event in wave.gap["events"]:
            if event["people"] is None or person.pk in event["people"]:
                at = wave.date - timedelta(wave.gap["days"] - event["day"] + 1)
                gift = f" It is this: {concept}" if event["gives"] else ""
                events.append(Dated(at, event["text"] + gift))
                given |= event["gives"]
    return events, given
