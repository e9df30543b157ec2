"""After a town's days, everybody is asked. A claim to know is checked against their memory."""

from critic.company import shows_knowledge
from groups.models import Claim
from interviews.models import Flag, Interview
from interviews.talking import Commit
from personas.memory import set_excluded
from personas.models import Memory
from personas.recall import RELEVANCE_ONLY, recall, recallable

MOST_READ = 3


def check_claim(interview: Interview, commit: Commit) -> None:
    """Of the first answer only, since a later question may give the news away."""
    if not (spec := interview.wave.company.get("word_of_mouth")) or not interview.room:
        return
    if not (turn := interview.turns.filter(position=1, claim=None).first()):
        return
    llm, news, person = interview.wave.study.llm, spec["news"], interview.persona
    remembered, step = interview.room.hearings.filter(person=person).exists(), f"turn/{turn.pk}"
    knows = shows_knowledge(llm, news, turn.answer, step, turn.question, strictly=not remembered)
    if knows and not remembered:  # They may have picked it up in a talk that was not followed.
        earlier = recallable(person).filter(pk__lt=turn.memory_id)
        taken_in = earlier.filter(kind__in=[Memory.Kind.HEARD, Memory.Kind.OBSERVATION])
        remembered = any(
            shows_knowledge(llm, news, memory.text, f"{step}/{memory.pk}")
            for memory, _ in recall(taken_in, news, turn.memory.made_at, MOST_READ, RELEVANCE_ONLY)
        )
    with commit():
        Claim.objects.create(turn=turn, knows=knows)
        if knows and not remembered:
            reason = "They claim to know the news, and have no memory of hearing it."
            turn.flags.create(kind=Flag.Kind.INVENTED, reason=reason)
            set_excluded(turn.memory, True)
