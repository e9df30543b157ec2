"""The API's operations. Each calls the function that the web admin does."""

from datetime import date
from functools import partial
from typing import Any, Generic, Literal, TypeVar

from django.http import HttpResponse
from ninja import Field, Query, Router, Schema, Status
from pydantic import BaseModel

from findings.controls import cancel_with_controls
from findings.counts import Counted
from findings.entries import ResponseEntry
from findings.export import FORMATS, export
from findings.gathering import document
from greenroom.api.requests import body_as, described, idempotently, study_for
from greenroom.readouts import EstimateOut, StudyOut, TurnOut, turns_out
from greenroom.web.access import Role, SignedIn
from greenroom.web.downloads import attachment
from interviews import studies, waves
from interviews.estimate import estimate
from interviews.search import by_words, roots
from interviews.spec import FollowUpSpec, ResumeSpec
from interviews.study_spec import StudySpec
from surveys.models import Response
from surveys.records import records

T = TypeVar("T")
Suffix: Any = Literal[*FORMATS]

router = Router(tags=["studies"])


class Refusal(BaseModel):
    detail: str


class Paging(Schema):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(100, ge=1, le=1_000)

    @property
    def span(self) -> slice:
        return slice(self.offset, self.offset + self.limit)


class Page(BaseModel, Generic[T]):
    count: int
    items: list[T]


class Findings(Page[Counted]):
    notice: str
    written: date | None = Field(description="Null until there is a report.")
    out_of_date: bool = Field(description="Flags, waves or imports have changed since.")


def gives(reply: object, status: int = 200) -> dict[Any, Any]:
    return {status: reply, frozenset({401, 403, 404, 409, 422}): Refusal}


@router.get("", response=gives(Page[StudyOut]))
def list_studies(request: SignedIn, paging: Query[Paging]) -> dict[str, object]:
    """The newest first."""
    ids = request.user.studies.values_list("pk", flat=True)
    return {"count": ids.count(), "items": list(map(StudyOut.of, ids[paging.span]))}


@router.post("", response=gives(StudyOut, 201), openapi_extra=described(StudySpec))
def create(request: SignedIn) -> Status[StudyOut]:
    """From the keys of a study file. It is cast, and then waits to be run."""
    spec = body_as(StudySpec, request)
    return Status(
        201, idempotently(request, partial(studies.create_study, spec, request.user, False))
    )


@router.get("/{study_id}", response=gives(StudyOut))
def check(request: SignedIn, study_id: int) -> StudyOut:
    return StudyOut.of(study_for(request, study_id).pk)


@router.get("/{study_id}/estimate", response=gives(EstimateOut))
def estimate_study(request: SignedIn, study_id: int) -> EstimateOut:
    return EstimateOut.of(estimate(study_for(request, study_id)))


@router.post(
    "/{study_id}/run",
    response=gives(StudyOut),
    openapi_extra=described(ResumeSpec, required=False),
)
def run(request: SignedIn, study_id: int) -> StudyOut:
    """Start it, or go on after a pause and try again whatever failed. It returns at once."""
    study, spec = study_for(request, study_id, Role.EDITOR), body_as(ResumeSpec, request)
    return idempotently(request, partial(studies.run, study, spec.budget, request.user), study)


@router.post("/{study_id}/pause", response=gives(StudyOut), openapi_extra=described())
def pause(request: SignedIn, study_id: int) -> StudyOut:
    study = study_for(request, study_id, Role.EDITOR)
    return idempotently(request, partial(studies.pause, study, request.user), study)


@router.post("/{study_id}/cancel", response=gives(StudyOut), openapi_extra=described())
def cancel(request: SignedIn, study_id: int) -> StudyOut:
    """End the unfinished interviews for good."""
    study = study_for(request, study_id, Role.EDITOR)
    return idempotently(request, partial(cancel_with_controls, study), study)


@router.post(
    "/{study_id}/waves",
    response=gives(StudyOut, 201),
    openapi_extra=described(FollowUpSpec),
)
def follow_up(request: SignedIn, study_id: int) -> Status[StudyOut]:
    """From the keys of one entry under a study file's `later`. A new report follows."""
    study, spec = study_for(request, study_id, Role.EDITOR), body_as(FollowUpSpec, request)
    return Status(201, idempotently(request, partial(waves.follow_up, study, spec), study))


@router.get("/{study_id}/turns", response=gives(Page[TurnOut]))
def turns(
    request: SignedIn, study_id: int, paging: Query[Paging], words: str = ""
) -> dict[str, object]:
    """In the order in which they were spoken. With `words`, only those that hold them all."""
    study = study_for(request, study_id)
    ids = by_words(study, roots(study, words))
    return {"count": len(ids), "items": turns_out(study.turns, ids[paging.span])}


@router.get("/{study_id}/responses", response=gives(Page[ResponseEntry]))
def responses(request: SignedIn, study_id: int, paging: Query[Paging]) -> dict[str, object]:
    """The answers to closed questions, of the people who finished."""
    given = Response.objects.counted(study_for(request, study_id))
    page = Response.objects.filter(pk__in=given[paging.span])
    return {"count": given.count(), "items": list(map(ResponseEntry.of, records(page)))}


@router.get("/{study_id}/findings", response=gives(Findings))
def findings(request: SignedIn, study_id: int, paging: Query[Paging]) -> dict[str, object]:
    """Of the newest report, the widest first, each with its best quotes."""
    doc = document(study_for(request, study_id), in_full=False)
    about = doc.model_dump(include={"notice", "written", "out_of_date"})
    return about | {"count": len(doc.findings), "items": doc.findings[paging.span]}


@router.get("/{study_id}/export/{suffix}", response=gives(None))
def download(request: SignedIn, study_id: int, suffix: Suffix) -> HttpResponse:
    """The report, as a file."""
    study = study_for(request, study_id)
    return attachment(study, suffix, export(study, suffix))
