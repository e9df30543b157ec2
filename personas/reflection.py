"""A person draws insights from what they have said, and remembers those too."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from pydantic import BaseModel

from inference.catalog import Role
from inference.llm import LLM
from inference.prompts import Template, digest
from inference.text import FilledText, batches, numbered
from personas.memory import remember
from personas.models import Memory, Persona

THRESHOLD = 100  # The summed importance of new memories that sets off a reflection.
MOST_INSIGHTS = 3


class Thought(BaseModel):
    insight: FilledText
    memories: list[int]


class Reflection(BaseModel):
    insights: list[Thought]


REFLECT = Template("personas", "reflect", Role.PERSONA, Reflection, max_tokens=400, prose=True)


class Insight(NamedTuple):
    text: str
    evidence: list[Memory]


def reflect(llm: LLM, persona: Persona, memories: list[Memory]) -> list[Insight]:
    """An insight that cites none of the memories is dropped. They need not be stored yet."""
    insights = []
    for batch in batches(memories, int(llm.profile(Role.PERSONA).budget * 0.8)):
        most = min(MOST_INSIGHTS, 1 + len(batch) // 4)
        step = f"person/{persona.pk}/reflection/{digest(m.pk or m.made_at for m in batch)}"
        for thought in llm.ask(REFLECT.fill(memories=batch, most=most), step).insights[:most]:
            if evidence := numbered(batch, thought.memories):
                insights.append(Insight(thought.insight, evidence))
    return insights


@transaction.atomic
def remember_insights(persona: Persona, insights: list[Insight], at: datetime) -> None:
    for text, evidence in insights:
        # The lock holds back a flag on the evidence until the insight is there to go with it.
        cited = Memory.objects.select_for_update().filter(pk__in=[m.pk for m in evidence])
        if not any(cited.values_list("excluded", flat=True)):
            importance = max(memory.importance for memory in evidence)
            remember(persona, Memory.Kind.REFLECTION, text, importance, at).evidence.set(evidence)
