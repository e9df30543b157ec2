"""A study as a study file would give it: to download, duplicate or change."""

from typing import Any

from director.guide import Question
from intake.typed.yaml_file import write_yaml
from interviews.materials import CustomerList, with_materials
from interviews.models import Study
from personas.models import Panel, Persona


def as_given(study: Study) -> dict[str, Any]:
    """People whom a researcher wrote are listed. The others would be cast afresh."""
    panel, wave = study.panel, study.waves.get(number=1)
    people = _listed_people(panel)
    named = len(people) + panel.people.filter(origin=Persona.Origin.TWIN).count()
    chosen_from = panel.audience or study.imports.filter(kind=CustomerList.kind).exists()
    size = panel.mix["size"] and chosen_from and max(panel.mix["size"], named)
    given = {
        "title": study.title,
        "goal": study.goal,
        "audience": panel.audience,
        "panel": _filled(panel.mix | {"size": size or None}),
        "people": people,
        "concept": study.concept,
        "language": study.language,
        "probes": study.probes,
        "budget": f"{study.account.budget.normalize():f}",
        "questions": [_question(question, study.probes) for question in wave.guide],
        "survey": wave.survey,
    }
    return _filled(given) | dict(wave.company) | _filled({"later": study.later})


def as_yaml(study: Study) -> bytes:
    """It names the imported files, which are to be put beside it."""
    given, files = as_given(study), [stored.material for stored in study.imports.all()]
    given = with_materials(given, files, lambda material: material.entry)
    return write_yaml(given).encode()


def _listed_people(panel: Panel) -> list[dict[str, Any]]:
    return [
        _filled(
            {
                "name": person.name,
                "stance": person.stance,
                "about": person.story,
                "voice": person.voice,
                "attributes": person.known,
            }
        )
        for person in panel.people.filter(listed=True)
    ]


def _question(question: Question, usual_probes: int) -> dict[str, Any]:
    show = "concept" if question.shows_concept else None
    probes = None if question.probes == usual_probes else question.probes
    follow_ups = list(question.follow_ups)
    return _filled({"ask": question.ask, "show": show, "probes": probes, "follow_ups": follow_ups})


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value or value == 0}
