"""Write a report: read every interview, form themes, gather evidence, and only then save."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from django.db import transaction
from pydantic import BaseModel

from findings.evidence import gather
from findings.excerpts import Excerpt, excerpts
from findings.models import Finding, Quote, Report
from findings.phrases import phrases_for
from findings.themes import form_themes, take_notes
from inference.catalog import Role
from inference.errors import Unusable
from interviews.models import Interview, Study, Turn

T = TypeVar("T")


class Gap(BaseModel):
    person: int
    wave: int
    cause: str


class Fieldwork(BaseModel):
    heard: list[int]  # The people whose answers were read. Counts are out of these.
    gaps: list[Gap]
    waves: int
    answers: int
    unchecked: int
    flagged: int
    flags: dict[str, int]
    phrases: dict[str, str] = {}


def write_report(study: Study) -> Report:
    """Repeating this pays for no call twice: each reply is stored under what it read."""
    llm = study.llm
    budget = int(llm.profile(Role.ANALYST).budget * 0.6)
    interviews = Interview.objects.filter(wave__study=study).select_related("wave").in_bulk()
    turns = list(study.turns.prefetch_related("flags"))
    gaps = {
        pk: i.error or "It did not finish." for pk, i in interviews.items() if i.state != "done"
    }

    def read_each(read: Callable[[Excerpt], Iterable[T]], groups: Iterable[list[Turn]]) -> list[T]:
        def attempt(excerpt: Excerpt) -> list[T]:
            try:
                return [] if excerpt.interview_id in gaps else list(read(excerpt))
            except Unusable as error:
                gaps[excerpt.interview_id] = f"It could not be analysed. {error}"
                return []

        pieces = [excerpt for group in groups for excerpt in excerpts(group, budget)]
        return [item for items in llm.map(Role.ANALYST, attempt, pieces) for item in items]

    checked = [turn for turn in turns if turn.checked]
    notes = read_each(partial(take_notes, llm, study), _grouped(checked, lambda turn: None))
    report = Report(study=study, revision=study.revision)
    findings = [Finding(report=report, claim=claim) for claim in form_themes(llm, study, notes)]
    # Flagged answers are read apart, so that they cannot crowd a sound quote out of the count.
    sound_and_flagged = _grouped(checked, lambda turn: bool(turn.open_flags))
    quotes = read_each(partial(gather, llm, study, findings), sound_and_flagged)

    heard = {interviews[t.interview_id].persona_id for t in checked if t.interview_id not in gaps}
    if not heard:
        raise Unusable(next(iter(gaps.values()), "No answer could be checked."))
    report.unanalysed = sum(interviews[pk].state == Interview.State.DONE for pk in gaps)
    report.fieldwork = Fieldwork(
        heard=sorted(heard),
        gaps=[
            Gap(person=interviews[pk].persona_id, wave=interviews[pk].wave.number, cause=cause)
            for pk, cause in sorted(gaps.items())
        ],
        waves=max(interview.wave.number for interview in interviews.values()),
        answers=len(turns),
        unchecked=len(turns) - len(checked),
        flagged=sum(bool(turn.open_flags) for turn in turns),
        flags=Counter(flag.kind for turn in turns for flag in turn.open_flags),
        phrases=phrases_for(llm),
    ).model_dump()
    with transaction.atomic():
        report.save()
        Finding.objects.bulk_create(findings)
        Quote.objects.bulk_create((q for q in quotes if q.turn.interview_id not in gaps), 1_000)
    return report


def _grouped(turns: list[Turn], key: Callable[[Turn], object]) -> Iterable[list[Turn]]:
    """Each interview's turns, split further by a key."""
    groups = defaultdict(list)
    for turn in turns:
        groups[turn.interview_id, key(turn)].append(turn)
    return groups.values()
