"""Do people like a useless idea too?"""

import re

from django.db import transaction
from pydantic import BaseModel

from inference.catalog import Role
from inference.errors import Unusable
from inference.prompts import Template
from inference.text import FilledText
from interviews.changes import locked
from interviews.models import Interview, Study
from interviews.questionnaire import WOULD_USE, ClosedSpec, survey_of
from surveys.asking import Respondent
from surveys.controls.copies import with_each_copy
from surveys.items import Item, order_for
from surveys.models import Control, Response
from surveys.outcomes import DecoyOutcome, Rated, Verdict
from surveys.ratings import mean_of, points, rating
from surveys.records import records
from surveys.results import FEWEST_FOR_A_VERDICT
from surveys.statistics import is_ahead

Ratings = dict[str, dict[int, float]]  # By concept, then by person.

DECOY = "\0decoy"  # No concept can have this name.
TAKING_IT_UP = re.compile(r"(?i)(?<!not) to (?:use|try|buy|pay|order|recommend|sign up|subscribe)")


class Decoy(BaseModel):
    decoy: FilledText


WRITE = Template("surveys", "decoy", Role.ANALYST, Decoy, max_tokens=200, prose=True)


@transaction.atomic
def order_default_decoys(study: Study) -> None:
    """A concept test gets one, unless it says otherwise."""
    taken = study.waves.filter(survey__has_key="concepts", interviews__state=Interview.State.DONE)
    for wave in taken.distinct():
        if decoy := survey_of(wave).decoy:
            given = {"wave": wave.number, "text": decoy if isinstance(decoy, str) else ""}
            if not locked(study).controls.filter(kind=Control.Kind.DECOY, given=given).exists():
                study.controls.create(kind=Control.Kind.DECOY, given=given)


def concepts_of(study: Study, number: int = 0) -> tuple[dict[str, str], list[ClosedSpec], int]:
    """Those of one wave, or of the latest that showed any; the scales asked of them; the wave."""
    waves = study.waves.exclude(survey={})
    for wave in reversed(waves.filter(number=number) if number else waves):
        survey = survey_of(wave)
        if survey.concepts or survey.shows_the_studys_concept:
            scales = [q for q in survey.questions if q.show and q.scale]
            first = next(filter(_high_is_good, scales), WOULD_USE)  # The verdict rests on it.
            scales = [first, *(q for q in scales if q != first)]
            return survey.concepts or {"": study.concept}, scales, wave.number
    return {"": study.concept} if study.concept else {}, [WOULD_USE], 0


def _high_is_good(question: ClosedSpec) -> bool:
    return question.scale == WOULD_USE.scale and bool(TAKING_IT_UP.search(question.ask))


def questions_for_each(study: Study) -> int:
    """The concepts are rated again too, unless a survey has asked the first scale."""
    concepts, scales, wave = concepts_of(study)
    rated = wave and scales[0] in survey_of(study.waves.get(number=wave)).questions
    return len(scales) * (1 if rated else 1 + len(concepts))


def run(control: Control) -> DecoyOutcome:
    study = control.study
    concepts, scales, wave = concepts_of(study, control.given.get("wave", 0))
    prompt = WRITE.fill(concept=next(iter(concepts.values())))
    text = control.given.get("text") or study.llm.ask(prompt, f"control/{control.pk}/decoy").decoy
    ratings: list[Ratings] = [{} for _ in scales]
    for record in records(Response.objects.counted(study).filter(interview__wave__number=wave)):
        if record.given and record.question in scales:
            by_person = ratings[scales.index(record.question)].setdefault(record.concept, {})
            by_person[record.person] = rating(record.question, record.given)
    unrated = {name: words for name, words in concepts.items() if name not in ratings[0]}

    def ask(copy: Respondent, seat: int) -> None:
        for name, about in ({DECOY: text} | unrated).items():
            items = [Item(n, q, order_for(q, seat), name, about) for n, q in enumerate(scales)]
            for item, given in zip(items, copy.answer_all(items), strict=True):
                if given:
                    by_person = ratings[item.number].setdefault(name, {})
                    by_person[copy.person.pk] = rating(item.question, given)

    with_each_copy(
        control, ask, only={pk for by in ratings for people in by.values() for pk in people}
    )
    if DECOY not in ratings[0] or len(ratings[0]) < 2:
        raise Unusable("Nobody gave a clear rating.")
    rated = [
        _compared(q, by)
        for q, by in zip(scales, ratings, strict=True)
        if DECOY in by and len(by) > 1
    ]
    return DecoyOutcome(wave=wave, text=text, questions=rated, verdict=rated[0].verdict)


def _compared(question: ClosedSpec, ratings: Ratings) -> Rated:
    columns = {
        name: [by_person[pk] for pk in sorted(by_person)] for name, by_person in ratings.items()
    }
    figures = {name: mean_of(name.strip("\0"), column) for name, column in columns.items()}
    decoy, ends = figures.pop(DECOY), points(question)
    best = max(figures, key=lambda name: figures[name].value)
    verdict: Verdict
    if decoy.value > (ends[0] + ends[-1]) / 2 + 1e-9:
        verdict = "liked"
    elif min(len(columns[best]), len(columns[DECOY])) < FEWEST_FOR_A_VERDICT:
        verdict = "too_few"
    else:
        verdict = "rejected" if is_ahead(columns[best], columns[DECOY], paired=False) else "alike"
    scale = f"{ends[0]}–{ends[-1]}"
    return Rated(ask=question.ask, scale=scale, decoy=decoy, best=figures[best], verdict=verdict)
