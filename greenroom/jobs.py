"""The kinds of work. Each goes on from what is stored, so repeating it is harmless."""

from collections.abc import Callable
from typing import NamedTuple

from findings.analysis import read_ahead, write_report
from findings.controls import run_control
from greenroom import errands
from groups.sessions import hold
from groups.town.claims import check_claim
from inference.errors import Unusable
from interviews.conducting import conduct
from interviews.models import Study
from interviews.talking import Commit
from personas.casting import cast
from surveys.models import Control
from surveys.polling import poll


class Job(NamedTuple):
    kind: str
    study: int  # 0 for an errand, which moves no study on.
    target: int = 0  # The person, room, control or errand that it is for; 0 for the whole study.

    @classmethod
    def parse(cls, key: str) -> "Job":
        kind, study, target = key.split("/")
        return cls(kind, int(study), int(target))

    def __str__(self) -> str:
        return "/".join(map(str, self))


def _cast(job: Job, commit: Commit) -> None:
    if study := Study.objects.filter(pk=job.study).first():
        cast(study.llm, study.panel)


def _report(job: Job, commit: Commit) -> None:
    study = Study.objects.filter(pk=job.study, stage=Study.Stage.ANALYSING).first()
    if study and not study.reports.filter(revision=study.revision).exists():
        try:
            write_report(study.llm, study)
        except Unusable as error:
            unchanged = Study.objects.filter(pk=study.pk, revision=study.revision)
            unchanged.update(stage=Study.Stage.FAILED, error=f"No report was written. {error}")


def _control(job: Job, commit: Commit) -> None:
    if control := Control.objects.waiting().filter(pk=job.target).first():
        run_control(control, commit)


WORK: dict[str, Callable[[Job, Commit], None]] = {
    "cast": _cast,
    "interview": lambda job, commit: conduct(job.target, commit, read_ahead, check_claim, poll),
    "room": lambda job, commit: hold(job.target, commit),
    "control": _control,
    "report": _report,
    "errand": lambda job, commit: errands.run(job.target),
}
