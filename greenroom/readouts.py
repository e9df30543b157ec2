"""What the API and the MCP server say of a study."""

from collections.abc import Iterable

from pydantic import BaseModel, Field

from findings.entries import FlagEntry
from interviews.estimate import Cases
from interviews.models import Study, Turn, Turns
from surveys.models import Response


class StudyOut(BaseModel):
    id: int
    title: str
    status: str = Field(
        description="casting, ready, interviewing, analysing, done, paused, failed or cancelled"
    )
    cause: str = Field(description="Why it is paused or has failed.")
    people: int
    waves: int
    answers: int = Field(description="To open and to closed questions.")
    spent: float
    budget: float

    @classmethod
    def of(cls, study_id: int) -> "StudyOut":
        study = Study.objects.select_related("account", "panel").get(pk=study_id)
        return cls(
            id=study.pk,
            title=study.title,
            status=study.status,
            cause=study.cause,
            people=study.panel.people.count(),
            waves=study.waves.count(),
            answers=count_answers(study),
            spent=float(study.account.spent()),
            budget=float(study.account.budget),
        )


class EstimateOut(BaseModel):
    tokens: int
    cost: tuple[float, float] = Field(description="The least and the most, in dollars.")
    seconds: tuple[int, int]

    @classmethod
    def of(cls, estimates: Cases) -> "EstimateOut":
        least, likely, most = estimates
        cost, seconds = (least.cost, most.cost), (round(least.seconds), round(most.seconds))
        return cls.model_validate({"tokens": likely.tokens, "cost": cost, "seconds": seconds})


class TurnOut(BaseModel):
    id: int
    wave: int
    person: int
    name: str
    question: str
    answer: str
    checked: bool
    flags: list[FlagEntry] = Field(description="With any, the answer is not evidence.")


def turns_out(turns: Turns, ids: Iterable[int]) -> list[TurnOut]:
    chosen = turns.filter(pk__in=list(ids)).select_related("interview__wave", "interview__persona")
    return list(map(_turn_out, chosen.prefetch_related("flags__earlier").order_by("pk")))


def _turn_out(turn: Turn) -> TurnOut:
    return TurnOut(
        id=turn.pk,
        wave=turn.interview.wave.number,
        person=turn.interview.persona_id,
        name=turn.interview.persona.name,
        question=turn.question,
        answer=turn.answer,
        checked=turn.checked,
        flags=list(map(FlagEntry.of, turn.open_flags)),
    )


def count_answers(study: Study) -> int:
    return study.turns.count() + Response.objects.filter(interview__wave__study=study).count()
