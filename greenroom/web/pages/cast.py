"""The cast: who they are, whether they meet the quotas, and what running the study would take."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from greenroom.web.access import Role, Visit, once, study_action, study_page
from greenroom.web.forms.actions import PersonForm
from greenroom.web.paging import page_of
from inference.errors import Misconfigured
from intake.slots import slots
from intake.typed.lines import write_facts
from interviews import seating, studies
from interviews.estimate import estimate
from interviews.questionnaire import survey_of
from interviews.spec import FollowUpSpec


@study_page()
def cast(visit: Visit) -> HttpResponse:
    study = visit.study
    try:
        cases = None if study.started else estimate(study)
    except Misconfigured:  # Starting names the missing price.
        cases = None
    wave, purse = study.waves.get(number=1), study.account.purse
    guide, survey = wave.guide, survey_of(wave) if wave.survey else None
    shown = any(q.shows_concept for q in guide) or (survey and survey.shows_the_studys_concept)
    shown = shown or any(FollowUpSpec(**later).shows_its_concept for later in study.later)
    return visit.show(
        "cast",
        page=page_of(visit.request, study.panel.people.all()),
        uncast=study.panel.people.uncast().count(),
        tally=seating.tally(study),
        guide=guide,
        concept_unshown=study.concept and not shown,
        survey=survey,
        scripted="scenario" in wave.company,
        slots=slots(text for q in guide for text in (q.ask, *q.follow_ups)),
        estimate=cases,
        over_budget=cases and cases.most.cost > study.account.budget,
        over_cap=cases and purse and not purse.has_room_for(cases.most.cost),
        live=study.running and not study.started,
    )


@study_action()
def start(visit: Visit) -> HttpResponse:
    studies.start(visit.study)
    return visit.go("run")


@once
@study_action()
def another(visit: Visit) -> HttpResponse:
    seating.cast_another(visit.study)
    return visit.go("cast", saying="One more person is being cast, at the end of the list.")


@once
@study_action()
def recast(visit: Visit, person_id: int) -> HttpResponse:
    seating.recast(visit.study, get_object_or_404(visit.study.panel.people, pk=person_id))
    return visit.go("cast", saying="Somebody new is taking their seat.")


@once
@study_action()
def remove(visit: Visit, person_id: int) -> HttpResponse:
    seating.remove(visit.study, person := get_object_or_404(visit.study.panel.people, pk=person_id))
    return visit.go("cast", saying=f"Removed: {person}.")


@once
@study_page(get=Role.EDITOR, post=Role.EDITOR)
def write(visit: Visit, person_id: int | None = None) -> HttpResponse:
    person, initial = None, {}
    if person_id is not None:
        person = get_object_or_404(visit.study.panel.people.exclude(story=""), pk=person_id)
        initial = {"name": person.name, "stance": person.stance, "about": person.story}
        initial |= {"attributes": write_facts(person.known), "voice": person.voice}
    if (form := PersonForm(visit.posted, initial=initial)).is_valid():
        with form.refusals():
            person = seating.write_person(visit.study, form.spec, person)
            return visit.go("cast", saying=f"Saved: {person}.")
    return visit.show("write_person", form=form, person=person)
