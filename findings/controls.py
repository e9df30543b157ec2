"""Ordering a control, saying what it will cost, and running it. A new report then follows."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction

from findings.gathering import document
from findings.rerun import rerun
from findings.spec import ControlSpec
from inference.catalog import Model, Role
from inference.errors import Unusable
from intake.errors import BadInput
from interviews.changes import able_to_go_on, reopen
from interviews.checks import check_models, offered_model
from interviews.copies import discard_copies, spec_of
from interviews.estimate import Cases, estimate, estimate_choices
from interviews.imports import imported, keep
from interviews.materials import ONLY_PICTURES, RealSurvey
from interviews.models import Interview, Study
from interviews.questionnaire import SCALES, survey_of
from interviews.studies import CANCELLED, cancel
from interviews.talking import Commit
from surveys.controls import decoy, firmness, real_people
from surveys.controls.copies import MOST_COPIES
from surveys.models import Control
from surveys.outcomes import Outcome

Kind = Control.Kind

MOST_STATEMENTS = 3
OTHER_EXAMPLES = [
    "No idea, honestly. My sister deals with all that.",
    "Twice, I think. The second time I waited forty minutes and then just left.",
    "It's fine. It does what it says, and I don't think about it.",
]


@transaction.atomic
def order_control(study: Study, spec: ControlSpec) -> None:
    study = able_to_go_on(study)
    given, source = _given(study, spec), None
    check_models(study.model_by_role, [spec.text, *spec.statements, *spec.examples])
    if spec.survey:
        keep(study, [spec.survey])
        source = next(
            s for s, kept in imported(study, RealSurvey) if kept.identity == spec.survey.identity
        )
    study.controls.create(kind=spec.kind, given=given, source=source)
    reopen(study, report_due=True)


@transaction.atomic
def cancel_with_controls(study: Study) -> None:
    """Or one that cannot finish would hold up every later report."""
    cancel(study)
    study.controls.waiting().update(error=CANCELLED)
    discard_copies(study)


def cost_of(study: Study, spec: ControlSpec) -> Cases:
    """Raises BadInput if the study has nothing for this control to check."""
    given, people = _given(study, spec), min(MOST_COPIES, study.panel.people.count())
    if spec.kind == Kind.RERUN:
        models = study.model_by_role | ({Role.PERSONA: given["model"]} if spec.model else {})
        return estimate(study, models)
    if spec.survey:
        return estimate_choices(
            study, min(MOST_COPIES, len(spec.survey.rows)), len(spec.survey.hidden)
        )
    if spec.kind == Kind.DECOY:
        return estimate_choices(study, people, decoy.questions_for_each(study))
    return estimate_choices(study, people, 2 * len(given["statements"]))


def run_control(control: Control, commit: Commit) -> None:
    runners: dict[str, Callable[[Control], Outcome]] = {
        Kind.DECOY: decoy.run,
        Kind.PUSHBACK: firmness.pushback,
        Kind.REVERSED: firmness.reversed_wording,
        Kind.REAL: real_people.run,
        Kind.RERUN: partial(rerun, commit=commit),
    }
    try:
        control.result = runners[control.kind](control).model_dump()
    except Unusable as error:
        control.error = str(error)
    with commit():
        control.save(update_fields=["result", "error"])
        discard_copies(control.study)


def _given(study: Study, spec: ControlSpec) -> dict[str, Any]:
    if not Interview.objects.filter(wave__study=study, state=Interview.State.DONE).exists():
        raise BadInput("No interview has finished, so there is nothing to check.")
    match spec.kind:
        case Kind.DECOY:
            concepts, _, wave = decoy.concepts_of(study)
            if not concepts:
                raise BadInput("This study has no concept to set a decoy beside.")
            if ONLY_PICTURES in concepts.values() and not spec.text:
                raise BadInput("The concept has no words to write a decoy from. Give your own.")
            return {"wave": wave, "text": spec.text}
        case Kind.PUSHBACK | Kind.REVERSED:
            if not (statements := spec.statements or _statements(study)):
                raise BadInput("This study has no finding to test. Give a statement.")
            return {"statements": statements}
        case Kind.RERUN:
            if study.waves.get(number=1).company:
                raise BadInput(
                    "A rerun is of interviews and surveys. Duplicate this study instead."
                )
            return {"vary": spec.vary} | _variation(study, spec)
    return {}


def _statements(study: Study) -> list[str]:
    """Those that a survey asked people to agree with, and then the main findings."""
    questions = (q for wave in study.waves.exclude(survey={}) for q in survey_of(wave).questions)
    asked = [q.ask for q in questions if "|".join(q.scale) == SCALES["agree"] and not q.show]
    found = [finding.claim for finding in document(study, in_full=False).findings if finding.people]
    return list(dict.fromkeys(asked + found))[:MOST_STATEMENTS]


def _variation(study: Study, spec: ControlSpec) -> dict[str, Any]:
    match spec.vary:
        case "model":
            check_models({Role.PERSONA: str(model := offered_model(spec.model))})
            if study.pictures:
                model.check_sight()
            return {"model": str(model)}
        case "temperature":
            if not (model := Model.parse(study.model_by_role[Role.PERSONA])).takes_a_temperature:
                raise BadInput(f"{model} takes no temperature. Vary something else.")
            return {"temperature": spec.temperature}
        case "examples":
            return {"examples": spec.examples or OTHER_EXAMPLES}
    if not study.panel.people.filter(origin="", listed=False).exists() or not spec_of(study).seats:
        raise BadInput(
            "Nobody in this study was cast, so there is no fresh cast. Vary something else."
        )
    return {}
