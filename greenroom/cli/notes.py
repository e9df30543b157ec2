"""What a researcher should know of a study file before it runs."""

from collections.abc import Iterator

from intake.slots import slots
from interviews.study_spec import StudySpec
from surveys.results import FEWEST_FOR_A_VERDICT

MOST_NAMES = 40


def notes_on(spec: StudySpec, models: dict[str, str]) -> Iterator[str]:
    for material in spec.materials:
        yield f"{material.file}: {material.describe(models)}"
        if names := ", ".join(material.names[:MOST_NAMES]):
            yield f"  Taken for names: {names}. List any that is not under `keep`."
    if spec.concept.text and not any(wave.shows_its_concept for wave in (spec, *spec.later)):
        yield "Note: no question has `show: concept` or [show concept], so nobody will meet it."
    survey = spec.survey
    if (
        survey
        and survey.each_sees == "one"
        and spec.size < FEWEST_FOR_A_VERDICT * len(survey.concepts)
    ):
        yield (
            f"Note: under {FEWEST_FOR_A_VERDICT} people would rate each concept, which is too few "
            "for a verdict. Ask more people, or set `each_sees: all`."
        )
    if unfilled := slots(text for q in spec.questions for text in (q.ask, *q.follow_ups)):
        yield f"Note: {', '.join(unfilled)} looks unfilled, and will be asked as it stands."
