"""People who rest on real material: rows, twins, and seats that are dealt a mix or a passage."""

import random
from collections.abc import Iterator, Sequence
from math import gcd
from typing import TypeVar

from inference.text import batches
from interviews.imports import imported
from interviews.materials import CustomerList, Passages, RealInterview
from interviews.models import Import, Study
from personas import traits
from personas.memory import remember_interview
from personas.models import Panel, Persona
from personas.strata import in_strata

T = TypeVar("T")

FACT_TOKENS, INTRODUCTION_WORDS = 60, 20
TWIN_VOICE = "as you did in your earlier interview, in under 60 words."
GOLDEN = 0.618034  # Its multiples spread evenly, however many are taken.


def from_rows(panel: Panel, rows: list[dict[str, str]], stances: list[str]) -> list[Persona]:
    """No model invents a life for them, so all that they know of themselves is in the list."""
    if not rows:
        return []
    from intake.privacy.pseudonyms import pseudonyms  # Slow to import.

    voices = traits.deck(traits.VOICES, random.Random(panel.pk))
    return [
        Persona(
            panel=panel,
            origin=Persona.Origin.ROW,
            name=name,
            stance=stance,
            attributes=facts,
            story=_as_a_story(facts),
            voice=next(voices),
        )
        for facts, name, stance in zip(rows, pseudonyms(panel.pk), stances, strict=False)
    ]


def twins(study: Study) -> Iterator[tuple[Import, Persona]]:
    for stored, real in imported(study, RealInterview):
        if real.twin:
            parts = [part for _, answer in real.answers for part in answer.splitlines()]
            opening = [p for p in parts if len(p.split()) >= INTRODUCTION_WORDS][:2] or parts[:1]
            twin = Persona(panel=study.panel, origin=Persona.Origin.TWIN, voice=TWIN_VOICE)
            twin.name = real.pseudonym + Persona.TWIN_MARK
            twin.story = "\n".join(["In their own words, from the real interview:", *opening])
            yield stored, twin


def give_memories(stored: Import, twin: Persona) -> None:
    said = stored.material.texts()
    parts = ((question, part) for question, answer in said for part in answer.splitlines())
    remember_interview(twin, parts, twin.panel.now())
    stored.people.add(twin)


def ground(study: Study, rows: list[Persona], seats: list[Persona]) -> None:
    """Deal the seats their share of each import, and record who came from which."""
    mixed = False
    for stored, customers in imported(study, CustomerList):
        if mixed := not customers.as_people:
            _deal_the_mix(customers, seats, stored.people.count())
        stored.people.add(*(seats if mixed else rows))
    documents = imported(study, Passages)
    dealt = sum(stored.people.count() for stored, _ in documents)
    in_turn = in_strata(seats) if documents else []
    for index, (stored, document) in enumerate(documents):
        share = in_turn[(index - dealt) % len(documents) :: len(documents)]
        for number, seat in enumerate(share, stored.people.count()):
            seat.grounds, seat.source = _spread(document.passages, number), document.source
        stored.people.add(*share)
    changed = [seat for seat in seats if seat.grounds or mixed]
    Persona.objects.bulk_update(changed, ["segments", "grounds", "source"], 500)


def _deal_the_mix(customers: CustomerList, seats: list[Persona], dealt: int) -> None:
    """Whole rows at even steps through the sorted list, so that groups go together as there."""
    rows = sorted(customers.records(), key=lambda row: [row.get(c, "") for c in customers.columns])
    for number in range(len(seats)):
        seat = _spread(seats, number)  # Seats come stance by stance, as the rows come by group.
        step = (number + 0.5) * len(rows) / len(seats)
        row = _spread(rows, dealt + number) if dealt else rows[int(step)]
        quotas = {name.lower() for name in seat.segments}
        seat.segments |= {name: group for name, group in row.items() if name.lower() not in quotas}


def _spread(items: Sequence[T], number: int) -> T:
    """Each comes once before any comes twice, and neighbours far apart."""
    stride = max(1, round(GOLDEN * len(items)))
    while gcd(stride, len(items)) > 1:
        stride += 1
    return items[(number + 1) * stride % len(items)]


def _as_a_story(facts: dict[str, str]) -> str:
    """The shortest first, since a prompt may not have room for a whole survey."""
    stated = sorted(
        (f"{name}: {' '.join(value.split())}" for name, value in facts.items()), key=len
    )
    return "\n".join("; ".join(batch) for batch in batches(stated, FACT_TOKENS))
