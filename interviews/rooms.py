"""Putting a wave's people into rooms. What they do there is for `groups/`."""

import math
from collections.abc import Sequence
from datetime import timedelta

from intake.errors import BadInput
from interviews.company import LARGEST_CIRCLE, SMALLEST_GROUP, GroupsSpec, WordOfMouthSpec
from interviews.models import Interview, Study, Wave
from interviews.naming import Roll
from personas.strata import in_strata


def open_rooms(study: Study, wave: Wave) -> None:
    if not wave.company:
        return
    seats = list(wave.interviews.filter(persona__error="").select_related("persona"))
    match wave.company:
        case {"groups": given}:
            _fill(wave, _groups(seats, GroupsSpec(**given).size))
        case {"word_of_mouth": given}:
            _open_town(study, wave, seats, WordOfMouthSpec(**given))
        case {"scenario": {"participants": participants}}:
            size = len(participants)
            _fill(wave, [seats[n : n + size] for n in range(0, len(seats), size)])


def _groups(seats: list[Interview], size: int) -> list[list[Interview]]:
    """Dealt so that no group is all skeptics, or all young."""
    if len(seats) < SMALLEST_GROUP:
        raise BadInput(f"A focus group needs {SMALLEST_GROUP} people or more, not {len(seats)}.")
    count = min(math.ceil(len(seats) / size), len(seats) // SMALLEST_GROUP)
    seat_of = {seat.persona: seat for seat in seats}
    dealt = [seat_of[person] for person in in_strata(list(seat_of))]
    return [dealt[n::count] for n in range(count)]


def _open_town(study: Study, wave: Wave, seats: list[Interview], spec: WordOfMouthSpec) -> None:
    """Its days pass before the wave's questions are asked."""
    if len(seats) < 2:
        raise BadInput("Word of mouth needs two people or more.")
    roll, present = Roll(study), {seat.persona_id for seat in seats}

    def ids(names: Sequence[str]) -> list[int]:
        return [person.pk for person in roll.find(names) if person.pk in present]

    if not (told := ids(spec.tell) if spec.tell else [seats[0].persona_id]):
        raise BadInput("Whoever is told the news must be among the people in this wave.")
    for circle in spec.ties:
        if not 2 <= (size := len(roll.find(circle.people))) <= LARGEST_CIRCLE:
            named = f"“{circle.kind}: {', '.join(circle.people)[:60]}”"
            raise BadInput(f"A tie joins 2 to {LARGEST_CIRCLE} people, and {named} is {size}.")
    _fill(wave, [seats], told=told, circles=[[c.kind, ids(c.people)] for c in spec.ties])
    wave.skipped = study.panel.skipped = study.panel.skipped + timedelta(spec.days)
    wave.save()
    study.panel.save()


def _fill(wave: Wave, parties: list[list[Interview]], **given: object) -> None:
    for number, party in enumerate(parties, 1):
        room = wave.rooms.create(number=number, given=given)
        wave.interviews.filter(pk__in=[seat.pk for seat in party]).update(room=room)
