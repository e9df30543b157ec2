"""One person's way through a wave's survey. Their answers are stored, and remembered."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from interviews.concept import hear_concept, of_an_idea
from interviews.models import Interview
from interviews.questionnaire import SurveySpec, survey_of
from interviews.talking import Commit, opening_scene
from personas.memory import remember_choices
from personas.models import Persona
from personas.recall import recallable
from personas.strata import in_strata
from surveys.asking import Respondent
from surveys.items import Item, items_for
from surveys.models import Response
from surveys.replies import Given

Answers = dict[tuple[int, str, str], Given | None]


def poll(interview: Interview, commit: Commit) -> None:
    if not interview.wave.survey:
        return
    study, person, survey = interview.wave.study, interview.persona, survey_of(interview.wave)
    respondent = Respondent(
        study.llm,
        person,
        recallable(person),
        opening_scene(interview),
        f"interview/{interview.pk}",
        study.pictures if survey.shows_the_studys_concept else (),
    )
    seat = _seats(interview.wave_id, interview.wave.date)[person.pk]
    items = list(items_for(survey, seat, study.concept))
    answers: Answers = {
        (r.question, r.concept, r.price): r.given and Given(**r.given)
        for r in interview.responses.all()
    }
    while page := next(respondent.pages(_still_to_ask(survey, items, answers)), None):
        given = respondent.answer(page)
        with commit():
            _store(interview, page, given)
        answers |= zip((item.key for item in page), given, strict=True)


@lru_cache(16)
def _seats(wave_id: int, date: datetime) -> dict[int, int]:
    """By person. The date tells a wave from one that had its id before a restore."""
    people = Persona.objects.filter(interviews__wave=wave_id).only("stance", "segments")
    return {person.pk: seat for seat, person in enumerate(in_strata(list(people)))}


def _still_to_ask(survey: SurveySpec, items: Sequence[Item], answers: Answers) -> list[Item]:
    """Where each sees all the concepts, a skip on one passes over only its own questions."""
    resumes_at: dict[str | None, int] = defaultdict(int)
    waiting = []
    for item in items:
        scope = item.concept if item.concept and survey.each_sees == "all" else None
        if item.number < max(resumes_at[None], resumes_at[scope]):
            continue
        if item.key not in answers:
            waiting.append(item)
        elif item.question.skip and (given := answers[item.key]):
            target = item.question.skip.get(item.question.options[given.picks[0]])
            resumes_at[scope] = survey.place_of(target) if target else 0
    return waiting


def _store(interview: Interview, page: Sequence[Item], answers: Sequence[Given | None]) -> None:
    pairs = list(zip(page, answers, strict=True))
    Response.objects.bulk_create(
        Response(
            interview=interview,
            question=item.number,
            concept=item.concept,
            price=item.price,
            order=item.order,
            given=given and given.model_dump(exclude_defaults=True),
        )
        for item, given in pairs
    )
    said = [
        (
            _as_remembered(item, interview.persona),
            f"{given.in_words(item.question)}. {given.reason}".strip(),
        )
        for item, given in pairs
        if given
    ]
    study, person = interview.wave.study, interview.persona
    if page[0].about and not page[0].concept:
        hear_concept(study, person, interview.wave.now())
    remember_choices(interview.persona, said, interview.wave.now())


def _as_remembered(item: Item, person: Persona) -> str:
    tried = person.has_concept and not item.concept
    return of_an_idea(item.about, item.ask, tried) if item.about else item.ask
