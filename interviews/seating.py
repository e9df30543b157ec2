"""Who is on a study's panel. Until the study starts, a researcher can change that."""

from collections import Counter
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from intake.errors import BadInput
from interviews.changes import reopen, unstarted
from interviews.fields import MOST_PEOPLE
from interviews.grounding import from_rows, give_memories, ground, twins
from interviews.models import Interview, Study
from interviews.scenario import ScenarioSpec
from interviews.spec import PanelSpec, PersonSpec
from interviews.study_file import as_given
from interviews.study_spec import StudySpec
from personas.memory import remember_stories
from personas.models import Panel, Persona
from personas.quotas import Shares, deal


class Group(NamedTuple):
    name: str
    share: float  # Per cent asked for.
    people: int
    shortfall: float  # In people. Under one either way is as near as whole people get.

    @property
    def met(self) -> bool:
        return abs(self.shortfall) < 1


class Tally(NamedTuple):
    stances: list[Group]
    quotas: dict[str, list[Group]]


def seat_people(study: Study, spec: StudySpec) -> None:
    """The listed and the imported people, and an empty seat for each who is to be cast."""
    panel, mix = study.panel, spec.panel
    panel.audience, panel.mix = spec.audience, mix.model_dump()
    panel.save()
    if spec.scenario:
        return _admit(study, _players(panel, spec.scenario))
    listed = [_write(Persona(panel=panel), person, mix) for person in spec.people]
    stances = [seat[""] for seat in deal({"": spec.stance_seats()}, len(spec.rows) + spec.seats)]
    rows = from_rows(panel, spec.rows, stances)
    for person in rows:
        person.segments = _segments(person.attributes, mix)
    # No quota can have an empty name, so the stances cannot collide with one.
    columns = {"": Counter(stances[len(rows) :]), **spec.quota_seats()}
    seats = [Persona(panel=panel, stance=s.pop(""), segments=s) for s in deal(columns, spec.seats)]
    _admit(study, listed)
    for stored, twin in twins(study):
        _admit(study, [twin])
        give_memories(stored, twin)
    _admit(study, rows + seats)
    ground(study, rows, seats)


def _players(panel: Panel, scenario: ScenarioSpec) -> list[Persona]:
    """Run by run, so that nobody remembers another run."""
    return [
        Persona(
            panel=panel,
            origin=Persona.Origin.PLAYER,
            name=participant.name
            + (Persona.RUN_MARK.format(run + 1) if scenario.repeats > 1 else ""),
            story=participant.story,
            attributes=participant.attributes,
        )
        for run in range(scenario.repeats)
        for participant in scenario.participants
    ]


def reseat(study: Study, spec: StudySpec) -> None:
    """Somebody who was cast from an import, and then edited, still goes when it is deleted."""
    people = study.panel.people
    links = list(people.filter(listed=True).exclude(imports=None).values_list("name", "imports"))
    people.all().delete()
    seat_people(study, spec)
    for name, stored in links:
        study.imports.get(pk=stored).people.add(*people.filter(listed=True, name=name))


def seats_match(study: Study, spec: StudySpec) -> bool:
    if "scenario" in (given := as_given(study)) or spec.scenario:
        return False
    people = [PersonSpec(**person) for person in given.get("people", [])]
    seated = (study.panel.audience, study.language, PanelSpec(**given["panel"]), people)
    return seated == (spec.audience, spec.language, spec.panel, spec.people)


def tally(study: Study, newcomers: int = 0) -> Tally:
    """What was asked for, beside who is there."""
    mix = PanelSpec(**study.panel.mix)
    people = list(study.panel.people.filter(error="").values_list("stance", "segments"))

    def groups(shares: Shares, counts: Counter[str]) -> list[Group]:
        each = (sum(counts[group] for group in shares) + newcomers) / sum(shares.values())
        return [
            Group(group, share, counts[group], share * each - counts[group])
            for group, share in shares.items()
            if share or counts[group]
        ]

    return Tally(
        groups(mix.stances, Counter(stance for stance, _ in people)),
        {
            name: groups(shares, Counter(segments.get(name) for _, segments in people))
            for name, shares in mix.quotas.items()
        },
    )


@transaction.atomic
def cast_another(study: Study) -> None:
    """They go where the panel is furthest from its quotas."""
    study = _castable(study)
    stances, quotas = tally(study, newcomers=1)
    segments = {name: _shortest(groups) for name, groups in quotas.items()}
    seats = [Persona(panel=study.panel, stance=_shortest(stances), segments=segments)]
    _admit(study, seats)
    ground(study, [], seats)
    reopen(study)


@transaction.atomic
def recast(study: Study, person: Persona) -> None:
    """Somebody new takes the same seat, unless it is being cast already."""
    study = _castable(study)
    _changeable(person)
    blank = dict.fromkeys(["name", "story", "temperament", "voice", "error"], "")
    seat = study.panel.people.filter(pk=person.pk).exclude(story="", error="")
    if seat.update(**blank, attributes={}, listed=False, recasts=F("recasts") + 1):
        person.memories.all().delete()
        reopen(study)


@transaction.atomic
def remove(study: Study, person: Persona) -> None:
    _unscripted(study).panel.people.filter(pk=person.pk).delete()


@transaction.atomic
def write_person(study: Study, spec: PersonSpec, person: Persona | None = None) -> Persona:
    """Add somebody as written, or write over somebody who is there."""
    study = _unscripted(study)
    mix = PanelSpec(**study.panel.mix)
    if person is None:
        _admit(study, [person := _write(Persona(panel=study.panel), spec, mix)])
    else:
        _write(_changeable(person), spec, mix).save(force_update=True)
        person.memories.all().delete()
        remember_stories([person], study.panel.now())
    return person


def _write(person: Persona, spec: PersonSpec, mix: PanelSpec) -> Persona:
    if person.story != spec.about:
        person.grounds = person.source = ""
    person.name, person.stance, person.story = spec.name, spec.stance, spec.about
    person.voice, person.attributes = spec.voice, spec.attributes
    person.segments = _segments(spec.attributes, mix)
    person.listed, person.error = True, ""
    return person


def _segments(attributes: dict[str, str], mix: PanelSpec) -> dict[str, str]:
    return {name: group for name in mix.quotas if (group := mix.group_of(name, attributes))}


def _changeable(person: Persona) -> Persona:
    if person.origin:
        raise BadInput("Somebody who was imported can be removed, but not changed.")
    return person


def _unscripted(study: Study) -> Study:
    if study.panel.people.filter(origin=Persona.Origin.PLAYER).exists():
        raise BadInput("These people are the scenario's participants. Edit the study instead.")
    return unstarted(study)


def _castable(study: Study) -> Study:
    if not study.panel.audience:
        raise BadInput("This study has no audience to cast from.")
    return unstarted(study)


def _admit(study: Study, people: list[Persona]) -> None:
    if study.panel.people.count() + len(people) > MOST_PEOPLE:
        raise BadInput(f"A study may have {MOST_PEOPLE:,} people at most.")
    Persona.objects.bulk_create(people, batch_size=1_000)
    remember_stories(people, study.panel.now())
    wave = study.waves.get()
    Interview.objects.bulk_create(Interview(wave=wave, persona=person) for person in people)


def _shortest(groups: list[Group]) -> str:
    return max(groups, key=lambda group: group.shortfall).name
